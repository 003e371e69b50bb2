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
    /// The first day of the range.
    from: Day,
    /// The last day of the range.
    to: Day,
}

/// Counts the users who were checked on each day.
///
/// In each of Redis's 64 shards, it costs one `BITCOUNT` for each day.
#[utoipa::path(
    get,
    path = "/v1/stats/days",
    params(DayRange),
    responses(
        (status = 200, body = Headcounts, description = "The answer has a count for each day."),
    ),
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

/// Counts the users who were checked on any day of a range, and on every day.
///
/// In each of Redis's 64 shards, it costs one `BITOP OR` and one `BITOP AND` over the days.
#[utoipa::path(
    get,
    path = "/v1/stats/active",
    params(DayRange),
    responses((status = 200, body = Active, description = "The answer has both counts.")),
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
    /// The day whose users are followed.
    day: Day,
    /// Up to 100 numbers of days later, with commas between them. It is `1,7,30` if left out.
    #[param(pattern = "^[0-9]{1,4}(,[0-9]{1,4})*$")]
    days: Option<String>,
}

/// Counts how many of one day's users were checked again some days later.
///
/// In each of Redis's 64 shards, it costs one `BITOP AND` for each number in `days`.
#[utoipa::path(
    get,
    path = "/v1/stats/retention",
    params(RetentionQuery),
    responses((status = 200, body = Retention, description = "The answer has the counts.")),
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

/// Finds the days of a month on which any, and all, of some users were checked.
///
/// It costs one read for each user. It is not limited by `stats.days`, so it reaches old months
/// too.
#[utoipa::path(
    post,
    path = "/v1/stats/group",
    request_body = GroupRequest,
    responses((status = 200, body = GroupDays, description = "The answer has both lists of days.")),
)]
async fn group(
    State(web): State<WebRef>,
    _: Operator,
    Body(request): Body<GroupRequest>,
) -> Result<Json<GroupDays>> {
    at_most_1000("users", request.users.len())?;
    Ok(Json(web.app.figures.group(&request).await?))
}

/// Sums the points, freezes, cards and items that were issued and spent on each day.
///
/// The range holds up to 1,100 days, and the sums cover every track. A write counts on the day on
/// which it was made, in the default `zone`. The sums are gross, so a make-up that cost 50 and
/// earned 50 counts on both sides.
///
/// The sums stay when a user is erased, or when old events are dropped. A restore adds its events
/// to them, unless this installation counted those events before their user was erased.
#[utoipa::path(
    get,
    path = "/v1/stats/points",
    params(DayRange),
    responses(
        (status = 200, body = Finances, description = "The answer has the sums of each day."),
    ),
)]
async fn points(
    State(web): State<WebRef>,
    _: Operator,
    Query(range): Query<DayRange>,
) -> Result<Json<Finances>> {
    Ok(Json(web.app.ledger.finances(range.from, range.to).await?))
}
