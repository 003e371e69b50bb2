//! The page that declares and deletes days off.

use axum::Router;
use axum::response::Response;
use axum::routing::{get, post};
use daybit_app::console::{self, DaysOffPage, DaysOffStage, Fault, FieldFault, ListedDaysOff};
use daybit_app::pages::{Flash, FormData};
use daybit_shared::DaysOffId;
use daybit_shared::wire::NewDaysOff;
use serde::Deserialize;

use super::draft::{ConsoleForm, DraftQuery, FormDraft};
use super::reader::Reader;
use super::{session::Console, show};
use crate::http::extract::{Form, Query};
use crate::http::{Problem, Result, WebRef};
use crate::rules::Origin;
use crate::rules::limits::{MOST_DAYS_OFF_AHEAD, MOST_DAYS_OFF_AT_ONCE, MOST_DAYS_OFF_BACK};
use crate::support::error::Error;

const PATH: &str = "/admin/days-off";

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route(PATH, get(open).post(submit))
        .route("/admin/days-off/delete", post(delete))
}

async fn open(
    Console { mut browser, .. }: Console,
    Query(query): Query<DraftQuery>,
) -> Result<Response> {
    let web = browser.web;
    let app = &web.app;
    let draft = query.load(&mut browser).await?;
    let stage = match &draft {
        Some(draft) if draft.wants_preview => preview(web, &draft.form).await?,
        _ => DaysOffStage::Editing,
    };
    let book = app.rules.refresh().await?;
    let listed = book.days_off().iter().map(|days_off| ListedDaysOff {
        days_off,
        has_begun: app.rules.has_begun_somewhere(days_off),
    });
    let page = DaysOffPage {
        typed: draft.map(|draft| draft.form).unwrap_or_default(),
        stage,
        declared: listed.collect(),
        operations: app.monitor.operations().await?,
    };
    let html = console::days_off(browser.frame(), &page);
    Ok(show(browser, html))
}

async fn preview(web: WebRef, typed: &FormData) -> Result<DaysOffStage> {
    let request = match request_in(web, typed) {
        Ok(request) => request,
        Err(faults) => return Ok(DaysOffStage::AtFault(faults)),
    };
    match web.app.outage_forecast.of(&request).await {
        Ok(effect) => Ok(DaysOffStage::Previewed {
            effect,
            scope: scope_of(&request),
        }),
        Err(error @ Error::Store(_)) => Err(error.into()),
        Err(error) => Ok(DaysOffStage::Invalid(error.to_string())),
    }
}

/// Declares the days off only if the same dates and track have just been previewed. Otherwise it
/// leads to a preview, which also says why they cannot be declared.
async fn submit(
    ConsoleForm(Console { mut browser, key }, mut typed): ConsoleForm,
) -> Result<Response> {
    let web = browser.web;
    if let Ok(request) = request_in(web, &typed)
        && typed.remove("previewed") == Some(scope_of(&request))
    {
        match web
            .app
            .rules
            .declare(&request, Origin::Console.used_by(key.actor()))
            .await
        {
            Ok(_) => {
                browser.announce(Flash::DaysOffDeclared);
                return Ok(browser.redirect(PATH));
            }
            Err(error @ Error::Store(_)) => return Err(error.into()),
            Err(_) => {}
        }
    }
    let path = FormDraft::of(typed, &mut browser).keep(web, PATH).await?;
    Ok(browser.redirect(&path))
}

fn scope_of(request: &NewDaysOff) -> String {
    let track = request.track.as_deref().unwrap_or_default();
    format!("{} {} {track}", request.from, request.to)
}

fn request_in(web: WebRef, typed: &FormData) -> std::result::Result<NewDaysOff, Vec<FieldFault>> {
    let reader = Reader::new(typed);
    let form = reader.top();
    let today = web.app.context.default_today();
    let from = form.require("from").day("from").unwrap_or(today);
    let to = form.require("to").day("to").unwrap_or(from);
    let reason = form
        .require("reason")
        .line("reason", 200)
        .unwrap_or_default();

    let earliest = today.plus(-MOST_DAYS_OFF_BACK);
    let latest = from
        .max(earliest)
        .plus(i64::from(MOST_DAYS_OFF_AT_ONCE) - 1)
        .min(today.plus(MOST_DAYS_OFF_AHEAD));
    if from < earliest {
        form.blame("from", Fault::TooEarly { earliest });
    }
    if to < from && form.is_filled("from") {
        form.blame("to", Fault::BeforeFirstDay);
    } else if to > latest {
        form.blame("to", Fault::TooLate { latest });
    }
    reader.finish(NewDaysOff {
        from,
        to,
        track: form.text("track").map(String::from),
        reason: reason
            .to_string()
            .try_into()
            .expect("it is one line that fits"),
    })
}

#[derive(Deserialize)]
struct Deletion {
    id: DaysOffId,
}

async fn delete(
    Console { mut browser, key }: Console,
    Form(form): Form<Deletion>,
) -> Result<Response> {
    let rules = &browser.web.app.rules;
    let author = Origin::Console.used_by(key.actor());
    let flash = match rules.delete_days_off(form?.id, author).await {
        // After a second click the days off are already gone, which counts as success.
        Ok(()) | Err(Error::UnknownDaysOff(_)) => Flash::DaysOffDeleted,
        Err(error @ Error::DaysOffBegun(_)) => Flash::Failed(Problem::from(error).page_error()),
        Err(error) => return Err(error.into()),
    };
    browser.announce(flash);
    Ok(browser.redirect(PATH))
}
