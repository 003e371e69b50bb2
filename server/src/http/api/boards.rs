//! The leaderboards.

use axum::extract::State;
use daybit_shared::wire::{Board, Leaderboard, UserBoard};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::checked_limit;
use crate::http::access::{Operator, Subject};
use crate::http::json::Json;
use crate::http::{
    Problem, Result, WebRef,
    extract::{BesideTrack, Track},
};

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(leaderboard))
}

pub(super) fn routes_under_a_user() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(user_board))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct BoardQuery {
    /// `current` if left out.
    by: Option<Board>,
    /// 100 if left out.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

/// The users with the highest values. Those with 0 are left out.
#[utoipa::path(
    get,
    path = "/v1/leaderboard",
    params(BoardQuery),
    responses((status = 200, body = Leaderboard, description = "The entries")),
)]
async fn leaderboard(
    State(web): State<WebRef>,
    _: Operator,
    Track(rules): Track,
    BesideTrack(query): BesideTrack<BoardQuery>,
) -> Result<Json<Leaderboard>> {
    let board = query.by.unwrap_or_default();
    let limit = checked_limit(query.limit)?;
    let entries = web.app.boards.top(rules.track, board, limit).await?;
    Ok(Json(Leaderboard { entries }))
}

/// The users with a name and the highest values, and this user's place among them.
#[utoipa::path(
    get,
    path = "/leaderboard",
    params(BoardQuery),
    responses((status = 200, body = UserBoard, description = "The entries, and the place")),
)]
async fn user_board(
    State(web): State<WebRef>,
    subject: Subject,
    BesideTrack(query): BesideTrack<BoardQuery>,
) -> Result<Json<UserBoard>> {
    if subject.is_caller() && !web.app.config.leaderboard {
        return Err(Problem::not_found());
    }
    let board = query.by.unwrap_or_default();
    let limit = checked_limit(query.limit)?;
    let view = web
        .app
        .users
        .view_in(&subject.user, &subject.rules, None)
        .await?;
    Ok(Json(web.app.boards.seen_by(board, limit, &view).await?))
}
