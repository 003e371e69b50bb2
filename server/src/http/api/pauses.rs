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

/// Pauses the user's streak for a range of days.
///
/// A paused day keeps the streak going without a check-in. The range starts today or later. A pause
/// that the user sets counts against `pause_days_per_year`, and one that an API key sets does not.
/// Sending the same range again changes nothing.
#[utoipa::path(
    post,
    path = "/pauses",
    request_body = NewPause,
    responses(
        (
            status = 200,
            body = wire::State,
            description = "The answer is the state, with the pause.",
        ),
    ),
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
    let by = if subject.is_self() {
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

/// Ends a pause.
///
/// Today and all later days are taken out of the pause, and go back to the user's allowance. Days
/// that have already ended stay excused.
#[utoipa::path(
    delete,
    path = "/pauses/{from}",
    params(("from" = Day, Path, description = "The first day of the pause.")),
    responses((status = 200, body = wire::State, description = "The answer is the state.")),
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
