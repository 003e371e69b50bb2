//! Imports a file from the console. `/admin/import` has the form that uploads one, and with `?id=`
//! it shows how far that upload has come.

mod file;
mod stage;

use axum::Router;
use axum::response::Response;
use axum::routing::{get, post};
use daybit_app::console::{self, ImportStartPage};
use daybit_app::pages::{Cause, Flash, FormData};
use daybit_shared::wire::ImportId;
use serde::Deserialize;

use super::{session::Console, show, uninterrupted};
use crate::http::extract::{FileForm, Form, Query};
use crate::http::pages::browser::Browser;
use crate::http::pages::form::require_tick;
use crate::http::pages::zone_choices;
use crate::http::{Problem, Result, WebRef};
use crate::imports::{Upload, UploadChoices};
use crate::users::{known_zone, new_import_id};

const PATH: &str = "/admin/import";
const LONGEST_FILE_NAME: usize = 100;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route(PATH, get(open))
        .route("/admin/import/upload", post(upload))
        .route("/admin/import/answer", post(file::answer))
        .route("/admin/import/back", post(file::go_back))
        .route("/admin/import/discard", post(file::discard))
        .route("/admin/import/confirm", post(file::confirm))
        .route("/admin/import/undo", post(undo))
}

#[derive(Deserialize)]
struct PageQuery {
    /// An upload to show.
    id: Option<ImportId>,
    /// What the form that takes an import back holds at first.
    last: Option<ImportId>,
}

/// Builds a query such as `?id=imp_12`.
fn query(name: &str, id: &ImportId) -> String {
    let fields = serde_urlencoded::to_string([(name, &**id)]);
    format!("?{}", fields.expect("they are plain text"))
}

/// Leads to the first page, where the import can be taken back.
fn redirect_to_start(mut browser: Browser, id: &ImportId, flash: Flash) -> Response {
    browser.announce(flash);
    browser.redirect(&format!("{PATH}{}", query("last", id)))
}

fn not_found(cause: Cause) -> Flash {
    Flash::Failed(Problem::not_found().because(cause).page_error())
}

async fn open(console: Console, Query(page): Query<PageQuery>) -> Result<Response> {
    if let Some(id) = page.id {
        return file::open(console, &id).await;
    }
    let browser = console.browser;
    let context = &browser.web.app.context;
    let has_zones = context.default_rules().user_zones;
    let zones = has_zones.then(|| zone_choices(context.snapshot().moment));
    let page = ImportStartPage {
        zones: zones.unwrap_or_default(),
        last_id: page.last.as_deref().unwrap_or_default().into(),
    };
    let html = console::import_start(browser.frame(), &page);
    Ok(show(browser, html))
}

async fn upload(Console { browser, .. }: Console, form: FileForm) -> Result<Response> {
    let zone = form.fields.named("zone").filter(|zone| !zone.is_empty());
    let upload = Upload {
        id: new_import_id(),
        choices: UploadChoices {
            file_name: form.file_name.chars().take(LONGEST_FILE_NAME).collect(),
            track: browser.book.named(form.fields.named("track"))?.track,
            zone: known_zone(zone)?.map(String::from),
            answers: Vec::new(),
        },
        content: form.content,
    };
    browser.web.app.uploads.keep(&upload).await?;
    Ok(file::show_again(browser, &upload.id))
}

async fn undo(Console { browser, key }: Console, Form(form): Form<FormData>) -> Result<Response> {
    let form = form?;
    require_tick(&form)?;
    let typed = form.named("import").unwrap_or_default().trim();
    let id = ImportId::try_from(typed.to_owned()).map_err(Problem::invalid)?;
    let undoer = &browser.web.app.import_undoer;
    let undoing = {
        let id = id.clone();
        async move { undoer.undo_whole(&id, key.actor()).await }
    };
    let report = uninterrupted(undoing).await?;
    let flash = match report.added {
        0 => not_found(Cause::UnknownImport),
        _ => Flash::ImportUndone {
            removed: report.removed,
            left: report.left(),
        },
    };
    Ok(redirect_to_start(browser, &id, flash))
}
