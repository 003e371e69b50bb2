//! Up to 1,000 users in one call.

use axum::{Json, extract::State};
use daybit_shared::wire::{
    BatchAnswer, BatchCheckIn, BatchResult, BatchResults, CheckIn, States, StatesRequest, UserId,
};
use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::user::status_of;
use crate::http::extract::{Body, at_most_1000, parse_object};
use crate::http::{Problem, Result, WebRef, access::Operator};
use crate::users::{Audience, per_user};

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(check_ins))
        .routes(routes!(states))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BatchCheckIns {
    // Parsed one by one, so that a bad item spoils no other.
    #[schema(value_type = Vec<BatchCheckIn>, max_items = 1000)]
    check_ins: Vec<Box<RawValue>>,
}

/// An item's user and request, or what is wrong with it and whom it seems to be about.
type Item = std::result::Result<(UserId, CheckIn), (Option<String>, Problem)>;

fn parse_item(raw: &RawValue) -> Item {
    let named = || match serde_json::from_str::<serde_json::Value>(raw.get())
        .ok()?
        .get_mut("user")?
        .take()
    {
        serde_json::Value::String(text) => Some(text),
        other => other.as_number().map(ToString::to_string),
    };
    let BatchCheckIn {
        user,
        day,
        zone,
        source,
    } = parse_object(raw.get().as_bytes()).map_err(|problem| (named(), problem))?;
    Ok((user, CheckIn { day, zone, source }))
}

async fn answer(web: WebRef, item: &Item) -> BatchResult {
    let (user, result) = match item {
        Ok((user, request)) => (
            Some(user.to_string()),
            web.app
                .users
                .check_in(user, request, Audience::Program)
                .await
                .map_err(Problem::from),
        ),
        Err((user, problem)) => (user.clone(), Err(problem.clone())),
    };
    let (status, answer) = match result.map_err(|problem| problem.document()) {
        Ok(outcome) => (
            status_of(&outcome).as_u16(),
            BatchAnswer::Outcome(outcome.into()),
        ),
        Err(problem) => (
            problem.status,
            BatchAnswer::Problem {
                title: problem.title,
                code: problem.code,
                detail: problem.detail,
            },
        ),
    };
    BatchResult {
        user,
        status,
        answer,
    }
}

/// Checks in many users. Each item has its own result, in order.
#[utoipa::path(post, path = "/v1/check-ins", request_body = BatchCheckIns, responses((status = 200, body = BatchResults, description = "The results")))]
async fn check_ins(
    State(web): State<WebRef>,
    _: Operator,
    Body(batch): Body<BatchCheckIns>,
) -> Result<Json<BatchResults>> {
    at_most_1000("check_ins", batch.check_ins.len())?;
    let items: Vec<_> = batch.check_ins.iter().map(|raw| parse_item(raw)).collect();
    let results = per_user(
        &items,
        |item| item.as_ref().map_or("", |(user, _)| user),
        |item| answer(web, item),
    )
    .await;
    Ok(Json(BatchResults { results }))
}

/// Reads many users, in order.
#[utoipa::path(post, path = "/v1/states", request_body = StatesRequest, responses((status = 200, body = States, description = "The states")))]
async fn states(
    State(web): State<WebRef>,
    _: Operator,
    Body(request): Body<StatesRequest>,
) -> Result<Json<States>> {
    at_most_1000("users", request.users.len())?;
    let users = &web.app.users;
    let month = request.month;
    let state = |user| async move {
        users
            .state(&users.view(user).await?, month, Audience::Program)
            .await
    };
    let states = per_user(&request.users, |user| user, state).await;
    Ok(Json(States {
        states: states.into_iter().collect::<std::result::Result<_, _>>()?,
    }))
}
