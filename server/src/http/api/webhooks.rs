//! Deliveries that failed, and what an operator does about them.

use axum::extract::State;
use daybit_shared::wire::{
    DiscardDeliveries, Discarded, EndpointChoice, FailedDeliveries, MoveDeliveries, Resend, Resent,
    TestResults,
};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::Paging;
use crate::http::extract::{Body, Query};
use crate::http::json::Json;
use crate::http::{Result, WebRef, access::Operator};
use crate::webhooks::FailureState;

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(failing_webhooks))
        .routes(routes!(failed_webhooks))
        .routes(routes!(resend_webhooks))
        .routes(routes!(send_webhooks_now))
        .routes(routes!(move_webhooks))
        .routes(routes!(discard_webhooks))
        .routes(routes!(test_webhooks))
}

/// Lists the deliveries that have failed and will be tried again.
#[utoipa::path(
    get,
    path = "/v1/webhooks/failing",
    params(Paging),
    responses(
        (status = 200, body = FailedDeliveries, description = "The answer is one page of them."),
    ),
)]
async fn failing_webhooks(
    State(web): State<WebRef>,
    _: Operator,
    Query(paging): Query<Paging>,
) -> Result<Json<FailedDeliveries>> {
    let page = paging.page()?;
    Ok(Json(
        web.app
            .webhooks
            .failed(FailureState::StillTried, page)
            .await?,
    ))
}

/// Lists the deliveries that were set aside after their last attempt.
#[utoipa::path(
    get,
    path = "/v1/webhooks/failed",
    params(Paging),
    responses(
        (status = 200, body = FailedDeliveries, description = "The answer is one page of them."),
    ),
)]
async fn failed_webhooks(
    State(web): State<WebRef>,
    _: Operator,
    Query(paging): Query<Paging>,
) -> Result<Json<FailedDeliveries>> {
    let page = paging.page()?;
    Ok(Json(
        web.app
            .webhooks
            .failed(FailureState::SetAside, page)
            .await?,
    ))
}

/// Queues deliveries that were set aside, so that they are tried again.
#[utoipa::path(
    post,
    path = "/v1/webhooks/resend",
    request_body = Option<Resend>,
    responses((status = 200, body = Resent, description = "The answer says how many were queued.")),
)]
async fn resend_webhooks(
    State(web): State<WebRef>,
    _: Operator,
    Body(request): Body<Resend>,
) -> Result<Json<Resent>> {
    let queued = web.app.webhooks.resend(&request).await?;
    Ok(Json(Resent { queued }))
}

/// Sends the waiting events at once.
///
/// This ends the pauses between retries, and any wait that an endpoint asked for with `Retry-After`
/// or with a 410.
#[utoipa::path(
    post,
    path = "/v1/webhooks/send-now",
    request_body = Option<EndpointChoice>,
    responses(
        (
            status = 200,
            body = Resent,
            description = "The answer says how many failing events are due again.",
        ),
    ),
)]
async fn send_webhooks_now(
    State(web): State<WebRef>,
    _: Operator,
    Body(choice): Body<EndpointChoice>,
) -> Result<Json<Resent>> {
    let queued = web.app.webhooks.send_now(&choice).await?;
    Ok(Json(Resent { queued }))
}

/// Moves the events that a removed endpoint is owed to a configured one.
///
/// They all move, whatever the `types` of the new endpoint, and they get new attempts. A name that
/// is owed nothing gives 0.
#[utoipa::path(
    post,
    path = "/v1/webhooks/move",
    request_body = MoveDeliveries,
    responses((status = 200, body = Resent, description = "The answer says how many were moved.")),
)]
async fn move_webhooks(
    State(web): State<WebRef>,
    _: Operator,
    Body(request): Body<MoveDeliveries>,
) -> Result<Json<Resent>> {
    let queued = web.app.webhooks.move_events(&request).await?;
    Ok(Json(Resent { queued }))
}

/// Gives up the events that a removed endpoint is owed.
///
/// They stay in the ledger and in the feed. A name that is owed nothing gives 0.
#[utoipa::path(
    post,
    path = "/v1/webhooks/discard",
    request_body = DiscardDeliveries,
    responses(
        (status = 200, body = Discarded, description = "The answer says how many were given up."),
    ),
)]
async fn discard_webhooks(
    State(web): State<WebRef>,
    _: Operator,
    Body(request): Body<DiscardDeliveries>,
) -> Result<Json<Discarded>> {
    let discarded = web.app.webhooks.discard_events(&request.endpoint).await?;
    Ok(Json(Discarded { discarded }))
}

/// Sends a test event, and reports whether each endpoint took it.
///
/// The event has the type `webhook.test`, and is sent only once. The answer comes within 10
/// seconds.
#[utoipa::path(
    post,
    path = "/v1/webhooks/test",
    request_body = Option<EndpointChoice>,
    responses(
        (
            status = 200,
            body = TestResults,
            description = "The answer has a result for each endpoint.",
        ),
    ),
)]
async fn test_webhooks(
    State(web): State<WebRef>,
    _: Operator,
    Body(choice): Body<EndpointChoice>,
) -> Result<Json<TestResults>> {
    let results = web.app.webhooks.test(&choice).await?;
    Ok(Json(TestResults { results }))
}
