//! Reads the leaderboards, which are indexes of the standings.
//!
//! A streak or a month's count is stored with the time at which it ends, so it leaves its board
//! without any write.

use daybit_shared::wire::{Board, UserId};
use daybit_shared::{Timestamp, TrackId};

use super::counts::counted_above;
use super::standing::Visibility;
use crate::db::{Row, Sql, stored_as_number};
use crate::support::store_error::StoreResult;

/// Each board is stored as its index in this list.
pub(super) const BOARDS: [Board; 4] = [Board::Current, Board::Longest, Board::Month, Board::Points];

stored_as_number!(
    Board,
    |board| match board {
        Board::Current => 0,
        Board::Longest => 1,
        Board::Month => 2,
        Board::Points => 3,
    },
    |number| BOARDS.get(usize::try_from(number).ok()?).copied()
);

stored_as_number!(
    Visibility,
    |visibility| visibility as i64,
    |number| match number {
        0 => Some(Visibility::Unnamed),
        1 => Some(Visibility::Named),
        2 => Some(Visibility::Hidden),
        _ => None,
    }
);

pub(crate) struct BoardRow {
    pub(crate) user: String,
    pub(crate) name: Option<String>,
    pub(crate) value: i64,
}

pub(super) struct Columns {
    pub(super) value: &'static str,
    /// When the value ends, on a board where it can.
    pub(super) until: Option<&'static str>,
}

impl Columns {
    pub(super) fn of(board: Board) -> Self {
        let (value, until) = match board {
            Board::Current => ("streak", Some("streak_until")),
            Board::Month => ("month_days", Some("month_until")),
            Board::Longest => ("longest", None),
            Board::Points => ("points", None),
        };
        Self { value, until }
    }

    /// The SQL condition that the value has not ended at the time `$3`. Adding 0 keeps the planner
    /// on the board's own index.
    fn has_not_ended(&self) -> String {
        match self.until {
            Some(until) => format!("{until} + 0 > $3"),
            None => "$3 IS NOT NULL".into(),
        }
    }
}

/// The rows with the highest values. Ties are ordered by id.
pub(crate) async fn top_rows(
    sql: &Sql,
    track: TrackId,
    board: Board,
    visibility: Visibility,
    now: Timestamp,
    limit: u32,
) -> StoreResult<Vec<BoardRow>> {
    let columns = Columns::of(board);
    let value = columns.value;
    let select = format!(
        "SELECT user_id, {value} AS value, \
         (SELECT name FROM users WHERE users.user_id = standings.user_id) AS name \
         FROM standings {} WHERE track = $1 AND named = $2 AND {value} > 0 AND {} \
         ORDER BY {value} DESC, user_id LIMIT $4",
        sql.index_hint(&format!("board_{value}")),
        columns.has_not_ended()
    );
    sql.read(async |db| {
        let select = db.statement(select).bind(&track).bind(visibility);
        let rows = select.bind(now).bind(limit).rows().await?;
        rows.iter().map(read_board_row).collect()
    })
    .await
}

/// How many other named users have a value above `mine`.
pub(crate) async fn count_named_above(
    sql: &Sql,
    track: TrackId,
    board: Board,
    user: &UserId,
    mine: i64,
    now: Timestamp,
) -> StoreResult<u64> {
    let columns = Columns::of(board);
    let value = columns.value;
    let is_above = format!("track = $2 AND named = 1 AND {value} + 0 > $1");
    let mut above = counted_above(board);
    // The user's own row may still hold a higher value than they have now.
    above += &format!(
        " - (SELECT COUNT(*) FROM standings WHERE user_id = $4 AND {is_above} AND {})",
        columns.has_not_ended()
    );
    // The counts include values that have ended since the last sweep, so those are subtracted.
    if let Some(until) = columns.until {
        above += &format!(
            " - (SELECT COUNT(*) FROM standings {} \
             WHERE {value} > 0 AND {until} <= $3 AND {is_above})",
            sql.index_hint(&format!("standings_by_{until}"))
        );
    }
    sql.read(async |db| {
        let select = db.statement(format!("SELECT CAST({above} AS BIGINT) AS users"));
        let select = select.bind(mine).bind(&track).bind(now).bind(user);
        select.row().await?.get("users")
    })
    .await
}

fn read_board_row(row: &Row) -> StoreResult<BoardRow> {
    Ok(BoardRow {
        user: row.get("user_id")?,
        name: row.get("name")?,
        value: row.get("value")?,
    })
}
