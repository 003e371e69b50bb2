//! Buying a lost streak back.

use axum::extract::State;
use daybit_shared::wire::{self, StreakRepair};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Subject, extract::Body, headers::KeyHeader};

pub(super) fn routes_under_a_user() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(repair_streak))
}

/// Buys back the lost streak that the state offers as `streak_repair`.
///
/// One write freezes the missed days, takes the price, and pays the milestones and laps that the
/// joined streak reaches. A request that repeats an `Idempotency-Key` changes nothing.
#[utoipa::path(
    post,
    path = "/streak-repairs",
    request_body = Option<StreakRepair>,
    params(KeyHeader),
    responses(
        (
            status = 200,
            body = wire::State,
            description = "The answer is the state, with the streak repaired.",
        ),
    ),
)]
async fn repair_streak(
    State(web): State<WebRef>,
    subject: Subject,
    KeyHeader { key }: KeyHeader,
    Body(request): Body<StreakRepair>,
) -> Result<Json<wire::State>> {
    subject.may_write(web).await?;
    let users = &web.app.users;
    let view = users
        .repair_streak(
            &subject.user,
            &subject.rules,
            &request,
            &key,
            subject.actor(),
        )
        .await?;
    Ok(Json(users.state(&view, None, subject.audience()).await?))
}
