//! The feed of all events, and webhooks that were set aside.

use axum::{Json, extract::State};
use daybit_shared::wire::{EventPage, FailedDeliveries, Resend, Resent};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::Paging;
use crate::http::extract::{Body, Query};
use crate::http::{Result, WebRef, access::Operator};

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(events))
        .routes(routes!(failed_webhooks))
        .routes(routes!(resend_webhooks))
}

/// Every user's events. A reader who follows `next` sees each one once.
#[utoipa::path(
    get,
    path = "/v1/events",
    params(Paging),
    responses((status = 200, body = EventPage, description = "A page of events")),
)]
async fn events(
    State(web): State<WebRef>,
    _: Operator,
    Query(paging): Query<Paging>,
) -> Result<Json<EventPage>> {
    Ok(Json(
        web.app
            .ledger
            .feed(&Default::default(), paging.page()?)
            .await?,
    ))
}

/// Events that an endpoint kept refusing.
#[utoipa::path(
    get,
    path = "/v1/webhooks/failed",
    params(Paging),
    responses((status = 200, body = FailedDeliveries, description = "A page of them")),
)]
async fn failed_webhooks(
    State(web): State<WebRef>,
    _: Operator,
    Query(paging): Query<Paging>,
) -> Result<Json<FailedDeliveries>> {
    Ok(Json(web.app.webhooks.failed(paging.page()?).await?))
}

/// Sends events that were set aside again.
#[utoipa::path(
    post,
    path = "/v1/webhooks/resend",
    request_body = Option<Resend>,
    responses((status = 200, body = Resent, description = "How many")),
)]
async fn resend_webhooks(
    State(web): State<WebRef>,
    _: Operator,
    Body(request): Body<Resend>,
) -> Result<Json<Resent>> {
    let queued = web.app.webhooks.resend(&request).await?;
    Ok(Json(Resent { queued }))
}
