//! The calendar's form that adds an amount to today's progress without scripts.

use axum::{Router, response::Response, routing::post};
use daybit_app::Reveal;
use daybit_app::pages::{Cause, Field, Flash, FormData, Progress};
use daybit_shared::wire::{Activity, IdempotencyKey, Source};

use super::form::{self, bad_field};
use super::{calendar::back_to_calendar, visitor::Visitor};
use crate::http::access::require_self_check_in;
use crate::http::{Problem, Result, WebRef, extract::Form};
use crate::users::Audience;

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/activities", post(submit))
}

async fn submit(mut visitor: Visitor, Form(typed): Form<FormData>) -> Result<Response> {
    let typed = typed?;
    match apply(&visitor, &typed).await {
        Ok(progress) => {
            visitor.browser.announce(Flash::Progressed(progress));
            Ok(visitor.browser.redirect_in_track("/"))
        }
        Err(problem) => back_to_calendar(visitor, "/", typed, problem),
    }
}

async fn apply(visitor: &Visitor, typed: &FormData) -> Result<Progress> {
    let rules = &visitor.browser.rules;
    require_self_check_in(rules)?;
    let amount = typed_amount(typed)?;
    // After the browser's Back, the same page may send another amount, which is no repeat.
    let pages_key: String = form::hidden(typed, "key")?;
    let key =
        IdempotencyKey::try_from(format!("{pages_key}-{amount}")).map_err(Problem::invalid)?;
    visitor.may_write().await?;

    let activity = Activity {
        amount,
        at: None,
        zone: visitor.zone.map(String::from),
        source: Source::try_from("calendar".to_string()).ok(),
    };
    let users = &visitor.web().app.users;
    let actor = visitor.actor();
    let outcome = users
        .add_activity(
            &visitor.user,
            rules,
            &activity,
            &key,
            actor,
            Audience::Program,
        )
        .await?;
    Ok(Progress {
        added: Some(amount),
        earned: outcome.new.then(|| outcome.reward.amounts()),
        reveal: Reveal::of(&outcome.reward),
    })
}

fn typed_amount(typed: &FormData) -> Result<u32> {
    let most = Activity::MOST_AMOUNT;
    let amount = typed
        .get(Field::Amount)
        .and_then(|text| text.trim().parse().ok());
    amount
        .filter(|amount| (1..=most).contains(amount))
        .ok_or_else(|| bad_field(Field::Amount, Cause::NotAnAmount { most }))
}
