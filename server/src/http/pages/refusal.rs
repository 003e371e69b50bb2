//! The page for a form that was refused before its handler could lead back to it, as when a sign-in
//! has ended.
//!
//! A page that answers a POST stays in the browser's history, and a reload sends the form again,
//! perhaps with success. So the refusal is a redirect, whose query says what went wrong.

use axum::Router;
use axum::extract::State;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use daybit_app::pages::{self, PageError};
use serde::Deserialize;

use super::browser::Browser;
use super::{console, flash};
use crate::http::extract::Query;
use crate::http::{Problem, Result, WebRef};

const PATH: &str = "/refused";
const CONSOLE_PATH: &str = "/admin/refused";

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route(PATH, get(show))
        .route(CONSOLE_PATH, get(show))
}

pub(in crate::http) fn redirect(web: WebRef, problem: &Problem) -> Response {
    redirect_to(web, PATH, problem)
}

pub(in crate::http) fn redirect_in_console(web: WebRef, problem: &Problem) -> Response {
    redirect_to(web, CONSOLE_PATH, problem)
}

fn redirect_to(web: WebRef, path: &str, problem: &Problem) -> Response {
    let why = flash::encode(&problem.page_error().without_free_text());
    Redirect::to(&web.url.within_site(&format!("{path}?why={why}"))).into_response()
}

#[derive(Deserialize)]
struct Why {
    why: String,
}

async fn show(
    State(web): State<WebRef>,
    Query(Why { why }): Query<Why>,
    parts: Parts,
) -> Result<Response> {
    let page_error = flash::decode::<PageError>(&why).ok_or_else(Problem::not_found)?;
    let page_error = page_error.without_free_text();
    let browser = Browser::in_default_track(web, &parts);
    if parts.uri.path() == CONSOLE_PATH {
        let html = daybit_app::console::problem(browser.frame(), &page_error, "");
        return Ok(console::show(browser, html));
    }
    let html = pages::problem(browser.frame(), &page_error);
    Ok(browser.show(html))
}
