//! The installation itself.

use axum::http::{StatusCode, header};
use axum::{extract::State, http::request::Parts, response::IntoResponse};
use chrono::{DateTime, Datelike, Utc};
use daybit_shared::Rules;
use daybit_shared::wire::Operations;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::health::Readiness;
use crate::http::json::Json;
use crate::http::{
    Problem, Result, WebRef,
    access::Operator,
    extract::{Body, Track},
};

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

/// Reads the rules that are in force in a track, with the defaults filled in.
///
/// Unless the request has an API key, `audience` is null, and a track is `unknown_track` before it is
/// announced and to anyone outside its audience.
#[utoipa::path(
    get,
    path = "/v1/rules",
    responses((status = 200, body = Rules, description = "The answer is the rules.")),
)]
async fn get_rules(
    State(web): State<WebRef>,
    Track(rules): Track,
    parts: Parts,
) -> Result<Json<Rules>> {
    let Some(visibility) = web.visibility_for_any_caller(&parts, &rules).await? else {
        return Ok(Json(Rules::clone(&rules)));
    };
    visibility.require(&rules)?;
    Ok(Json(rules.shown_to_users()))
}

/// The answer to a health check.
#[derive(Serialize, ToSchema)]
struct Health {
    /// It is `ok`, or `degraded` while SQL answers the reads that Redis should.
    status: &'static str,
}

/// Says that the process is alive.
///
/// It asks no store, and it is answered even when the server is overloaded.
#[utoipa::path(
    get,
    path = "/healthz",
    responses((status = 200, body = Health, description = "The process is running.")),
)]
async fn healthz() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// Says whether the server can take a check-in.
///
/// A check-in needs the database, but not Redis. Without Redis the answer is therefore still 200,
/// and its `status` is `degraded`.
#[utoipa::path(
    get,
    path = "/readyz",
    responses((status = 200, body = Health, description = "A check-in would work.")),
)]
async fn readyz(State(web): State<WebRef>) -> Result<Json<Health>> {
    let status = match web.app.probes.readiness().await? {
        Readiness::Whole => "ok",
        Readiness::Degraded => "degraded",
    };
    Ok(Json(Health { status }))
}

/// Reads the metrics, in Prometheus's text format.
#[utoipa::path(
    get,
    path = "/metrics",
    responses((
        status = 200,
        body = String,
        content_type = "text/plain",
        description = "The answer has every metric.",
    )),
)]
async fn metrics(State(web): State<WebRef>, _: Operator) -> impl IntoResponse {
    (
        [(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)],
        web.app.monitor.metrics_text().await,
    )
}

/// Reports on Redis, the leaderboards, the webhooks and the other background work.
#[utoipa::path(
    get,
    path = "/v1/operations",
    responses((status = 200, body = Operations, description = "The answer is the report.")),
)]
async fn operations(State(web): State<WebRef>, _: Operator) -> Result<Json<Operations>> {
    Ok(Json(web.app.monitor.operations().await?))
}

/// A time for the test clock.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TestClock {
    /// The time at which the clock stands from now on.
    now: DateTime<Utc>,
}

/// Stops the server's clock at a given time.
///
/// It is for tests. A server that was started without `--test-clock` answers 404.
#[utoipa::path(
    put,
    path = "/v1/test-clock",
    request_body = TestClock,
    responses((status = 204, description = "The clock is set.")),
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
    web.app.rules.set_test_clock(now).await?;
    Ok(StatusCode::NO_CONTENT)
}
