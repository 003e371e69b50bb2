//! The feed of all events, and webhooks that were set aside.

use axum::{Json, extract::State};
use daybit_shared::wire::{EventPage, FailedDeliveries, Resend, Resent};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::extract::{Body, Query, at_most_1000};
use crate::http::{App, Problem, Result, access::Operator};
use crate::store::sql::Positioned;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(events))
        .routes(routes!(failed_webhooks))
        .routes(routes!(resend_webhooks))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// The `next` of the page before. The first page if left out.
    after: Option<String>,
    /// 100 if left out.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

pub(super) fn checked_limit(limit: Option<u32>) -> Result<u32> {
    match limit.unwrap_or(100) {
        0 => Err(Problem::invalid("`limit` must be at least 1")),
        limit => at_most_1000("limit", limit as usize).map(|()| limit),
    }
}

pub(super) fn bad_cursor() -> Problem {
    Problem::invalid("`after` is not a cursor that this route gave as `next`")
}

impl Paging {
    /// The position to go on from, and the limit.
    pub(super) fn checked(&self) -> Result<(i64, i64)> {
        let after = self
            .after
            .as_deref()
            .filter(|after| !after.is_empty())
            .unwrap_or("0");
        Ok((
            after
                .parse()
                .ok()
                .filter(|after| *after >= 0)
                .ok_or_else(bad_cursor)?,
            checked_limit(self.limit)?.into(),
        ))
    }
}

fn with_cursor<T>(after: i64, items: Vec<(i64, T)>) -> (Vec<T>, String) {
    let next = items
        .last()
        .map_or(after, |(position, _)| *position)
        .to_string();
    (items.into_iter().map(|(_, item)| item).collect(), next)
}

pub(super) fn page(after: i64, events: Positioned) -> Json<EventPage> {
    let (events, next) = with_cursor(after, events);
    Json(EventPage { events, next })
}

/// Every user's events. A reader who follows `next` sees each one once.
#[utoipa::path(get, path = "/v1/events", params(Paging), responses((status = 200, body = EventPage, description = "A page of events")))]
async fn events(
    State(web): State<App>,
    _: Operator,
    Query(paging): Query<Paging>,
) -> Result<Json<EventPage>> {
    let (after, limit) = paging.checked()?;
    Ok(page(after, web.service.sql.feed(after, limit).await?))
}

/// Events that an endpoint kept refusing.
#[utoipa::path(get, path = "/v1/webhooks/failed", params(Paging), responses((status = 200, body = FailedDeliveries, description = "A page of them")))]
async fn failed_webhooks(
    State(web): State<App>,
    _: Operator,
    Query(paging): Query<Paging>,
) -> Result<Json<FailedDeliveries>> {
    let (after, limit) = paging.checked()?;
    let (deliveries, next) = with_cursor(after, web.service.sql.set_aside(after, limit).await?);
    Ok(Json(FailedDeliveries { deliveries, next }))
}

/// Sends events that were set aside again.
#[utoipa::path(post, path = "/v1/webhooks/resend", request_body = Option<Resend>, responses((status = 200, body = Resent, description = "How many")))]
async fn resend_webhooks(
    State(web): State<App>,
    _: Operator,
    Body(only): Body<Resend>,
) -> Result<Json<Resent>> {
    let (endpoint, event) = (
        only.endpoint.as_deref().unwrap_or_default(),
        only.event.as_deref().unwrap_or_default(),
    );
    Ok(Json(Resent {
        queued: web.service.sql.resend(endpoint, event).await?,
    }))
}
