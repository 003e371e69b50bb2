//! Reads the leaderboards, which are indexes of the standings.
//!
//! A streak or a month's count is stored with the time at which it ends, so it leaves its board
//! without any write.

use daybit_shared::wire::UserId;
use daybit_shared::{Timestamp, TrackId};

use super::counts::{CountedBoard, counted_above};
use super::ranking::BoardRow;
use super::standing::{StandingBoard, Visibility};
use crate::db::{Row, Sql, stored_as_number};
use crate::support::store_error::StoreResult;

impl StandingBoard {
    pub(super) const ALL: [Self; 4] = [Self::Current, Self::Longest, Self::Month, Self::Points];

    pub(super) fn counted_in(self, track: TrackId) -> CountedBoard {
        let board = match self {
            Self::Current => 0,
            Self::Longest => 1,
            Self::Month => 2,
            Self::Points => 3,
        };
        CountedBoard {
            period: 0,
            track,
            board,
            is_packed: false,
        }
    }
}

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

pub(super) struct Columns {
    pub(super) value: &'static str,
    /// When the value ends, on a board where it can.
    pub(super) until: Option<&'static str>,
}

impl Columns {
    pub(super) fn of(board: StandingBoard) -> Self {
        let (value, until) = match board {
            StandingBoard::Current => ("streak", Some("streak_until")),
            StandingBoard::Month => ("month_days", Some("month_until")),
            StandingBoard::Longest => ("longest", None),
            StandingBoard::Points => ("points", None),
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
pub(super) async fn top_rows(
    sql: &Sql,
    track: TrackId,
    board: StandingBoard,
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
    board: StandingBoard,
    user: &UserId,
    mine: i64,
    now: Timestamp,
) -> StoreResult<u64> {
    let columns = Columns::of(board);
    let value = columns.value;
    let is_above = format!("track = $2 AND named = 1 AND {value} + 0 > $1");
    // The user's own row may still hold a higher value than they have now.
    let mut miscounted = format!(
        "(SELECT COUNT(*) FROM standings WHERE user_id = $4 AND {is_above} AND {})",
        columns.has_not_ended()
    );
    // The counts include values that have ended since the last sweep.
    if let Some(until) = columns.until {
        miscounted += &format!(
            " + (SELECT COUNT(*) FROM standings {} \
             WHERE {value} > 0 AND {until} <= $3 AND {is_above})",
            sql.index_hint(&format!("standings_by_{until}"))
        );
    }
    sql.read(async |db| {
        let counted = counted_above(db, board.counted_in(track), mine).await?;
        let select = db.statement(format!("SELECT {miscounted} AS users"));
        let select = select.bind(mine).bind(&track).bind(now).bind(user);
        Ok(counted.saturating_sub(select.row().await?.get("users")?))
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
