//! The month and year pages, and the check-in form that works without scripts.

use axum::response::{IntoResponse, Response};
use axum::{Router, extract::State, http::request::Parts, routing::get};
use daybit_app::pages::{self, Frame, MonthPage};
use daybit_shared::wire::{CheckIn, MakeUp, Source};
use daybit_shared::{Day, Month, Price, TrackId};
use serde::Deserialize;

use super::{browser::Browser, visitor::Visitor};
use crate::http::access::{require_no_goal, require_self_check_in};
use crate::http::extract::{Form, PathDate, Query};
use crate::http::{Problem, Result, WebRef};
use crate::users::{Audience, UserView};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/", get(this_month))
        .route("/calendar/{date}", get(month_or_year).post(submit))
        .route("/embed", get(embedded))
}

#[derive(Deserialize)]
struct Asking {
    /// The day of a make-up to preview and confirm before it is sent.
    ask: Option<Day>,
}

/// What to show on a month's page.
#[derive(Default)]
struct MonthRequest<'p> {
    /// `None` shows the current month.
    month: Option<Month>,
    asking: Option<Day>,
    problem: Option<&'p Problem>,
}

async fn this_month(visitor: Visitor, Query(Asking { ask }): Query<Asking>) -> Result<Response> {
    let request = MonthRequest {
        asking: ask,
        ..MonthRequest::default()
    };
    show_month(visitor, request).await
}

async fn month_or_year(
    visitor: Visitor,
    PathDate(date): PathDate<String>,
    Query(Asking { ask }): Query<Asking>,
) -> Result<Response> {
    if let Ok(january) = format!("{date}-01").parse() {
        return show_year(visitor, january).await;
    }
    let month = date.parse::<Month>().map_err(|error| Problem {
        detail: error.to_string(),
        ..Problem::not_found()
    })?;
    let request = MonthRequest {
        month: Some(month),
        asking: ask,
        problem: None,
    };
    show_month(visitor, request).await
}

async fn show_month(visitor: Visitor, request: MonthRequest<'_>) -> Result<Response> {
    let view = visitor.view().await?;
    let shown = request.month.unwrap_or(view.engine().today().month());
    let marks = visitor.web().app.users.marks(&view, shown).await?;
    let running = running_views(&visitor).await?;
    let page = MonthPage {
        running: running.iter().map(|view| view.engine()).collect(),
        snapshot: visitor.web().app.users.client_snapshot(&view, shown, marks),
        month: request.month,
        asking: request.asking,
        problem: request.problem.map(|problem| problem.code.into()),
        other_zone: zone_to_offer(&visitor, &view),
    };
    let html = pages::month(visitor.browser.frame_for(&view), page);
    Ok(visitor.browser.show(html))
}

/// Returns the views for the track switcher. With only one track there is nothing to switch
/// between, so this skips the read.
async fn running_views(visitor: &Visitor) -> Result<Vec<UserView>> {
    let users = &visitor.web().app.users;
    if visitor.browser.tracks().len() == 1 {
        return Ok(Vec::new());
    }
    Ok(users.running_views(&visitor.user, visitor.zone).await?)
}

/// Returns the browser's zone, if the user may move to it and its UTC offset now differs from that
/// of their own zone.
fn zone_to_offer(visitor: &Visitor, view: &UserView) -> Option<&'static str> {
    let rules = visitor.web().app.context.default_rules();
    if !rules.user_zones {
        return None;
    }
    let browser_zone = visitor.zone?;
    let own_zone = view.engine().user().account.settings.clock(&rules).zone;
    let offset = |zone| view.moment.zones.offset(zone, view.moment.now.into());
    (offset(browser_zone) != offset(own_zone)).then_some(browser_zone)
}

async fn show_year(visitor: Visitor, january: Month) -> Result<Response> {
    let view = visitor.view().await?;
    let history = visitor.web().app.users.history_to_show(&view).await?;
    let today = view.engine().today();
    let html = pages::year(visitor.browser.frame_for(&view), january, &history, today);
    Ok(visitor.browser.show(html))
}

