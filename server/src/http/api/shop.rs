//! The catalog, and buying from it.

use axum::{Json, extract::State, http::HeaderMap};
use daybit_shared::Catalog;
use daybit_shared::wire::{self, Purchase};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::{Result, WebRef, access::Subject, extract::Body, headers::idempotency_key};

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(get_catalog))
}

pub(super) fn routes_under_a_user() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(purchase))
}

/// The items that users can hold, and the shop's offers.
#[utoipa::path(
    get,
    path = "/v1/catalog",
    responses((status = 200, body = Catalog, description = "The catalog")),
)]
async fn get_catalog(State(web): State<WebRef>) -> Json<&'static Catalog> {
    Json(&web.app.users.catalog)
}

/// Buys an offer for points, once for each idempotency key.
#[utoipa::path(
    post,
    path = "/purchases",
    request_body = Purchase,
    params((
        "Idempotency-Key" = String,
        Header,
        min_length = 1,
        max_length = 255,
        description = "Kept per user for 24 hours",
    )),
    responses((status = 200, body = wire::State, description = "The state")),
)]
async fn purchase(
    State(web): State<WebRef>,
    subject: Subject,
    headers: HeaderMap,
    Body(request): Body<Purchase>,
) -> Result<Json<wire::State>> {
    let key = idempotency_key(&headers)?;
    subject.may_write(web).await?;
    let users = &web.app.users;
    let view = users.buy(&subject.user, &request, &key).await?.view;
    Ok(Json(users.state(&view, None, subject.audience()).await?))
}
