//! Reads the board of a period.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use daybit_shared::wire::{Ranking, UserId};

use super::block::BlockId;
use super::rows::{Blocks, best_blocks};
use super::score::{PeriodBoard, Score};
use crate::boards::Among;
use crate::boards::counts::counted_above;
use crate::boards::ranking::BoardRow;
use crate::db::{Db, UserNumber};
use crate::records::{NamedUser, load_names, load_names_by_number};
use crate::support::store_error::StoreResult;

/// The rows with the best values, in no order. If a tie reaches past the limit, the users who were
/// stored first get in.
pub(in crate::boards) async fn top_of_period(
    db: &mut Db<'_>,
    board: PeriodBoard,
    among: Among,
    limit: u32,
) -> StoreResult<Vec<BoardRow>> {
    let ids = best_blocks(db, board, among, limit).await?;
    let blocks = Blocks::load(db, &ids).await?;
    let merit = |score: &Score| score.merit_among(among, board.measure);
    let mut best = Vec::from_iter(blocks.scores().filter(|(_, score)| merit(score) > 0));
    best.sort_by_cached_key(|(user, score)| (Reverse(merit(score)), *user));
    best.truncate(limit as usize);

    let scores = HashMap::<_, _>::from_iter(best);
    let users = load_names_by_number(db, scores.keys().copied().collect()).await?;
    let row = |user: NamedUser| {
        Some(BoardRow {
            user: user.id.to_string(),
            name: user.name,
            value: scores[&user.number].value(board.measure)?,
        })
    };
    Ok(users.into_iter().filter_map(row).collect())
}

/// The user's place among those with a name. `None` if they are not on the board.
pub(in crate::boards) async fn place_in_period(
    db: &mut Db<'_>,
    board: PeriodBoard,
    user: &UserId,
) -> StoreResult<Option<Ranking>> {
    let Some(user) = load_names(db, &[user]).await?.pop() else {
        return Ok(None);
    };
    let score = scores_of(db, board, &[user.number]).await?[0];
    let Some(value) = score.value(board.measure) else {
        return Ok(None);
    };
    let above = counted_above(db, board.counted(), score.merit(board.measure)).await?;
    Ok(Some(Ranking {
        rank: above + 1,
        value,
    }))
}

/// Each user's value, or `None` if they are not on the board.
pub(in crate::boards) async fn values_of(
    db: &mut Db<'_>,
    board: PeriodBoard,
    users: &[UserNumber],
) -> StoreResult<Vec<Option<i64>>> {
    let scores = scores_of(db, board, users).await?.into_iter();
    Ok(scores.map(|score| score.value(board.measure)).collect())
}

async fn scores_of(
    db: &mut Db<'_>,
    board: PeriodBoard,
    users: &[UserNumber],
) -> StoreResult<Vec<Score>> {
    let id_of = |user: &UserNumber| BlockId::of(*user, board.period, board.track);
    let blocks = Blocks::load(db, &BTreeSet::from_iter(users.iter().map(id_of))).await?;
    let scores = users.iter().map(|user| blocks.get(id_of(user), *user));
    Ok(scores.collect())
}
