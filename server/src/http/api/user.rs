//! One user, under `/v1/users/{user}` and `/v1/me`.

use axum::{extract::State, http::StatusCode, response::IntoResponse};
use daybit_shared::wire::{
    self, CheckIn, DayState, DaysSummary, EventPage, MakeUp, Months, Outcome, RunningTrack,
    SettingsPatch, TrackStates, UserExport,
};
use daybit_shared::{Day, DayRange, Month};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::Paging;
use crate::config::Scope;
use crate::groups::SeenBy;
use crate::http::extract::{BesideTrack, Body, PathDate};
use crate::http::json::Json;
use crate::http::{Problem, Result, WebRef, access::Subject, streamed::StreamedJson};
use crate::users::{Audience, Mode};

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(state, erase))
        .routes(routes!(track_states))
        .routes(routes!(day))
        .routes(routes!(months))
        .routes(routes!(summary))
        .routes(routes!(check_in))
        .routes(routes!(make_up))
        .routes(routes!(settings, post_settings))
        .routes(routes!(ledger))
        .routes(routes!(export))
        .merge(super::activities::routes_under_a_user())
        .merge(super::boards::routes_under_a_user())
        .merge(super::groups::routes_under_a_user())
        .merge(super::pauses::routes_under_a_user())
        .merge(super::preferences::routes_under_a_user())
        .merge(super::shop::routes_under_a_user())
        .merge(super::streak_repairs::routes_under_a_user())
        .merge(super::undo::routes_under_a_user())
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StateQuery {
    /// The month to include. It is today's month if left out.
    month: Option<Month>,
    /// An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet.
    zone: Option<String>,
}

/// Reads the user's state: their streak, their balances and one month.
///
/// An id that was never seen reads as a user with no days. Reading stores nothing.
#[utoipa::path(
    get,
    path = "/",
    params(StateQuery),
    responses((status = 200, body = wire::State, description = "The answer is the state.")),
)]
async fn state(
    State(web): State<WebRef>,
    subject: Subject,
    BesideTrack(query): BesideTrack<StateQuery>,
) -> Result<Json<wire::State>> {
    let users = &web.app.users;
    let view = users
        .view_in(&subject.user, &subject.rules, query.zone.as_deref())
        .await?;
    let state = users.state(&view, query.month, subject.audience()).await?;
    Ok(Json(state))
}

/// Reads the user's state in every track that is running for them.
///
/// It leaves out the tracks whose audience the user is not in.
#[utoipa::path(
    get,
    path = "/tracks",
    params(StateQuery),
    responses(
        (status = 200, body = TrackStates, description = "The answer has a state for each track."),
    ),
)]
async fn track_states(
    State(web): State<WebRef>,
    subject: Subject,
    BesideTrack(query): BesideTrack<StateQuery>,
) -> Result<Json<TrackStates>> {
    let users = &web.app.users;
    let mut states = Vec::new();
    let mut tracks = Vec::new();
    let zone = query.zone.as_deref();
    let visibility = subject.visibility(web, zone).await?;
    let mut running = users.running_views(&subject.user, zone).await?;
    running.retain(|view| visibility.is_in_audience(view.engine().rules()));
    for view in running {
        states.push(users.state(&view, query.month, Audience::Program).await?);
        let rules = view.engine().rules();
        tracks.push(RunningTrack {
            id: rules.track,
            title: rules.title.clone(),
            starts: rules.starts,
            ends: rules.ends,
        });
    }
    Ok(Json(TrackStates { states, tracks }))
}

/// Reads the status of one day, and the length of the streak on that day.
#[utoipa::path(
    get,
    path = "/days/{day}",
    params(("day" = Day, Path, description = "The day to read.")),
    responses((status = 200, body = DayState, description = "The answer is the day.")),
)]
async fn day(
    State(web): State<WebRef>,
    subject: Subject,
    PathDate(day): PathDate<Day>,
) -> Result<Json<DayState>> {
    let users = &web.app.users;
    let view = users.view_in(&subject.user, &subject.rules, None).await?;
    Ok(Json(users.day(&view, day).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct MonthRange {
    /// The first month of the range.
    from: Month,
    /// The last month of the range.
    to: Month,
}

/// Reads the user's days in a range of up to 120 months.
#[utoipa::path(
    get,
    path = "/months",
    params(MonthRange),
    responses(
        (status = 200, body = Months, description = "The answer has every month of the range."),
    ),
)]
async fn months(
    State(web): State<WebRef>,
    subject: Subject,
    BesideTrack(range): BesideTrack<MonthRange>,
) -> Result<Json<Months>> {
    let users = &web.app.users;
    let view = users.view_in(&subject.user, &subject.rules, None).await?;
    let months = users.months(&view, range.from, range.to).await?;
    Ok(Json(Months { months }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Dates {
    /// The first day of the range.
    from: Day,
    /// The last day of the range.
    to: Day,
}

/// Sums up a range of dates, such as a year.
#[utoipa::path(
    get,
    path = "/summary",
    params(Dates),
    responses((status = 200, body = DaysSummary, description = "The answer is the summary.")),
)]
async fn summary(
    State(web): State<WebRef>,
    subject: Subject,
    BesideTrack(Dates { from, to }): BesideTrack<Dates>,
) -> Result<Json<DaysSummary>> {
    let users = &web.app.users;
    let view = users.view_in(&subject.user, &subject.rules, None).await?;
    Ok(Json(users.summary(&view, DayRange { from, to }).await?))
}

pub(super) fn status_of(outcome: &Outcome) -> StatusCode {
    if outcome.new {
        StatusCode::CREATED
    } else {
        StatusCode::OK
    }
}

/// Checks the user in for today.
///
/// The first check-in of the user's day pays the reward. A repeat changes nothing and pays nothing,
/// so it is safe to retry.
#[utoipa::path(
    post,
    path = "/check-ins",
    request_body = Option<CheckIn>,
    responses(
        (status = 201, body = Outcome, description = "The day is now checked."),
        (status = 200, body = Outcome, description = "The day was already checked."),
    ),
)]
async fn check_in(
    State(web): State<WebRef>,
    subject: Subject,
    Body(request): Body<CheckIn>,
) -> Result<(StatusCode, Json<Outcome>)> {
    subject.require_key_for_at(request.at)?;
    subject.may_check_in(web).await?;
    let users = &web.app.users;
    let outcome = users
        .check_in(
            &subject.user,
            &subject.rules,
            &request,
            subject.actor(),
            subject.audience(),
        )
        .await?;
    Ok((status_of(&outcome), Json(outcome)))
}

