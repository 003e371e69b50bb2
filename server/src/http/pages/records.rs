//! The history of points, and the leaderboard.

use axum::{Router, response::Response, routing::get};
use daybit_app::pages::{self, Standings};
use daybit_shared::wire::{Board, Event, UserId};
use serde::Deserialize;

use super::visitor::Visitor;
use crate::http::{App, Problem, Result, extract::Query};

const EVENTS_PER_PAGE: usize = 50;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/history", get(history))
        .route("/leaderboard", get(leaderboard))
}

/// A page of a user's events, newest first, and the cursor of the page after it.
pub(super) async fn recent_events(
    web: App,
    user: &UserId,
    before: Option<i64>,
) -> Result<(Vec<Event>, Option<i64>)> {
    // Someone who has just clicked expects to see it.
    web.service.flush_user(user).await?;
    let events = web
        .service
        .sql
        .ledger_before(user, before.unwrap_or(i64::MAX), EVENTS_PER_PAGE as i64 + 1)
        .await?;
    let older = (events.len() > EVENTS_PER_PAGE).then(|| events[EVENTS_PER_PAGE - 1].0);
    Ok((
        events
            .into_iter()
            .take(EVENTS_PER_PAGE)
            .map(|(_, event)| event)
            .collect(),
        older,
    ))
}

#[derive(Deserialize)]
struct HistoryQuery {
    before: Option<i64>,
}

async fn history(visitor: Visitor, Query(query): Query<HistoryQuery>) -> Result<Response> {
    let seen = visitor.seen().await?;
    let (events, older) = recent_events(visitor.browser.web, &visitor.user, query.before).await?;
    let html = pages::history(visitor.browser.frame(), &seen.turn, &events, older);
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
    let service = &visitor.browser.web.service;
    if !service.config.leaderboard {
        return Err(Problem::not_found());
    }
    let seen = visitor.seen().await?;
    let (entries, place) = tokio::try_join!(
        service.leaderboard(board, 100, true),
        service.place(board, &seen)
    )?;
    let html = pages::leaderboard(
        visitor.browser.frame(),
        &seen.turn,
        Standings {
            board,
            entries,
            viewer: &visitor.user,
            place,
        },
    );
    Ok(visitor.browser.show(html))
}
