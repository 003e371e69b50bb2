//! The history page and the leaderboard page.

use axum::{Router, response::Response, routing::get};
use daybit_app::pages;
use daybit_shared::wire::Board;
use serde::Deserialize;

use super::events::{self, Paging};
use super::visitor::Visitor;
use crate::boards::BoardRequest;
use crate::http::{Problem, Result, WebRef, extract::Query};

const LEADERBOARD_ROWS: u32 = 100;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/history", get(history))
        .route("/leaderboard", get(leaderboard))
}

async fn history(visitor: Visitor, Query(paging): Query<Paging>) -> Result<Response> {
    let view = visitor.view().await?;
    let events = events::list(visitor.web(), &view, visitor.zone, &paging).await?;
    let html = pages::history(visitor.browser.frame_for(&view), view.engine(), &events);
    Ok(visitor.browser.show(html))
}

#[derive(Deserialize)]
struct BoardQuery {
    #[serde(default)]
    by: Board,
}

async fn leaderboard(
    visitor: Visitor,
    Query(BoardQuery { by: board }): Query<BoardQuery>,
) -> Result<Response> {
    let app = &visitor.web().app;
    if !app.config.leaderboard {
        return Err(Problem::not_found());
    }
    let view = visitor.view().await?;
    let has_ended = view.engine().rules().has_ended_by(view.engine().today());
    let board = if has_ended { Board::Longest } else { board };
    let request = BoardRequest {
        by: Some(board),
        ..BoardRequest::default()
    };
    let rules = &visitor.browser.rules;
    let ranks = app
        .boards
        .seen_by(
            rules,
            &request,
            LEADERBOARD_ROWS,
            view.id(),
            &view.standing(),
        )
        .await?;
    let frame = visitor.browser.frame_for(&view);
    let html = pages::leaderboard(frame, view.engine(), board, &ranks);
    Ok(visitor.browser.show(html))
}
