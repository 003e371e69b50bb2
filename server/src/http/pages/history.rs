//! The history page.

use axum::{Router, response::Response, routing::get};
use daybit_app::pages;

use super::events::{self, Paging};
use super::visitor::Visitor;
use crate::http::{Result, WebRef, extract::Query};

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/history", get(history))
}

async fn history(visitor: Visitor, Query(paging): Query<Paging>) -> Result<Response> {
    let view = visitor.view().await?;
    let events = events::list(visitor.web(), &view, visitor.zone, &paging).await?;
    let html = pages::history(visitor.browser.frame_for(&view), view.engine(), &events);
    Ok(visitor.browser.show(html))
}
