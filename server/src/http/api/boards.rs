//! The leaderboards.

use axum::extract::State;
use daybit_shared::wire::{Board, Leaderboard, Period, UserBoard};
use daybit_shared::{Day, GroupId};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::checked_limit;
use crate::boards::BoardRequest;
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
    /// What to rank by. If it is left out, that is `days` in a period, and otherwise `current`.
    by: Option<Board>,
    /// The most items to return. It is 100 if left out.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// Asks for the board of one day, week or month. `by=order` needs `day`.
    period: Option<Period>,
    /// Any day of that period. It is today in the default zone if left out.
    date: Option<Day>,
    /// Ranks only the members of this group, of which there may be up to 10,000.
    #[param(value_type = Option<String>)]
    group: Option<GroupId>,
}

impl From<BoardQuery> for BoardRequest {
    fn from(query: BoardQuery) -> Self {
        Self {
            by: query.by,
            period: query.period,
            date: query.date,
            group: query.group,
        }
    }
}

/// Reads a leaderboard, with the users' ids.
///
/// Users whose value is 0 are left out, and so are hidden users. A streak leaves the board at the
/// instant that it ends, with the user's freezes taken into account.
///
/// In a period, each write counts on the user's own date that it is for. Past periods can be read for
/// `stats.days`.
///
/// The boards are updated in the background, and a request waits up to a second for that. They fall
/// behind during a long burst of writes, such as an import, and catch up afterwards.
/// An answer from a board that is behind has `behind`.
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
    let limit = checked_limit(query.limit)?;
    Ok(Json(
        web.app.boards.top(&rules, &query.into(), limit).await?,
    ))
}

/// Reads a leaderboard as the user sees it, with their own place.
///
/// This board shows nobody's id. It ranks only the users who have a name, or else all members of
/// `group`. A user's token can name only a group that the user is in and can see. If the
/// configuration has `leaderboard = false`, a user's token gets 404, but an API key is still
/// answered.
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
    let limit = checked_limit(query.limit)?;
    if let Some(group) = query.group.as_ref().filter(|_| subject.is_self()) {
        web.app.groups.seen_by(group, &subject.user).await?;
    }
    let view = web
        .app
        .users
        .view_in(&subject.user, &subject.rules, None)
        .await?;
    let standing = view.standing();
    let request = query.into();
    let seen = web
        .app
        .boards
        .seen_by(&subject.rules, &request, limit, view.id(), &standing);
    Ok(Json(seen.await?))
}
