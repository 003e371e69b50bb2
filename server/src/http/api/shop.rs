//! Buying from the shop.

use axum::extract::State;
use daybit_shared::wire::{self, Purchase};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Subject, extract::Body, headers::KeyHeader};

pub(super) fn routes_under_a_user() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(purchase))
}

/// Buys an offer from the shop, for points.
///
/// A request that repeats an `Idempotency-Key` buys nothing more. Purchases and adjustments have
/// separate idempotency keys, so a user cannot use up one of yours.
#[utoipa::path(
    post,
    path = "/purchases",
    request_body = Purchase,
    params(KeyHeader),
    responses(
        (
            status = 200,
            body = wire::State,
            description = "The answer is the state, with the new balances.",
        ),
    ),
)]
async fn purchase(
    State(web): State<WebRef>,
    subject: Subject,
    KeyHeader { key }: KeyHeader,
    Body(request): Body<Purchase>,
) -> Result<Json<wire::State>> {
    subject.may_write(web).await?;
    let users = &web.app.users;
    let view = users
        .buy(&subject.user, &request, &key, subject.actor())
        .await?
        .view;
    let view = users.switch_track(view, &subject.rules).await?;
    Ok(Json(users.state(&view, None, subject.audience()).await?))
}
