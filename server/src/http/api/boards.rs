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
    /// What to rank by. It is `current` if left out.
    by: Option<Board>,
    /// The most items to return. It is 100 if left out.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

/// Reads a leaderboard, with the users' ids.
///
/// Users whose value is 0 are left out, and so are hidden users. A streak leaves the board at the
/// instant that it ends, with the user's freezes taken into account.
///
/// The boards are updated in the background, and a request waits up to a second for that. They fall
/// behind during a long burst of writes, such as an import, and catch up afterwards.
/// `boards_behind` in `GET /v1/operations` says whether they are behind.
#[utoipa::path(
    get,
    path = "/v1/leaderboard",
    params(BoardQuery),
    responses(
        (status = 200, body = Leaderboard, description = "The answer is the top of the board."),
    ),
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

/// Reads a leaderboard as the user sees it, with their own place.
///
/// This board ranks only the users who have a name, and it shows nobody's id. If the configuration
/// has `leaderboard = false`, a user's token gets 404, but an API key is still answered.
#[utoipa::path(
    get,
    path = "/leaderboard",
    params(BoardQuery),
    responses(
        (
            status = 200,
            body = UserBoard,
            description = "The answer is the top of the board, and the user's place.",
        ),
    ),
)]
async fn user_board(
    State(web): State<WebRef>,
    subject: Subject,
    BesideTrack(query): BesideTrack<BoardQuery>,
) -> Result<Json<UserBoard>> {
    if subject.is_self() && !web.app.config.leaderboard {
        return Err(Problem::not_found());
    }
    let board = query.by.unwrap_or_default();
    let limit = checked_limit(query.limit)?;
    let view = web
        .app
        .users
        .view_in(&subject.user, &subject.rules, None)
        .await?;
    let standing = view.standing();
    let seen = web.app.boards.seen_by(board, limit, view.id(), &standing);
    Ok(Json(seen.await?))
}
