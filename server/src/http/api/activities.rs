//! Activities, on a track with a goal.

use axum::{extract::State, http::StatusCode};
use daybit_shared::wire::{Activity, Outcome};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::user::status_of;
use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Subject, extract::Body, headers::KeyHeader};

pub(super) fn routes_under_a_user() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(add_activity))
}

/// Adds an amount to the day's progress, on a track with a goal.
///
/// The day is checked, and paid, when its amounts add up to the goal. A request that repeats an
/// `Idempotency-Key` adds nothing.
#[utoipa::path(
    post,
    path = "/activities",
    request_body = Activity,
    params(KeyHeader),
    responses(
        (
            status = 201,
            body = Outcome,
            description = "The activity reached the goal, and checked the day.",
        ),
        (
            status = 200,
            body = Outcome,
            description = "The activity did not check the day, or it is a repeat.",
        ),
    ),
)]
async fn add_activity(
    State(web): State<WebRef>,
    subject: Subject,
    KeyHeader { key }: KeyHeader,
    Body(request): Body<Activity>,
) -> Result<(StatusCode, Json<Outcome>)> {
    subject.require_key_for_at(request.at)?;
    subject.may_earn(web).await?;
    let users = &web.app.users;
    let outcome = users
        .add_activity(
            &subject.user,
            &subject.rules,
            &request,
            &key,
            subject.actor(),
            subject.audience(),
        )
        .await?;
    Ok((status_of(&outcome), Json(outcome)))
}
