//! The operator's console under `/admin`, with a file for each page. Handlers take a `Console`,
//! which requires an API key or a session that one has opened.

mod adjustment;
mod board;
mod correction;
mod days_off;
mod draft;
mod editor;
mod finances;
mod groups;
mod import;
mod invitation;
mod merge;
mod overview;
mod reader;
mod search;
mod session;
mod sign_in_link;
mod stock;
mod tools;
mod undo;
mod user;
mod webhooks;

use axum::response::{IntoResponse, Response};
use axum::{Router, http::header};
use daybit_app::{console, pages::Preferences};

use super::browser::Browser;
use crate::http::{Problem, WebRef};

pub(super) fn routes() -> Router<WebRef> {
    session::routes()
        .merge(overview::routes())
        .merge(board::routes())
        .merge(days_off::routes())
        .merge(editor::routes())
        .merge(finances::routes())
        .merge(groups::routes())
        .merge(import::routes())
        .merge(invitation::routes())
        .merge(merge::routes())
        .merge(search::routes())
        .merge(sign_in_link::routes())
        .merge(stock::routes())
        .merge(undo::routes())
        .merge(user::routes())
        .merge(tools::routes())
        .merge(webhooks::routes())
}

pub(in crate::http) fn problem_page(
    web: WebRef,
    preferences: Preferences,
    problem: &Problem,
) -> Response {
    let book = web.app.context.book();
    let frame = super::bare_frame(web, &book, preferences);
    let html = console::problem(frame, &problem.page_error(), &problem.detail);
    unframeable(super::page(web, html))
}

pub(super) fn show(browser: Browser, html: String) -> Response {
    unframeable(browser.show(html))
}

fn download_csv(file_name: &str, csv: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{file_name}\"");
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_string()),
        (header::CONTENT_DISPOSITION, disposition),
    ];
    (headers, csv).into_response()
}

/// Not even the sites that embed the calendar may frame the console.
fn unframeable(page: Response) -> Response {
    let policy = [(header::CONTENT_SECURITY_POLICY, super::policy(&[]))];
    (policy, page).into_response()
}

/// Finishes the work even if the browser leaves, which would otherwise stop it halfway.
async fn uninterrupted<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> T {
    match tokio::spawn(work).await {
        Ok(result) => result,
        Err(failure) => std::panic::resume_unwind(failure.into_panic()),
    }
}
