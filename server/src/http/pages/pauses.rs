//! The calendar's form that sets and ends pauses without scripts.

use axum::{Router, response::Response, routing::post};
use daybit_shared::{Day, DayRange, PausedBy};
use serde::Deserialize;

use super::{calendar::show_refusal, visitor::Visitor};
use crate::http::{Problem, Result, WebRef, extract::Form};

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/pauses", post(submit))
}

/// The browser sends the dates whichever button was pressed, so they may be blank.
#[derive(Deserialize)]
struct PauseForm {
    #[serde(default)]
    from: String,
    #[serde(default)]
    to: String,
    /// The first day of the pause to end.
    end: Option<Day>,
}

async fn submit(visitor: Visitor, Form(form): Form<PauseForm>) -> Result<Response> {
    match apply(&visitor, form?).await {
        Ok(()) => Ok(visitor.browser.redirect_in_track("/")),
        Err(problem) => show_refusal(visitor, None, problem).await,
    }
}

async fn apply(visitor: &Visitor, form: PauseForm) -> Result<()> {
    visitor.may_write().await?;
    let users = &visitor.web().app.users;
    let rules = &visitor.browser.rules;
    if let Some(from) = form.end {
        users
            .end_pause(&visitor.user, rules, from, visitor.actor())
            .await?;
        return Ok(());
    }
    let days = DayRange {
        from: form.from.parse().map_err(Problem::invalid)?,
        to: form.to.parse().map_err(Problem::invalid)?,
    };
    if days.to < days.from {
        return Err(Problem {
            code: "pause_backwards",
            ..Problem::invalid("`to` is before `from`")
        });
    }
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
