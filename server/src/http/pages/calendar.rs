//! The month and the year, and the forms that work without scripts.

use axum::response::{IntoResponse, Response};
use axum::{Router, routing::get};
use daybit_app::pages::{self, MonthPage};
use daybit_shared::wire::{CheckIn, MakeUp, Source};
use daybit_shared::{Day, Month};
use serde::Deserialize;

use super::{browser::Browser, visitor::Visitor};
use crate::http::extract::{Form, PathDate, Query};
use crate::http::{Problem, Result, WebRef};

use crate::users::Audience;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/", get(this_month))
        .route("/calendar/{date}", get(month_or_year).post(submit))
        .route("/embed", get(embedded))
}

#[derive(Deserialize)]
struct Asking {
    /// A make-up to show the effect of, before it is sent.
    ask: Option<Day>,
}

async fn this_month(visitor: Visitor, Query(Asking { ask }): Query<Asking>) -> Result<Response> {
    show_month(visitor, None, ask, None).await
}

async fn month_or_year(
    visitor: Visitor,
    PathDate(date): PathDate<String>,
    Query(Asking { ask }): Query<Asking>,
) -> Result<Response> {
    if let Ok(january) = format!("{date}-01").parse() {
        return show_year(visitor, january).await;
    }
    let month = date.parse().map_err(|error| Problem {
        detail: format!("{error}"),
        ..Problem::not_found()
    })?;
    show_month(visitor, Some(month), ask, None).await
}

async fn show_month(
    visitor: Visitor,
    month: Option<Month>,
    asking: Option<Day>,
    problem: Option<&Problem>,
) -> Result<Response> {
    let users = &visitor.browser.web.app.users;
    let view = visitor.view().await?;
    let shown = month.unwrap_or(view.turn.today().month());
    let marks = users.marks(&view, shown).await?;
    let (moment, zone) = (
        view.moment,
        view.turn.user().account.settings.clock(&users.rules).zone,
    );
    let offset = |zone| moment.zones.offset(zone, moment.now.into());
    let other_zone = visitor
        .zone
        .filter(|browser| users.rules.user_zones && offset(browser) != offset(zone));
    let page = MonthPage {
        basis: view.client_snapshot(shown, marks),
        month,
        asking,
        problem: problem.map(|problem| problem.code.into()),
        other_zone,
    };
    let html = pages::month(visitor.browser.frame(), page);
    Ok(visitor.browser.show(html))
}

async fn show_year(visitor: Visitor, january: Month) -> Result<Response> {
    let view = visitor.view().await?;
    let history = visitor.browser.web.app.users.whole_history(&view).await?;
    let html = pages::year(
        visitor.browser.frame(),
        january,
        &history,
        view.turn.today(),
    );
    Ok(visitor.browser.show(html))
}

async fn embedded(browser: Browser) -> Response {
    let html = pages::embedded(browser.frame(), browser.web.app.users.default_today());
    super::page(browser.web, html)
}

#[derive(Deserialize)]
struct Click {
    /// A day, or `today` from a page that had to guess the visitor's zone.
    check_in: Option<String>,
    make_up: Option<Day>,
}

async fn submit(
    visitor: Visitor,
    PathDate(month): PathDate<Month>,
    Form(click): Form<Click>,
) -> Result<Response> {
    match apply(&visitor, click?).await {
        Ok(day) => Ok(visitor
            .browser
            .redirect(&format!("/calendar/{}", day.month()))),
        Err(problem) if problem.status.is_server_error() => Err(problem),
        Err(problem) => Ok((
            problem.status,
            show_month(visitor, Some(month), None, Some(&problem)).await?,
        )
            .into_response()),
    }
}

async fn apply(
    Visitor {
        browser,
        user,
        zone,
        address,
    }: &Visitor,
    click: Click,
) -> Result<Day> {
    let (web, zone, source) = (
        browser.web,
        zone.map(String::from),
        Source::try_from("calendar".to_string()).ok(),
    );
    web.require_self_check_in()?;
    web.admit_write(user, *address).await?;
    let outcome = match (click.make_up, click.check_in) {
        (Some(day), _) => {
            web.app
                .users
                .make_up(
                    user,
                    &MakeUp {
                        day,
                        zone,
                        source,
                        reason: None,
                        dry_run: None,
                    },
                    Audience::Program,
                )
                .await?
        }
        (None, Some(day)) => {
            let day = (day != "today")
                .then(|| day.parse().map_err(Problem::invalid))
                .transpose()?;
            web.app
                .users
                .check_in(user, &CheckIn { day, zone, source }, Audience::Program)
                .await?
        }
        (None, None) => {
            return Err(Problem::invalid(
                "the form has neither `check_in` nor `make_up`",
            ));
        }
    };
    Ok(outcome.day)
}
