//! The operator's console.

mod overview;
mod session;
mod user;

use axum::response::{IntoResponse, Response};
use axum::{Router, http::header};

use super::browser::Browser;
use crate::http::WebRef;

pub(super) fn routes() -> Router<WebRef> {
    session::routes()
        .merge(overview::routes())
        .merge(user::routes())
}

/// Not even the sites that embed the calendar may frame the console.
fn show(browser: Browser, html: String) -> Response {
    let policy = [(header::CONTENT_SECURITY_POLICY, super::policy(&[]))];
    (policy, browser.show(html)).into_response()
}
