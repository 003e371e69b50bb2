//! One user, under `/v1/users/{user}` and `/v1/me`.

use axum::{Json, extract::State, http::StatusCode};
use daybit_shared::wire::{
    self, CheckIn, DayState, EventPage, MakeUp, MonthState, Months, Outcome, SettingsPatch,
    UserExport,
};
use daybit_shared::{Day, Month};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::events::Paging;
use crate::http::extract::{Body, PathDate, Query};
use crate::http::{App, Problem, Result, access::Subject};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(state, erase))
        .routes(routes!(day))
        .routes(routes!(months))
        .routes(routes!(check_in))
        .routes(routes!(make_up))
        .routes(routes!(settings))
        .routes(routes!(ledger))
        .routes(routes!(export))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StateQuery {
    /// Today's month if left out.
    month: Option<Month>,
    /// A hint: used only if the user has no zone yet.
    zone: Option<String>,
}

/// The user's streak, balances and one month. An id that was never seen reads as an empty user.
#[utoipa::path(get, path = "/", params(StateQuery), responses((status = 200, body = wire::State, description = "The state")))]
async fn state(
    State(web): State<App>,
    subject: Subject,
    Query(query): Query<StateQuery>,
) -> Result<Json<wire::State>> {
    let seen = web
        .service
        .read(&subject.user, query.zone.as_deref())
        .await?;
    Ok(Json(
        web.service
            .state(&subject.user, &seen, query.month, subject.is_caller())
            .await?,
    ))
}

/// One day, with the streak as of that day.
#[utoipa::path(get, path = "/days/{day}", params(("day" = Day, Path)), responses((status = 200, body = DayState, description = "The day")))]
async fn day(
    State(web): State<App>,
    subject: Subject,
    PathDate(day): PathDate<Day>,
) -> Result<Json<DayState>> {
    Ok(Json(
        web.service
            .day(&web.service.read(&subject.user, None).await?, day)
            .await?,
    ))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct MonthRange {
    from: Month,
    to: Month,
}

/// Up to 120 months, both ends included.
#[utoipa::path(get, path = "/months", params(MonthRange), responses((status = 200, body = Months, description = "The months")))]
async fn months(
    State(web): State<App>,
    subject: Subject,
    Query(range): Query<MonthRange>,
) -> Result<Json<Months>> {
    let months = web
        .service
        .months(
            &web.service.read(&subject.user, None).await?,
            range.from,
            range.to,
        )
        .await?;
    Ok(Json(Months {
        months: months
            .into_iter()
            .map(|(month, marks)| MonthState::new(month, marks))
            .collect(),
    }))
}

pub(super) fn status_of(outcome: &Outcome) -> StatusCode {
    if outcome.new {
        StatusCode::CREATED
    } else {
        StatusCode::OK
    }
}

/// Checks today. A repeat changes nothing and pays nothing.
#[utoipa::path(post, path = "/check-ins", request_body = Option<CheckIn>, responses(
    (status = 201, body = Outcome, description = "Checked in"),
    (status = 200, body = Outcome, description = "A repeat"),
))]
async fn check_in(
    State(web): State<App>,
    subject: Subject,
    Body(request): Body<CheckIn>,
) -> Result<(StatusCode, Json<Outcome>)> {
    subject.may_check_in(web).await?;
    let outcome = web
        .service
        .check_in(&subject.user, &request, subject.is_caller())
        .await?;
    Ok((status_of(&outcome), Json(outcome)))
}

/// Checks a past day, using the month's allowance or a card.
#[utoipa::path(post, path = "/make-ups", request_body = MakeUp, responses(
    (status = 201, body = Outcome, description = "Made up"),
    (status = 200, body = Outcome, description = "A repeat, or a dry run"),
))]
async fn make_up(
    State(web): State<App>,
    subject: Subject,
    Body(request): Body<MakeUp>,
) -> Result<(StatusCode, Json<Outcome>)> {
    subject.may_check_in(web).await?;
    let outcome = web
        .service
        .make_up(&subject.user, &request, subject.is_caller())
        .await?;
    Ok((
        if request.dry_run == Some(true) {
            StatusCode::OK
        } else {
            status_of(&outcome)
        },
        Json(outcome),
    ))
}

/// Changes the name, zone or day start.
#[utoipa::path(patch, path = "/settings", request_body = Option<SettingsPatch>, responses((status = 200, body = wire::State, description = "The state")))]
async fn settings(
    State(web): State<App>,
    subject: Subject,
    Body(patch): Body<SettingsPatch>,
) -> Result<Json<wire::State>> {
    subject.may_write(web).await?;
    let seen = web.service.change_settings(&subject.user, &patch).await?;
    Ok(Json(
        web.service
            .state(&subject.user, &seen, None, subject.is_caller())
            .await?,
    ))
}

/// The user's events, oldest first.
#[utoipa::path(get, path = "/ledger", params(Paging), responses((status = 200, body = EventPage, description = "A page of events")))]
async fn ledger(
    State(web): State<App>,
    subject: Subject,
    Query(paging): Query<Paging>,
) -> Result<Json<EventPage>> {
    let (after, limit) = paging.checked()?;
    Ok(super::events::page(
        after,
        web.service
            .sql
            .ledger(&subject.user, after, i64::MAX, limit)
            .await?,
    ))
}

/// All that is stored about the user.
#[utoipa::path(get, path = "/export", responses((status = 200, body = UserExport, description = "The user")))]
async fn export(State(web): State<App>, subject: Subject) -> Result<Json<UserExport>> {
    Ok(Json(web.service.export_user(&subject.user).await?))
}

/// Erases the user. Under `/v1/me`, only a guest may.
#[utoipa::path(delete, path = "/", responses((status = 204, description = "Nothing of the user is left")))]
async fn erase(State(web): State<App>, subject: Subject) -> Result<StatusCode> {
    if subject.is_caller() && !subject.user.is_guest() {
        return Err(Problem::forbidden(
            "only a guest can erase themselves; other users are erased with the API key",
        ));
    }
    web.service.erase(&subject.user).await?;
    Ok(StatusCode::NO_CONTENT)
}
