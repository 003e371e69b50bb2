//! The page with a draw's prizes and odds.

use axum::response::Response;
use axum::{Router, routing::get};
use daybit_app::pages;
use daybit_shared::StockDispenser;

use super::visitor::Visitor;
use crate::http::{Problem, Result, WebRef, extract::PathId};

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/draws/{id}", get(odds))
}

async fn odds(visitor: Visitor, PathId(id): PathId) -> Result<Response> {
    let view = visitor.view().await?;
    let today = view.engine().today();
    let book = &visitor.browser.book;
    let visible = visitor.visibility.catalog(book);
    let id = id.parse().map_err(|_| Problem::not_found())?;
    let draw = visible.draws.get(&id).ok_or_else(Problem::not_found)?;

    let stock = visitor.stock().await?;
    let dispenser = StockDispenser::preview(&book.catalog, &stock, visitor.user.is_guest());
    let html = pages::odds(
        visitor.browser.frame_for(&view),
        dispenser,
        &id,
        draw,
        today,
    );
    Ok(visitor.browser.show(html))
}
