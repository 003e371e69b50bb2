//! A user's pauses.

use axum::extract::State;
use daybit_shared::wire::{self, NewPause};
use daybit_shared::{Day, DayRange, PausedBy};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::extract::{Body, PathDate};
use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Subject};
use crate::users::known_zone;

pub(super) fn routes_under_a_user() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(pause))
        .routes(routes!(end_pause))
}

/// Excuses some days from today on. The same range again is a repeat.
#[utoipa::path(
    post,
    path = "/pauses",
    request_body = NewPause,
    responses((status = 200, body = wire::State, description = "The state")),
)]
async fn pause(
    State(web): State<WebRef>,
    subject: Subject,
    Body(request): Body<NewPause>,
) -> Result<Json<wire::State>> {
    subject.may_write(web).await?;
    let days = DayRange {
        from: request.from,
        to: request.to,
    };
    let by = if subject.is_caller() {
        PausedBy::User
    } else {
        PausedBy::Operator
    };
    let zone_hint = known_zone(request.zone.as_deref())?;
    let users = &web.app.users;
    let view = users
        .pause(
            &subject.user,
            &subject.rules,
            days,
            by,
            zone_hint,
            subject.actor(),
        )
        .await?;
    Ok(Json(users.state(&view, None, subject.audience()).await?))
}

/// Takes today and later days out of the pause that starts on this day, and gives them back.
#[utoipa::path(
    delete,
    path = "/pauses/{from}",
    params(("from" = Day, Path)),
    responses((status = 200, body = wire::State, description = "The state")),
)]
async fn end_pause(
    State(web): State<WebRef>,
    subject: Subject,
    PathDate(from): PathDate<Day>,
) -> Result<Json<wire::State>> {
    let users = &web.app.users;
    let view = users
        .end_pause(&subject.user, &subject.rules, from, subject.actor())
        .await?;
    Ok(Json(users.state(&view, None, subject.audience()).await?))
}
