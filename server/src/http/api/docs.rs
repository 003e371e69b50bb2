//! The routes at which the API describes itself. They need no credentials.
//!
//! Each answer is made on first use, so that it does not lengthen the start of a server.

use std::sync::OnceLock;

use axum::extract::State;
use axum::http::header;
use axum::response::{Html, IntoResponse};
use axum::{Router, routing::get};

use super::document_under;
use super::reference::{Reference, page};
use crate::http::{WebRef, assets};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/openapi.json", get(document))
        .route("/docs", get(reference))
}

async fn document(State(web): State<WebRef>) -> impl IntoResponse {
    static JSON: OnceLock<String> = OnceLock::new();
    let json = JSON.get_or_init(|| document_under(web.url.base()).to_string());
    ([(header::CONTENT_TYPE, "application/json")], json.as_str())
}

async fn reference(State(web): State<WebRef>) -> impl IntoResponse {
    static PAGE: OnceLock<String> = OnceLock::new();
    let html = PAGE.get_or_init(|| {
        let base = web.url.base();
        let reference = Reference::of(&document_under(base));
        page::html(&reference, &assets::docs_style(base), &web.site.assets.icon)
    });
    let policy = [(header::CONTENT_SECURITY_POLICY, web.page_policy.clone())];
    (policy, Html(html.as_str()))
}
