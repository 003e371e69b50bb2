//! The installation itself.

use axum::http::{StatusCode, header};
use axum::{extract::State, response::IntoResponse};
use chrono::{DateTime, Datelike, Utc};
use daybit_shared::Rules;
use daybit_shared::wire::Operations;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::json::Json;
use crate::http::{
    Problem, Result, WebRef,
    access::Operator,
    extract::{Body, Track},
};
use crate::readiness::Readiness;

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(healthz))
        .routes(routes!(readyz))
        .routes(routes!(metrics))
        .routes(routes!(operations))
        .routes(routes!(set_test_clock))
}

pub(super) fn rules() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(get_rules))
}

/// The rules that decide streaks and rewards in a track.
#[utoipa::path(
    get,
    path = "/v1/rules",
    responses((status = 200, body = Rules, description = "The rules")),
)]
async fn get_rules(Track(rules): Track) -> Json<Rules> {
    Json(Rules::clone(&rules))
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// `ok`, or `degraded` while SQL answers reads that Redis should.
    status: &'static str,
}

/// Answers for as long as the process runs.
#[utoipa::path(
    get,
    path = "/healthz",
    responses((status = 200, body = Health, description = "Alive")),
)]
async fn healthz() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// 200 if a check-in would work. Check-ins need no Redis, so without it the server is ready but
/// degraded.
#[utoipa::path(
    get,
    path = "/readyz",
    responses((status = 200, body = Health, description = "Ready")),
)]
async fn readyz(State(web): State<WebRef>) -> Result<Json<Health>> {
    let status = match web.app.probes.readiness().await? {
        Readiness::Whole => "ok",
        Readiness::Degraded => "degraded",
    };
    Ok(Json(Health { status }))
}

/// Metrics for Prometheus.
#[utoipa::path(
    get,
    path = "/metrics",
    responses((
        status = 200,
        body = String,
        content_type = "text/plain",
        description = "The metrics",
    )),
)]
async fn metrics(State(web): State<WebRef>, _: Operator) -> impl IntoResponse {
    (
        [(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)],
        web.app.monitor.metrics_text().await,
    )
}

/// The state of Redis, the archive and the webhooks.
#[utoipa::path(
    get,
    path = "/v1/operations",
    responses((status = 200, body = Operations, description = "The state")),
)]
async fn operations(State(web): State<WebRef>, _: Operator) -> Result<Json<Operations>> {
    Ok(Json(web.app.monitor.operations().await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TestClock {
    now: DateTime<Utc>,
}

/// Stops the clock at `now`. Only a server started with `--test-clock` has this route.
#[utoipa::path(
    put,
    path = "/v1/test-clock",
    request_body = TestClock,
    responses((status = 204, description = "Set")),
)]
async fn set_test_clock(
    State(web): State<WebRef>,
    operator: Result<Operator>,
    body: Result<Body<TestClock>>,
) -> Result<StatusCode> {
    if !web.app.clock.is_test() {
        return Err(Problem::not_found());
    }
    operator?;
    let Body(TestClock { now }) = body?;
    if !(1970..9000).contains(&now.year()) {
        return Err(Problem::invalid(
            "`now` must be in a year from 1970 to 8999",
        ));
    }
    web.app.clock.set(now);
    Ok(StatusCode::NO_CONTENT)
}
