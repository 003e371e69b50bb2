//! The editors of the tracks, of the catalog and of its draws.

mod catalog_form;
mod draw_form;
mod edited;
mod givers;
mod goal_fields;
mod item_rows;
mod offer_rows;
mod prize_reader;
mod repair_fields;
mod rows;
mod simple_fields;
mod track_form;

use axum::response::Response;
use axum::{Router, routing::get};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_app::console::{self, Comparison, EditorPage, Fault, FieldFault, Stage};
use daybit_app::pages::{Flash, FormData};
use daybit_shared::{Day, DrawId, TrackId};
use ring::digest::{SHA256, digest};
use serde::Deserialize;

use self::edited::{Edited, TheCatalog};
use super::draft::{ConsoleForm, DraftQuery, FormDraft};
use super::{session::Console, show};
use crate::app::App;
use crate::http::extract::Query;
use crate::http::{Result, WebRef};
use crate::rules::{Edit, Keys, Origin, Rulebook};
use crate::support::actor::Actor;
use crate::support::error::Error;

pub(super) fn routes() -> Router<WebRef> {
    let open_track = async |console, Query(Chosen::<TrackId> { id }), Query(draft)| {
        open(console, id, draft).await
    };
    let submit_track = async |Query(Chosen::<TrackId> { id }), form| submit(form, id).await;
    let open_catalog = async |console, Query(draft)| open(console, TheCatalog, draft).await;
    let submit_catalog = async |form| submit(form, TheCatalog).await;
    let open_draw = async |console, Query(Chosen::<DrawId> { id }), Query(draft)| {
        open(console, &id, draft).await
    };
    let submit_draw = async |Query(Chosen::<DrawId> { id }), form| submit(form, &id).await;
    Router::new()
        .route("/admin/rules", get(list))
        .route("/admin/rules/track", get(open_track).post(submit_track))
        .route("/admin/rules/draw", get(open_draw).post(submit_draw))
        .route(
            "/admin/rules/catalog",
            get(open_catalog).post(submit_catalog),
        )
}

