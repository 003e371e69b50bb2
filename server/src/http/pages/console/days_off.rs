//! The page that declares and deletes days off.

use axum::response::{IntoResponse, Response};
use axum::{Router, http::StatusCode, routing::get, routing::post};
use daybit_app::console::{self, DaysOffPage, DaysOffStage, ListedDaysOff};
use daybit_app::pages::{Flash, FormData};
use daybit_shared::{DaysOffId, wire::NewDaysOff};
use serde::Deserialize;

use super::{session::Console, show};
use crate::http::pages::browser::Browser;
use crate::http::{Result, WebRef, extract::Form};
use crate::rules::Origin;
use crate::support::actor::Actor;
use crate::support::error::Error;

const PATH: &str = "/admin/days-off";

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route(PATH, get(open).post(submit))
        .route("/admin/days-off/delete", post(delete))
}

async fn open(Console { browser, .. }: Console) -> Result<Response> {
    render(browser, FormData::default(), DaysOffStage::Editing).await
}

/// Declares the days off only if the same dates and track have just been previewed. Otherwise it
/// shows a preview.
async fn submit(
    Console { mut browser, key }: Console,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let typed = typed?;
    let stage = match apply(browser.web, &typed, key.actor()).await {
        Ok(Some(previewed)) => previewed,
        Ok(None) => {
            browser.announce(Flash::DaysOffDeclared);
            return Ok(browser.redirect(PATH));
        }
        Err(error @ Error::Store(_)) => return Err(error.into()),
        Err(error) => DaysOffStage::Invalid(error.to_string()),
    };
    render(browser, typed, stage).await
}

/// Returns the preview, or `None` if the days off were declared.
async fn apply(
    web: WebRef,
    typed: &FormData,
    actor: Actor,
) -> crate::support::error::Result<Option<DaysOffStage>> {
    let request = request_in(typed)?;
    let track = request.track.as_deref().unwrap_or_default();
    let scope = format!("{} {} {track}", request.from, request.to);
    if typed.named("previewed") == Some(&scope) {
        let author = Origin::Console.used_by(actor);
        web.app.rules.declare(&request, author).await?;
        return Ok(None);
    }
    let effect = web.app.outage_forecast.of(&request).await?;
    Ok(Some(DaysOffStage::Previewed { effect, scope }))
}

fn request_in(typed: &FormData) -> crate::support::error::Result<NewDaysOff> {
    let text = |name| typed.named(name).unwrap_or_default().trim().to_string();
    let invalid =
        |name, error: &dyn ToString| Error::Invalid(format!("{name}: {}", error.to_string()));
    Ok(NewDaysOff {
        from: text("from")
            .parse()
            .map_err(|error| invalid("from", &error))?,
        to: text("to").parse().map_err(|error| invalid("to", &error))?,
        track: Some(text("track")).filter(|track| !track.is_empty()),
        reason: text("reason")
            .try_into()
            .map_err(|error| invalid("reason", &error))?,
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
    match rules.delete_days_off(form?.id, author).await {
        // After a second click the days off are already gone, which counts as success.
        Ok(()) | Err(Error::UnknownDaysOff(_)) => {
            browser.announce(Flash::DaysOffDeleted);
            Ok(browser.redirect(PATH))
        }
        Err(error @ Error::DaysOffBegun(_)) => {
            let stage = DaysOffStage::Invalid(error.to_string());
            render(browser, FormData::default(), stage).await
        }
        Err(error) => Err(error.into()),
    }
}

async fn render(browser: Browser, typed: FormData, stage: DaysOffStage) -> Result<Response> {
    let app = &browser.web.app;
    let status = match stage {
        DaysOffStage::Invalid(_) => StatusCode::BAD_REQUEST,
        DaysOffStage::Editing | DaysOffStage::Previewed { .. } => StatusCode::OK,
    };
    let book = app.rules.refresh().await?;
    let listed = book.days_off().iter().map(|days_off| ListedDaysOff {
        days_off,
        has_begun: app.rules.has_begun_somewhere(days_off),
    });
    let page = DaysOffPage {
        typed,
        stage,
        declared: listed.collect(),
        operations: app.monitor.operations().await?,
    };
    let html = console::days_off(browser.frame(), &page);
    Ok((status, show(browser, html)).into_response())
}
