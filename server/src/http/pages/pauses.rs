//! The calendar's form that sets and ends pauses without scripts.

use axum::{Router, response::Response, routing::post};
use daybit_app::pages::FormData;
use daybit_shared::{Day, DayRange, PausedBy, Refusal};

use super::{calendar::back_to_calendar, visitor::Visitor};
use crate::http::{Problem, Result, WebRef, extract::Form};
use crate::support::error::Error;

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/pauses", post(submit))
}

async fn submit(visitor: Visitor, Form(typed): Form<FormData>) -> Result<Response> {
    let mut typed = typed?;
    // A button that copies a pause from another track has its own dates.
    if let Some((from, to)) = typed
        .remove("days")
        .as_deref()
        .and_then(|days| days.split_once(".."))
    {
        typed.set("from", from);
        typed.set("to", to);
    }
    match apply(&visitor, &typed).await {
        Ok(()) => Ok(visitor.browser.redirect_in_track("/")),
        Err(problem) => back_to_calendar(visitor, "/", typed, problem),
    }
}

async fn apply(visitor: &Visitor, typed: &FormData) -> Result<()> {
    visitor.may_write().await?;
    let users = &visitor.web().app.users;
    let rules = &visitor.browser.rules;
    let day = |name| typed.named(name)?.parse::<Day>().ok();
    if let Some(from) = day("end") {
        return match users
            .end_pause(&visitor.user, rules, from, visitor.actor())
            .await
        {
            // After a second click the pause is already gone, which counts as success.
            Ok(_) | Err(Error::Refused(Refusal::UnknownPause { .. })) => Ok(()),
            Err(error) => Err(error.into()),
        };
    }
    let Some((from, to)) = day("from").zip(day("to")) else {
        return Err(Problem {
            code: "pause_needs_dates",
            ..Problem::invalid("the form lacks a date")
        });
    };
    let days = DayRange { from, to };
    let paused = users.pause(
        &visitor.user,
        rules,
        days,
        PausedBy::User,
        visitor.zone,
        visitor.actor(),
    );
    paused.await?;
    Ok(())
}
