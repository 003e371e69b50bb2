//! A user's own goal and reminder time in one track.

use axum::extract::State;
use daybit_shared::wire::{self, PreferencesPatch};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Subject, extract::Body};

pub(super) fn routes_under_a_user() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(preferences, post_preferences))
}

/// Sets the user's own goal and reminder time in one track.
///
/// A field that is left out keeps its value. A new goal applies to today at once, and checks it if
/// today's amount is enough.
#[utoipa::path(
    patch,
    path = "/preferences",
    request_body = Option<PreferencesPatch>,
    responses(
        (
            status = 200,
            body = wire::State,
            description = "The answer is the state, with the new preferences.",
        ),
    ),
)]
async fn preferences(
    State(web): State<WebRef>,
    subject: Subject,
    Body(patch): Body<PreferencesPatch>,
) -> Result<Json<wire::State>> {
    subject.may_write(web).await?;
    let users = &web.app.users;
    let view = users
        .set_preferences(&subject.user, &subject.rules, &patch, subject.actor())
        .await?;
    Ok(Json(users.state(&view, None, subject.audience()).await?))
}

/// Sets the user's own goal and reminder time, exactly as `PATCH` does.
///
/// It is for clients that cannot send `PATCH`, such as WeChat mini-programs.
#[utoipa::path(
    post,
    path = "/preferences",
    request_body = Option<PreferencesPatch>,
    responses(
        (
            status = 200,
            body = wire::State,
            description = "The answer is the state, with the new preferences.",
        ),
    ),
)]
async fn post_preferences(
    web: State<WebRef>,
    subject: Subject,
    patch: Body<PreferencesPatch>,
) -> Result<Json<wire::State>> {
    preferences(web, subject, patch).await
}