/// Checks a past day that the user missed.
///
/// A make-up uses one of the month's allowance, and charges `make_up.cost`. If the allowance or the
/// points have run out, it uses a card instead.
#[utoipa::path(
    post,
    path = "/make-ups",
    request_body = MakeUp,
    responses(
        (status = 201, body = Outcome, description = "The day is now made up."),
        (
            status = 200,
            body = Outcome,
            description = "The day was already checked, or this was a dry run.",
        ),
    ),
)]
async fn make_up(
    State(web): State<WebRef>,
    subject: Subject,
    Body(request): Body<MakeUp>,
) -> Result<(StatusCode, Json<Outcome>)> {
    subject.may_make_up(web).await?;
    let users = &web.app.users;
    let outcome = users
        .make_up(
            &subject.user,
            &subject.rules,
            &request,
            subject.actor(),
            subject.audience(),
        )
        .await?;
    let status = match Mode::of_request(request.dry_run) {
        Mode::Store => status_of(&outcome),
        Mode::DryRun => StatusCode::OK,
    };
    Ok((status, Json(outcome)))
}

/// Changes the user's settings.
///
/// A field that is left out keeps its value. The fields `hidden_from_boards` and `force` need an
/// API key, and a named key needs the scope `adjust` for them.
#[utoipa::path(
    patch,
    path = "/settings",
    request_body = Option<SettingsPatch>,
    responses(
        (
            status = 200,
            body = wire::State,
            description = "The answer is the state, with the new settings.",
        ),
    ),
)]
async fn settings(
    State(web): State<WebRef>,
    subject: Subject,
    Body(patch): Body<SettingsPatch>,
) -> Result<Json<wire::State>> {
    if patch.needs_api_key() {
        if subject.is_self() {
            return Err(Problem::forbidden(
                "`hidden_from_boards` and `force` need the API key",
            ));
        }
        subject.require_scope(Scope::Adjust)?;
    }
    subject.may_write(web).await?;
    let users = &web.app.users;
    let view = users
        .change_settings(&subject.user, &patch, subject.actor())
        .await?;
    let view = users.switch_track(view, &subject.rules).await?;
    Ok(Json(users.state(&view, None, subject.audience()).await?))
}

/// Changes the user's settings, exactly as `PATCH` does.
///
/// It is for clients that cannot send `PATCH`, such as WeChat mini-programs.
#[utoipa::path(
    post,
    path = "/settings",
    request_body = Option<SettingsPatch>,
    responses(
        (
            status = 200,
            body = wire::State,
            description = "The answer is the state, with the new settings.",
        ),
    ),
)]
async fn post_settings(
    web: State<WebRef>,
    subject: Subject,
    patch: Body<SettingsPatch>,
) -> Result<Json<wire::State>> {
    settings(web, subject, patch).await
}

/// Reads the user's events in all tracks, oldest first.
#[utoipa::path(
    get,
    path = "/ledger",
    params(Paging),
    responses((status = 200, body = EventPage, description = "The answer is one page of events.")),
)]
async fn ledger(
    State(web): State<WebRef>,
    subject: Subject,
    BesideTrack(paging): BesideTrack<Paging>,
) -> Result<Json<EventPage>> {
    let page = paging.page()?;
    Ok(Json(web.app.ledger.of_user(&subject.user, page).await?))
}

/// Exports all that is stored about the user, in all tracks.
///
/// The answer is streamed. If a store fails midway, the JSON is cut off.
#[utoipa::path(
    get,
    path = "/export",
    responses((status = 200, body = UserExport, description = "The answer is the user's data.")),
)]
async fn export(State(web): State<WebRef>, subject: Subject) -> Result<impl IntoResponse> {
    let exporter = &web.app.exporter;
    let seen_by = if subject.is_self() {
        SeenBy::Member
    } else {
        SeenBy::Operator
    };
    let export = exporter.user(&subject.user, seen_by).await?;
    Ok(StreamedJson(exporter.user_json(export)))
}

/// Erases the user, in all tracks.
///
/// The erasure is complete when the answer is 204. After a 503, repeat the request. Under `/v1/me`,
/// only a guest may erase themselves.
#[utoipa::path(
    delete,
    path = "/",
    responses((status = 204, description = "The user is erased.")),
)]
async fn erase(State(web): State<WebRef>, subject: Subject) -> Result<StatusCode> {
    if subject.is_self() && !subject.user.is_guest() {
        return Err(Problem::forbidden(
            "only a guest can erase themselves; other users are erased with the API key",
        ));
    }
    if !subject.rules.track.is_default() {
        return Err(Problem::invalid(
            "an erasure takes all of a user's tracks, so it cannot name one",
        ));
    }
    web.app.eraser.erase(&subject.user, subject.actor()).await?;
    Ok(StatusCode::NO_CONTENT)
}
