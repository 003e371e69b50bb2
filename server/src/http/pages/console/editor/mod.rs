//! The editors of the tracks and of the catalog.

mod catalog_form;
mod rows;
mod simple_fields;
mod track_form;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::get};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_app::console::{self, Difference, EditorPage, Stage};
use daybit_app::pages::{Flash, FormData};
use daybit_shared::TrackId;
use ring::digest::{SHA256, digest};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{session::Console, show};
use crate::http::extract::{Form, Query};
use crate::http::pages::browser::Browser;
use crate::http::{Problem, Result, WebRef};
use crate::rules::{Edit, KeyChange, Keys, Origin, RuleStore, Rulebook, Subject, changes};
use crate::support::error::Error;

pub(super) fn routes() -> Router<WebRef> {
    let open_track = async |Console { browser, .. }, Query(Chosen { id })| {
        open(browser, Edited::Track(id)).await
    };
    let submit_track = async |console, Query(Chosen { id }), Form(form)| {
        submit(console, Edited::Track(id), form?).await
    };
    let open_catalog = async |Console { browser, .. }| open(browser, Edited::Catalog).await;
    let submit_catalog = async |console, Form(form)| submit(console, Edited::Catalog, form?).await;
    Router::new()
        .route("/admin/rules", get(list))
        .route("/admin/rules/track", get(open_track).post(submit_track))
        .route(
            "/admin/rules/catalog",
            get(open_catalog).post(submit_catalog),
        )
}

/// What has an editor.
#[derive(Clone, Copy)]
enum Edited {
    Catalog,
    Track(TrackId),
}

impl Edited {
    fn subject(self) -> Subject {
        match self {
            Self::Catalog => Subject::Catalog,
            Self::Track(track) => Subject::Track(track),
        }
    }
}

#[derive(Deserialize)]
struct Chosen {
    id: TrackId,
}

async fn list(Console { browser, .. }: Console) -> Result<Response> {
    let app = &browser.web.app;
    let book = &app.rules.refresh().await?;
    let older = app.rules.older_in_file();
    let html = console::rules_list(
        browser.frame(),
        &book.tracks,
        &older,
        app.context.default_today(),
    );
    Ok(show(browser, html))
}

async fn open(browser: Browser, edited: Edited) -> Result<Response> {
    let store = &browser.web.app.rules;
    let book = &store.refresh().await?;
    let page = EditorPage {
        form: current_fields(store, book, edited)?,
        version: book
            .current(edited.subject())
            .map_or(0, |current| current.version),
        stage: Stage::Editing,
    };
    Ok(render(browser, edited, &page))
}

/// Saves the form only if it is exactly what was just previewed. Otherwise it shows a preview.
async fn submit(console: Console, edited: Edited, mut form: FormData) -> Result<Response> {
    let Console { mut browser, key } = console;
    let store = &browser.web.app.rules;
    let book = &store.refresh().await?;
    let version = form
        .named("version")
        .and_then(|version| version.parse().ok());
    let version = version.ok_or_else(|| Problem::invalid("the form lacks `version`"))?;
    let checked = keys_of(book, edited, &form).and_then(|keys| {
        let edit = Edit {
            subject: edited.subject(),
            keys,
            by: Origin::Console.used_by(key.actor()),
            after: Some(version),
        };
        store.check(book, &edit).map(|()| edit)
    });
    let stage = match checked {
        Ok(edit) if form.named("previewed") == Some(&digest_of(&edit.keys)) => {
            match browser.web.app.rule_editor.save(&edit).await {
                Ok(_) => {
                    browser.announce(Flash::RulesSaved);
                    return Ok(browser.redirect("/admin/rules"));
                }
                Err(error) => refusal(error)?,
            }
        }
        Ok(edit) => {
            form = normalized_fields(store, edited, &edit.keys)?;
            preview(store, book, edited, &edit.keys)?
        }
        Err(error) => refusal(error)?,
    };
    let status = match stage {
        Stage::Editing | Stage::Previewed { .. } => StatusCode::OK,
        Stage::Invalid(_) => StatusCode::BAD_REQUEST,
        Stage::Conflict => StatusCode::CONFLICT,
    };
    let page = EditorPage {
        form,
        version,
        stage,
    };
    Ok((status, render(browser, edited, &page)).into_response())
}

