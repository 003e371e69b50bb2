//! Undoes a write, once the operator has seen what that would take back and return.

use axum::response::Response;
use axum::{Router, routing::get};
use daybit_app::console::{self, UndoEffect, UndoPage};
use daybit_app::pages::{Cause, DatedEvent, EventList, Flash, FormData, FormName};
use daybit_shared::wire::UserId;
use daybit_shared::{Amounts, Change, Event, Refusal};
use serde::Deserialize;

use super::tools::reason;
use super::user::{id_query, id_query_with, user_path};
use super::{session::Console, show};
use crate::http::extract::{Form, Query};
use crate::http::pages::{browser::Browser, fingerprint, form};
use crate::http::{Problem, Result, WebRef};
use crate::ledger::RequestMetadata;
use crate::support::actor::Actor;
use crate::support::error::Error;
use crate::users::{Mode, UndoRequest, UndoTarget, Undone, Users};

const PATH: &str = "/admin/user/undo";

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route(PATH, get(open).post(submit))
}

/// Names a write.
#[derive(Deserialize)]
struct Write {
    /// The user.
    id: UserId,
    event: String,
}

impl Write {
    fn query(&self) -> String {
        id_query_with(&self.id, "event", &self.event)
    }

    fn request(&self, force: bool, metadata: RequestMetadata, mode: Mode) -> UndoRequest {
        UndoRequest {
            target: UndoTarget::Event(self.event.clone()),
            force,
            metadata,
            mode,
        }
    }
}

struct Preview {
    undone: Undone,
    needs_force: bool,
}

impl Preview {
    async fn of(users: &Users, write: &Write, actor: Actor) -> Result<Self> {
        let dry_run = |force| {
            let request = write.request(force, RequestMetadata::by(actor), Mode::DryRun);
            users.undo(&write.id, request)
        };
        let mut result = dry_run(false).await;
        let needs_force = matches!(result, Err(Error::Refused(Refusal::NotEnoughToUndo)));
        if needs_force {
            result = dry_run(true).await;
        }
        match result {
            Ok(undone) if undone.changes.is_empty() => {
                Err(Problem::invalid("it is undone already").because(Cause::AlreadyUndone))
            }
            Ok(undone) => Ok(Self {
                undone,
                needs_force,
            }),
            Err(Error::UnknownWrite) => Err(Problem::not_found().because(Cause::UnknownWrite)),
            Err(error) => Err(error.into()),
        }
    }
}

async fn open(Console { browser, key }: Console, Query(write): Query<Write>) -> Result<Response> {
    let app = &browser.web.app;
    let preview = match Preview::of(&app.users, &write, key.actor()).await {
        Ok(preview) => preview,
        Err(problem) => return Ok(leave(browser, &write, Flash::Failed(problem.page_error()))),
    };
    let Undone { view, changes } = &preview.undone;
    let rules = browser.book.rules_or_defaults(view.engine().rules().track);
    let before = app.users.view_in(&write.id, &rules, None).await?;
    let days_before = app.users.history_to_show(&before).await?;
    let ids = preview.undone.event_ids().collect();
    let writes = app.ledger.events_with_ids(&write.id, &ids).await?;
    let dated = |event: &Event| DatedEvent {
        written_on: before.day_at(event.at),
        event: event.clone(),
    };
    let page = UndoPage {
        user: &write.id,
        writes: EventList {
            events: writes.iter().rev().map(dated).collect(),
            newer: None,
            older: None,
        },
        effect: UndoEffect {
            writes: &writes,
            changes,
            before: before.engine(),
            days_before: &days_before,
            after: view.engine(),
        },
        needs_force: preview.needs_force,
        fingerprint: fingerprint::of_undo(&preview.undone),
        user_query: id_query(&write.id),
        query: write.query(),
    };
    let html = console::undo(browser.frame(), &page);
    Ok(show(browser, html))
}

async fn submit(
    Console { mut browser, key }: Console,
    Query(write): Query<Write>,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let typed = typed?;
    match undo(&browser.web.app.users, &write, &typed, key.actor()).await {
        Ok(change) => Ok(leave(browser, &write, Flash::Undone(change))),
        Err(problem) => {
            browser.refuse(FormName::Undo, typed, &problem);
            Ok(browser.redirect_in_track(&format!("{PATH}{}", write.query())))
        }
    }
}

/// Returns the change to the user's balances.
async fn undo(users: &Users, write: &Write, typed: &FormData, actor: Actor) -> Result<Amounts> {
    let metadata = RequestMetadata::by(actor).with_required_reason(&reason(typed)?)?;
    let preview = Preview::of(users, write, actor).await?;
    let current = fingerprint::of_undo(&preview.undone);
    fingerprint::require(typed, &current, Cause::UndoChanged)?;
    if preview.needs_force {
        form::require_tick(typed)?;
    }
    let request = write.request(preview.needs_force, metadata, Mode::Store);
    let undone = users.undo(&write.id, request).await?;
    Ok(Change::net(&undone.changes))
}

/// Goes back to the user's page, which shows the message.
fn leave(mut browser: Browser, write: &Write, flash: Flash) -> Response {
    browser.announce(flash);
    browser.redirect_in_track(&user_path(&write.id))
}
