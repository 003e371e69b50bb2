//! Deliveries that failed, and what an operator does about them.

use axum::extract::State;
use daybit_shared::wire::{EndpointChoice, FailedDeliveries, Resend, Resent, TestResults};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::Paging;
use crate::http::extract::{Body, Query};
use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Operator};
use crate::store::sql::Fate;

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(failing_webhooks))
        .routes(routes!(failed_webhooks))
        .routes(routes!(resend_webhooks))
        .routes(routes!(send_webhooks_now))
        .routes(routes!(test_webhooks))
}

/// Events that have failed, and will be tried again.
#[utoipa::path(
    get,
    path = "/v1/webhooks/failing",
    params(Paging),
    responses((status = 200, body = FailedDeliveries, description = "A page of them")),
)]
async fn failing_webhooks(
    State(web): State<WebRef>,
    _: Operator,
    Query(paging): Query<Paging>,
) -> Result<Json<FailedDeliveries>> {
    let page = paging.page()?;
    Ok(Json(web.app.webhooks.failed(Fate::StillTried, page).await?))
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
    let page = paging.page()?;
    Ok(Json(web.app.webhooks.failed(Fate::SetAside, page).await?))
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

/// Sends waiting events now, whatever their retries, a `Retry-After` or a 410 had asked for.
#[utoipa::path(
    post,
    path = "/v1/webhooks/send-now",
    request_body = Option<EndpointChoice>,
    responses((status = 200, body = Resent, description = "How many of them had failed")),
)]
async fn send_webhooks_now(
    State(web): State<WebRef>,
    _: Operator,
    Body(choice): Body<EndpointChoice>,
) -> Result<Json<Resent>> {
    let queued = web.app.webhooks.send_now(&choice).await?;
    Ok(Json(Resent { queued }))
}

/// Sends an event of the type `webhook.test`, once, and waits for the answer.
#[utoipa::path(
    post,
    path = "/v1/webhooks/test",
    request_body = Option<EndpointChoice>,
    responses((status = 200, body = TestResults, description = "What each endpoint did")),
)]
async fn test_webhooks(
    State(web): State<WebRef>,
    _: Operator,
    Body(choice): Body<EndpointChoice>,
) -> Result<Json<TestResults>> {
    let results = web.app.webhooks.test(&choice).await?;
    Ok(Json(TestResults { results }))
}