fn preview(store: &RuleStore, book: &Rulebook, edited: Edited, keys: &Keys) -> Result<Stage> {
    // Both sides come from the form, so that a mere difference of spelling does not show.
    let current = match book.current(edited.subject()) {
        Some(_) => keys_of(book, edited, &current_fields(store, book, edited)?)?,
        None => Keys::new(),
    };
    let text = |value: Value| match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    };
    let mut differences = Vec::new();
    for change in changes(&current, keys).into_iter().filter(is_worth_showing) {
        differences.push(Difference {
            key: change.key,
            from: text(change.from),
            to: text(change.to),
        });
    }
    Ok(Stage::Previewed {
        changes: differences,
        digest: digest_of(keys),
    })
}

/// Hides a change to or from an empty table, because its entries are listed anyway. An item is the
/// exception, since it may be just an empty table.
fn is_worth_showing(change: &KeyChange) -> bool {
    let is_empty = |value: &Value| *value == json!({}) || *value == json!([]);
    change.key.starts_with("items.") || !(is_empty(&change.from) || is_empty(&change.to))
}

/// What the page says of an error, with the form still filled in.
fn refusal(error: Error) -> Result<Stage> {
    match error {
        Error::RulesChanged { .. } => Ok(Stage::Conflict),
        Error::Invalid(reason) => Ok(Stage::Invalid(reason)),
        other => Err(other.into()),
    }
}

fn render(browser: Browser, edited: Edited, page: &EditorPage) -> Response {
    let app = &browser.web.app;
    let html = match edited {
        Edited::Catalog => console::catalog_editor(browser.frame(), page),
        Edited::Track(track) => {
            let keys = keys_of(&app.rules.book(), edited, &page.form);
            let rules = keys.and_then(|keys| app.rules.preview(track, &keys)).ok();
            console::track_editor(
                browser.frame(),
                page,
                track,
                rules.as_ref(),
                app.context.default_today(),
            )
        }
    };
    show(browser, html)
}

/// A track that does not exist yet has the fields of one with no keys.
fn current_fields(store: &RuleStore, book: &Rulebook, edited: Edited) -> Result<FormData> {
    Ok(match edited {
        Edited::Catalog => catalog_form::fields_of(&book.catalog),
        Edited::Track(track) => match book.track(track) {
            Some(rules) => track_form::fields_of(rules),
            None => track_form::fields_of(&store.parse_track(track, &Keys::new())?),
        },
    })
}

/// The form with its rows in order, and without those that were blank or removed.
fn normalized_fields(store: &RuleStore, edited: Edited, keys: &Keys) -> Result<FormData> {
    Ok(match edited {
        Edited::Catalog => catalog_form::fields_of(&store.parse_catalog(keys)?),
        Edited::Track(track) => track_form::fields_of(&store.parse_track(track, keys)?),
    })
}

fn keys_of(book: &Rulebook, edited: Edited, form: &FormData) -> std::result::Result<Keys, Error> {
    let no_keys = Keys::new();
    let current = book
        .current(edited.subject())
        .map_or(&no_keys, |current| &current.keys);
    let keys = match edited {
        Edited::Catalog => catalog_form::keys_of(form, current),
        Edited::Track(track) => {
            let inherited = book.default_track().self_check_in;
            let inherits = !track.is_default() && !current.contains_key("self_check_in");
            track_form::keys_of(form, current).map(|mut keys| {
                // The track goes on following `default` unless the operator has changed the box.
                if inherits && keys["self_check_in"] == inherited {
                    keys.remove("self_check_in");
                }
                keys
            })
        }
    };
    keys.map_err(|error| Error::Invalid(format!("{error:#}")))
}

fn digest_of(keys: &Keys) -> String {
    let json = serde_json::to_vec(keys).expect("it is plain JSON");
    URL_SAFE_NO_PAD.encode(digest(&SHA256, &json))
}
