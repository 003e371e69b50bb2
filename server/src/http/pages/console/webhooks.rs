//! The page that lists undelivered webhook events, and the buttons that send them.

use axum::routing::{get, post};
use axum::{Router, response::Response};
use daybit_app::console::{self, FailedList, WebhooksPage};
use daybit_app::pages::Flash;
use daybit_shared::wire::{DiscardDeliveries, EndpointChoice, MoveDeliveries, Resend, TestResult};
use serde::Deserialize;

use super::{session::Console, show};
use crate::db::Position;
use crate::http::extract::{Form, Query};
use crate::http::pages::browser::Browser;
use crate::http::{Result, WebRef};
use crate::ledger::Page;
use crate::webhooks::FailureState;

const EVENTS_PER_LIST: u32 = 50;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/webhooks", get(page).post(test))
        .route("/admin/resend", post(resend))
        .route("/admin/send-now", post(send_now))
        .route("/admin/move-events", post(move_events))
        .route("/admin/discard-events", post(discard_events))
}

#[derive(Default, Deserialize)]
struct Cursors {
    failing_after: Option<String>,
    set_aside_after: Option<String>,
}

async fn page(
    Console { browser, .. }: Console,
    Query(cursors): Query<Cursors>,
) -> Result<Response> {
    show_page(browser, &cursors, Vec::new()).await
}

/// Responds with the page itself and not a redirect, because a flash cookie cannot hold a
/// receiver's error text.
async fn test(
    Console { browser, .. }: Console,
    Form(form): Form<EndpointChoice>,
) -> Result<Response> {
    let tested = browser.web.app.webhooks.test(&form?).await?;
    show_page(browser, &Cursors::default(), tested).await
}

async fn show_page(
    browser: Browser,
    cursors: &Cursors,
    tested: Vec<TestResult>,
) -> Result<Response> {
    let web = browser.web;
    let page = WebhooksPage {
        endpoints: web.app.webhooks.states().await?,
        tested,
        failing: list(web, FailureState::StillTried, cursors).await?,
        set_aside: list(web, FailureState::SetAside, cursors).await?,
    };
    let html = console::webhooks(browser.frame(), &page);
    Ok(show(browser, html))
}

async fn list(web: WebRef, state: FailureState, cursors: &Cursors) -> Result<FailedList> {
    let (parameter, cursor) = match state {
        FailureState::StillTried => ("failing_after", &cursors.failing_after),
        FailureState::SetAside => ("set_aside_after", &cursors.set_aside_after),
    };
    let after = cursor.as_deref().and_then(Position::parse);
    let page = Page {
        after: after.unwrap_or(Position::START),
        limit: EVENTS_PER_LIST,
    };
    let failed = web.app.webhooks.failed(state, page).await?;
    let is_full = failed.deliveries.len() >= EVENTS_PER_LIST as usize;
    Ok(FailedList {
        deliveries: failed.deliveries,
        next_query: is_full.then(|| format!("?{parameter}={}", failed.next)),
    })
}

async fn resend(
    Console { mut browser, .. }: Console,
    Form(form): Form<Resend>,
) -> Result<Response> {
    let request = Resend {
        endpoint: form?.endpoint,
        event: None,
    };
    browser.web.app.webhooks.resend(&request).await?;
    browser.announce(Flash::WebhooksResent);
    Ok(browser.redirect("/admin/webhooks"))
}

async fn send_now(
    Console { mut browser, .. }: Console,
    Form(form): Form<EndpointChoice>,
) -> Result<Response> {
    browser.web.app.webhooks.send_now(&form?).await?;
    browser.announce(Flash::WebhooksHurried);
    Ok(browser.redirect("/admin/webhooks"))
}

async fn move_events(
    Console { mut browser, .. }: Console,
    Form(form): Form<MoveDeliveries>,
) -> Result<Response> {
    browser.web.app.webhooks.move_events(&form?).await?;
    browser.announce(Flash::WebhooksHurried);
    Ok(browser.redirect("/admin/webhooks"))
}

async fn discard_events(
    Console { mut browser, .. }: Console,
    Form(form): Form<DiscardDeliveries>,
) -> Result<Response> {
    browser
        .web
        .app
        .webhooks
        .discard_events(&form?.endpoint)
        .await?;
    browser.announce(Flash::WebhooksDiscarded);
    Ok(browser.redirect("/admin/webhooks"))
}
