//! The month and year pages, and the check-in form that works without scripts.

use axum::response::Response;
use axum::{Router, extract::State, http::request::Parts, routing::get};
use daybit_app::Reveal;
use daybit_app::pages::{self, Flash, FormData, FormName, Frame, MonthPage, YearPage};
use daybit_shared::wire::{CheckIn, MakeUp, Outcome, Source};
use daybit_shared::{Day, DayRange, Month, Price, TrackId};
use serde::Deserialize;

use super::{browser::Browser, visitor::Visitor};
use super::{form, preferences};
use crate::http::access::{require_no_goal, require_self_check_in, require_self_make_up};
use crate::http::extract::{Form, PathDate, Query};
use crate::http::{Problem, Result, WebRef};
use crate::users::{Audience, UserView};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/", get(this_month))
        .route("/calendar/{date}", get(month_or_year).post(submit))
        .route("/tracks", get(track_list))
        .route("/embed", get(embedded))
}

#[derive(Deserialize)]
struct Asking {
    /// The day of a make-up to preview and confirm before it is sent.
    ask: Option<Day>,
}

async fn this_month(visitor: Visitor, Query(Asking { ask }): Query<Asking>) -> Result<Response> {
    let view = visitor.view().await?;
    let rules = view.engine().rules();
    let today = view.engine().today();
    if rules.track.is_default() && rules.has_ended_by(today) {
        let mut tracks = visitor.browser.tracks().iter();
        if let Some(running) = tracks.find(|rules| rules.runs_on(today)) {
            let path = running.track.added_to("/");
            return Ok(visitor.browser.redirect(&path));
        }
    }
    show_month(visitor, view, None, ask).await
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
    let view = visitor.view().await?;
    show_month(visitor, view, Some(month), ask).await
}

/// With no `month`, it shows today's, or the nearest in which the track runs.
async fn show_month(
    visitor: Visitor,
    view: UserView,
    month: Option<Month>,
    asking: Option<Day>,
) -> Result<Response> {
    let engine = view.engine();
    let shown = month.unwrap_or(engine.rules().nearest_month(engine.today()));
    let users = &visitor.web().app.users;
    let marks = users.marks(&view, shown).await?;
    let takes_amounts = engine.rules().goal.is_some() && engine.rules().self_check_in;
    let running = running_views(&visitor).await?;
    let page = MonthPage {
        running: running.iter().map(|view| view.engine()).collect(),
        snapshot: users.client_snapshot(&view, shown, marks).await?,
        amount_key: takes_amounts.then(|| form::fresh_key("amount")),
        month,
        asking,
        other_zone: zone_to_offer(&visitor, &view),
    };
    let html = pages::month(visitor.browser.frame_for(&view), page);
    Ok(visitor.browser.show(html))
}

/// Returns the views for the track switcher. With only one track there is nothing to switch
/// between, so this skips the read.
async fn running_views(visitor: &Visitor) -> Result<Vec<UserView>> {
    if visitor.browser.tracks().len() == 1 {
        return Ok(Vec::new());
    }
    visitor.running_views().await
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
    let users = &visitor.web().app.users;
    let history = users.history_to_show(&view).await?;
    let year = DayRange::year_of(january.first_day());
    let has_days = year.from <= view.engine().today() && history.is_open(year.to.month());
    // The days can come from Redis alone, and are worth showing while SQL is down.
    let summary = if has_days {
        users.summary(&view, year).await.ok()
    } else {
        None
    };
    let page = YearPage {
        january,
        history,
        summary,
    };
    let html = pages::year(visitor.browser.frame_for(&view), view.engine(), &page);
    Ok(visitor.browser.show(html))
}

async fn track_list(visitor: Visitor) -> Result<Response> {
    let view = visitor.view().await?;
    let html = pages::track_list(visitor.browser.frame_for(&view), view.engine().today());
    Ok(visitor.browser.show(html))
}

#[derive(Deserialize)]
struct EmbedQuery {
    track: Option<String>,
}

/// An unknown track is not an error here, because only a page that loads can tell its host what is
/// wrong.
async fn embedded(
    State(web): State<WebRef>,
    Query(query): Query<EmbedQuery>,
    parts: Parts,
) -> Response {
    let browser = Browser::in_default_track(web, &parts);
    let frame = Frame {
        preferences: preferences::without_cookie(&parts.headers, &parts.uri),
        ..browser.frame()
    };
    let html = match query
        .track
        .map_or(Ok(TrackId::DEFAULT), |track| track.parse())
    {
        Ok(track) => pages::embedded(Frame { track, ..frame }, web.app.context.default_today()),
        Err(_) => pages::embedded_problem(frame, "unknown_track"),
    };
    super::page(web, html)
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
    mut visitor: Visitor,
    PathDate(month): PathDate<Month>,
    Query(shown): Query<Shown>,
    Form(click): Form<Click>,
) -> Result<Response> {
    match apply(&visitor, click?, shown).await {
        Ok(outcome) => {
            let reveal = Reveal::of(&outcome.reward);
            if !reveal.is_empty() {
                visitor.browser.announce(Flash::Revealed(reveal));
            }
            let path = format!("/calendar/{}", outcome.day.month());
            Ok(visitor.browser.redirect_in_track(&path))
        }
        Err(problem) => back_to_calendar(
            visitor,
            &format!("/calendar/{month}"),
            FormData::default(),
            problem,
        ),
    }
}

/// Leads to the calendar at `path`, which then says why its form was refused.
pub(super) fn back_to_calendar(
    mut visitor: Visitor,
    path: &str,
    typed: FormData,
    problem: Problem,
) -> Result<Response> {
    if problem.status.is_server_error() {
        return Err(problem);
    }
    visitor.browser.refuse(FormName::Calendar, typed, &problem);
    Ok(visitor.browser.redirect_in_track(path))
}

async fn apply(visitor: &Visitor, click: Click, shown: Shown) -> Result<Outcome> {
    let rules = &visitor.browser.rules;
    match click.make_up {
        Some(_) => require_self_make_up(rules)?,
        None => require_self_check_in(rules)?,
    }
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
    Ok(outcome)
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