#[derive(Deserialize)]
struct EmbedQuery {
    #[serde(default)]
    track: TrackId,
}

/// An unknown track is not an error here. The calendar's first API call fails on it, and can tell
/// the host page.
async fn embedded(
    State(web): State<WebRef>,
    Query(query): Query<EmbedQuery>,
    parts: Parts,
) -> Response {
    let browser = Browser::in_default_track(web, &parts);
    let frame = Frame {
        track: query.track,
        ..browser.frame()
    };
    super::page(web, pages::embedded(frame, web.app.context.default_today()))
}

#[derive(Deserialize)]
struct Click {
    /// A day, or `today` from a page that had to guess the visitor's zone.
    check_in: Option<String>,
    make_up: Option<Day>,
    price_points: Option<u32>,
    price_cards: Option<u32>,
}

impl Click {
    /// Returns the price that the make-up's confirmation showed.
    fn price(&self) -> Option<Price> {
        Some(Price {
            points: self.price_points?,
            cards: self.price_cards?,
        })
    }
}

/// What the page showed when it was clicked.
#[derive(Deserialize)]
struct Shown {
    #[serde(rename = "shown")]
    today: Option<Day>,
}

async fn submit(
    visitor: Visitor,
    PathDate(month): PathDate<Month>,
    Query(shown): Query<Shown>,
    Form(click): Form<Click>,
) -> Result<Response> {
    match apply(&visitor, click?, shown).await {
        Ok(day) => {
            let path = format!("/calendar/{}", day.month());
            Ok(visitor.browser.redirect_in_track(&path))
        }
        Err(problem) => show_refusal(visitor, Some(month), problem).await,
    }
}

/// Shows `month`, or else the current month, with the reason why its form was refused.
pub(super) async fn show_refusal(
    visitor: Visitor,
    month: Option<Month>,
    problem: Problem,
) -> Result<Response> {
    if problem.status.is_server_error() {
        return Err(problem);
    }
    let request = MonthRequest {
        month,
        asking: None,
        problem: Some(&problem),
    };
    let page = show_month(visitor, request).await?;
    Ok((problem.status, page).into_response())
}

/// Returns the day that is now checked.
async fn apply(visitor: &Visitor, click: Click, shown: Shown) -> Result<Day> {
    let rules = &visitor.browser.rules;
    require_self_check_in(rules)?;
    visitor.may_write().await?;
    let users = &visitor.web().app.users;
    let user = &visitor.user;
    let zone = visitor.zone.map(String::from);
    let source = Source::try_from("calendar".to_string()).ok();
    let outcome = if let Some(day) = click.make_up {
        let request = MakeUp {
            day,
            zone,
            source,
            reason: None,
            price: click.price(),
            dry_run: None,
        };
        users
            .make_up(user, rules, &request, visitor.actor(), Audience::Program)
            .await?
    } else if let Some(day) = click.check_in {
        require_no_goal(rules)?;
        let day = match day.as_str() {
            "today" => day_meant(visitor, shown.today),
            date => Some(date.parse().map_err(Problem::invalid)?),
        };
        let request = CheckIn {
            day,
            at: None,
            zone,
            source,
        };
        users
            .check_in(user, rules, &request, visitor.actor(), Audience::Program)
            .await?
    } else {
        return Err(Problem::invalid(
            "the form has neither `check_in` nor `make_up`",
        ));
    };
    Ok(outcome.day)
}

/// Returns the day that the page showed as today. Returns `None`, which means the user's own today,
/// if the page is fresh and the browser has reported its zone since.
fn day_meant(visitor: &Visitor, shown: Option<Day>) -> Option<Day> {
    let is_fresh = shown == Some(visitor.web().app.context.default_today());
    if is_fresh && visitor.zone.is_some() {
        return None;
    }
    shown
}