#[derive(Deserialize)]
struct Chosen<Id> {
    id: Id,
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

async fn open<E: Edited>(
    Console { mut browser, key }: Console,
    edited: E,
    query: DraftQuery,
) -> Result<Response> {
    let app = &browser.web.app;
    let book = &app.rules.refresh().await?;
    let saved = edited.saved(app, book)?;
    let mut page = EditorPage {
        form: E::fields_of(&saved),
        version: saved_version(book, edited),
        saved,
        stock: app.shop.stock().await?,
        stage: Stage::Opened,
    };
    if let Some(mut draft) = query.load(&mut browser).await? {
        if draft.form.remove("end_now").is_some() {
            end_now(&mut draft.form, app.context.default_today());
        }
        page.version = version_in(&draft.form);
        page.form = draft.form;
        page.stage = Stage::Editing;
        if draft.wants_preview {
            page.stage = preview(app, book, edited, &mut page, key.actor()).await?;
        }
    }
    let html = edited.render(app, browser.frame(), &page);
    Ok(show(browser, html))
}

/// If the form can be saved, this also puts its rows in order, without those that were blank or
/// removed.
async fn preview<E: Edited>(
    app: &App,
    book: &Rulebook,
    edited: E,
    page: &mut EditorPage<E::Value>,
    actor: Actor,
) -> Result<Stage<E::Value>> {
    let mut edit = match edit_of(app, book, edited, &page.form, actor) {
        Ok(edit) => edit,
        Err(faults) => return Ok(Stage::AtFault(faults)),
    };
    let version = saved_version(book, edited);
    edit.after = Some(version);
    match app.rule_editor.check(book, &edit).await {
        Ok(()) => {}
        Err(Error::Invalid(reason)) => return Ok(Stage::Invalid(reason)),
        Err(Error::WeeksAreFixed(_)) => {
            let fault = FieldFault {
                name: "days_per_week".into(),
                fault: Fault::WeeksAreFixed,
            };
            return Ok(Stage::AtFault(vec![fault]));
        }
        Err(other) => return Err(other.into()),
    }
    let value = edited.parse(app, book, &edit.keys)?;
    let is_overtaken = page.version != version;
    page.version = version;
    page.form = E::fields_of(&value);
    Ok(Stage::Previewed(Comparison {
        edited: value,
        saved_form: E::fields_of(&page.saved),
        digest: digest_of(&edit.keys),
        is_overtaken,
    }))
}

/// Saves the form only if it is exactly what was just previewed. Otherwise it leads to the draft.
async fn submit<E: Edited>(
    ConsoleForm(Console { mut browser, key }, mut form): ConsoleForm,
    edited: E,
) -> Result<Response> {
    let web = browser.web;
    if let Some(digest) = form.remove("previewed") {
        if save(&web.app, edited, &form, &digest, key.actor()).await? {
            browser.announce(Flash::RulesSaved);
            return Ok(browser.redirect("/admin/rules"));
        }
        browser.announce(Flash::RulesNotSaved);
    }

    let mut draft = FormDraft::of(form, &mut browser);
    let mut fragment = String::new();
    if let Some(table) = draft.form.remove("add") {
        rows::add_row(&mut draft.form, &table);
        draft.wants_preview = false;
        fragment = format!("#{table}");
    }
    let path = draft.keep(web, &edited.path()).await?;
    Ok(browser.redirect(&(path + &fragment)))
}

/// Returns whether the form's keys are now the saved ones. If not, its preview says why.
async fn save(
    app: &App,
    edited: impl Edited,
    form: &FormData,
    previewed: &str,
    actor: Actor,
) -> Result<bool> {
    let book = app.rules.refresh().await?;
    let edit = edit_of(app, &book, edited, form, actor).ok();
    let Some(edit) = edit.filter(|edit| digest_of(&edit.keys) == previewed) else {
        return Ok(false);
    };
    match app.rule_editor.save(&edit).await {
        Ok(_) => Ok(true),
        // After a double click, the version that came in between is this same edit.
        Err(Error::RulesChanged { .. }) => {
            let book = app.rules.refresh().await?;
            Ok(book
                .current(edit.subject)
                .is_some_and(|current| current.keys == edit.keys))
        }
        Err(Error::Invalid(_) | Error::WeeksAreFixed(_)) => Ok(false),
        Err(other) => Err(other.into()),
    }
}

/// Sets the last day to yesterday, or to the day before the first if the track has yet to start.
fn end_now(form: &mut FormData, today: Day) {
    let starts = form.named("starts").and_then(|day| day.parse().ok());
    form.set("ends", today.max(starts.unwrap_or(today)).plus(-1));
}

fn edit_of(
    app: &App,
    book: &Rulebook,
    edited: impl Edited,
    form: &FormData,
    actor: Actor,
) -> std::result::Result<Edit, Vec<FieldFault>> {
    let no_keys = Keys::new();
    let current = book
        .current(edited.subject())
        .map_or(&no_keys, |current| &current.keys);
    Ok(Edit {
        subject: edited.subject(),
        keys: edited.keys_of(app, book, form, current)?,
        by: Origin::Console.used_by(actor),
        after: Some(version_in(form)),
    })
}

fn saved_version(book: &Rulebook, edited: impl Edited) -> u32 {
    let current = book.current(edited.subject());
    current.map_or(0, |current| current.version)
}

/// A form without one conflicts with any version that is saved.
fn version_in(form: &FormData) -> u32 {
    form.named("version")
        .and_then(|version| version.parse().ok())
        .unwrap_or(0)
}

fn digest_of(keys: &Keys) -> String {
    let json = serde_json::to_vec(keys).expect("it is plain JSON");
    URL_SAFE_NO_PAD.encode(digest(&SHA256, &json))
}
