//! Days that need no check-in from anyone.

use axum::{extract::State, http::StatusCode};
use daybit_shared::DaysOffId;
use daybit_shared::wire::{DaysOffList, DeclaredDaysOff, NewDaysOff};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::extract::{Body, PathId};
use crate::http::json::Json;
use crate::http::{Problem, Result, WebRef, access::Operator};
use crate::rules::Origin;

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(list_days_off, declare_days_off))
        .routes(routes!(delete_days_off))
}

/// Lists all days off, past and future.
#[utoipa::path(
    get,
    path = "/v1/days-off",
    responses(
        (status = 200, body = DaysOffList, description = "The answer has every declaration."),
    ),
)]
async fn list_days_off(State(web): State<WebRef>, _: Operator) -> Result<Json<DaysOffList>> {
    let book = web.app.rules.refresh().await?;
    let days_off = book.days_off().iter().map(Into::into).collect();
    Ok(Json(DaysOffList { days_off }))
}

/// Excuses a range of days for every user.
///
/// Use it for a holiday that lies ahead, or to forgive an outage. An excused day keeps a streak
/// going, and spends no freeze. If the days have already ended, users get back the freezes that
/// they spent on them.
#[utoipa::path(
    post,
    path = "/v1/days-off",
    request_body = NewDaysOff,
    responses(
        (status = 201, body = DeclaredDaysOff, description = "The days off are declared."),
        (
            status = 200,
            body = DeclaredDaysOff,
            description = "The same days off were already declared.",
        ),
    ),
)]
async fn declare_days_off(
    State(web): State<WebRef>,
    Operator { actor }: Operator,
    Body(request): Body<NewDaysOff>,
) -> Result<(StatusCode, Json<DeclaredDaysOff>)> {
    let author = Origin::Api.used_by(actor);
    let declared = web.app.rules.declare(&request, author).await?;
    let status = if declared.is_new {
        StatusCode::CREATED
    } else {
        StatusCode::OK
    };
    Ok((status, Json((&declared.days_off).into())))
}

/// Deletes days off that have not begun.
///
/// Once their first day has begun in any time zone, the request is refused with `days_off_begun`.
#[utoipa::path(
    delete,
    path = "/v1/days-off/{id}",
    params(("id" = DaysOffId, Path, description = "The `id` that their declaration was given.")),
    responses((status = 204, description = "The days off are deleted.")),
)]
async fn delete_days_off(
    State(web): State<WebRef>,
    Operator { actor }: Operator,
    PathId(id): PathId,
) -> Result<StatusCode> {
    let id = id.parse().map(DaysOffId);
    let id =
        id.map_err(|_| Problem::invalid("id: it is a number that `GET /v1/days-off` gives"))?;
    let author = Origin::Api.used_by(actor);
    web.app.rules.delete_days_off(id, author).await?;
    Ok(StatusCode::NO_CONTENT)
}
