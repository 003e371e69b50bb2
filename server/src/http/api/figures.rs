//! Figures across users.

use axum::extract::State;
use daybit_shared::Day;
use daybit_shared::wire::{Active, Finances, GroupDays, GroupRequest, Headcounts, Retention};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::extract::{BesideTrack, Body, Query, Track, at_most_1000};
use crate::http::json::Json;
use crate::http::{Problem, Result, WebRef, access::Operator};

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(headcounts))
        .routes(routes!(active))
        .routes(routes!(retention))
        .routes(routes!(group))
        .routes(routes!(points))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct DayRange {
    from: Day,
    to: Day,
}

/// How many users were checked on each day.
#[utoipa::path(
    get,
    path = "/v1/stats/days",
    params(DayRange),
    responses((status = 200, body = Headcounts, description = "The counts")),
)]
async fn headcounts(
    State(web): State<WebRef>,
    _: Operator,
    Track(rules): Track,
    BesideTrack(range): BesideTrack<DayRange>,
) -> Result<Json<Headcounts>> {
    let days = web
        .app
        .figures
        .headcounts(rules.track, range.from, range.to)
        .await?;
    Ok(Json(Headcounts { days }))
}

/// How many users were checked on any day of a range, and on every day.
#[utoipa::path(
    get,
    path = "/v1/stats/active",
    params(DayRange),
    responses((status = 200, body = Active, description = "The counts")),
)]
async fn active(
    State(web): State<WebRef>,
    _: Operator,
    Track(rules): Track,
    BesideTrack(range): BesideTrack<DayRange>,
) -> Result<Json<Active>> {
    Ok(Json(
        web.app
            .figures
            .active(rules.track, range.from, range.to)
            .await?,
    ))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RetentionQuery {
    day: Day,
    /// Up to 100 numbers of days later. `1,7,30` if left out.
    #[param(pattern = "^[0-9]{1,4}(,[0-9]{1,4})*$")]
    days: Option<String>,
}

/// Of one day's users, how many were checked some days later.
#[utoipa::path(
    get,
    path = "/v1/stats/retention",
    params(RetentionQuery),
    responses((status = 200, body = Retention, description = "The counts")),
)]
async fn retention(
    State(web): State<WebRef>,
    _: Operator,
    Track(rules): Track,
    BesideTrack(query): BesideTrack<RetentionQuery>,
) -> Result<Json<Retention>> {
    let days_later = parse_days_later(query.days.as_deref().unwrap_or("1,7,30"))?;
    let retention = web
        .app
        .figures
        .retention(rules.track, query.day, &days_later)
        .await?;
    Ok(Json(retention))
}

fn parse_days_later(list: &str) -> Result<Vec<u32>> {
    let parse = |number: &str| match number.trim().parse() {
        Ok(days @ ..=9999) => Ok(days),
        _ => Err(Problem::invalid(
            "`days` must be numbers up to 9999, like 1,7,30",
        )),
    };
    list.split(',').map(parse).collect()
}

/// The days of a month on which any, and all, of some users were checked.
#[utoipa::path(
    post,
    path = "/v1/stats/group",
    request_body = GroupRequest,
    responses((status = 200, body = GroupDays, description = "The days")),
)]
async fn group(
    State(web): State<WebRef>,
    _: Operator,
    Body(request): Body<GroupRequest>,
) -> Result<Json<GroupDays>> {
    at_most_1000("users", request.users.len())?;
    Ok(Json(web.app.figures.group(&request).await?))
}

/// The points, freezes, cards and items that were issued and spent on each day, and why.
#[utoipa::path(
    get,
    path = "/v1/stats/points",
    params(DayRange),
    responses((status = 200, body = Finances, description = "The gross sums")),
)]
async fn points(
    State(web): State<WebRef>,
    _: Operator,
    Query(range): Query<DayRange>,
) -> Result<Json<Finances>> {
    Ok(Json(web.app.ledger.finances(range.from, range.to).await?))
}
