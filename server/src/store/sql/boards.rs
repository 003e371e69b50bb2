//! The default track's leaderboards, which are indexes of the users' rows.
//!
//! A streak or a month's count carries the time at which it ends. So it leaves its board with no
//! write from anyone.

use daybit_shared::Timestamp;
use daybit_shared::wire::{Board, UserId};

use super::board_counts::counted_above;
use super::cell::{Number, Row, stored_as_number};
use super::{Dialect, Sql};
use crate::store::{Standing, StoreResult};

/// No reader asks for more entries.
pub(super) const LONGEST_BOARD: u32 = 1000;

/// Each is stored as its index here.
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

/// What the column `named` holds. Each has its own part of a board's index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    Unnamed = 0,
    Named = 1,
    /// With a name or without, an operator keeps them off the boards.
    Hidden = 2,
}

stored_as_number!(Naming, |naming| naming as i64, |number| match number {
    0 => Some(Naming::Unnamed),
    1 => Some(Naming::Named),
    2 => Some(Naming::Hidden),
    _ => None,
});

impl Naming {
    pub(super) fn of(standing: &Standing) -> Self {
        if standing.hidden_from_boards {
            Self::Hidden
        } else if standing.name.is_some() {
            Self::Named
        } else {
            Self::Unnamed
        }
    }
}

pub(crate) struct BoardRow {
    pub(crate) user: String,
    pub(crate) name: Option<String>,
    pub(crate) value: i64,
}

pub(super) struct Columns {
    pub(super) value: &'static str,
    /// When the value ends, on a board where it can.
    pub(super) until: Option<&'static str>,
    /// Whether the row is in the board's index.
    pub(super) indexed: &'static str,
}

impl Columns {
    pub(super) fn of(board: Board) -> Self {
        match board {
            Board::Current => Self {
                value: "streak",
                until: Some("streak_until"),
                indexed: "streak_indexed",
            },
            Board::Month => Self {
                value: "month_days",
                until: Some("month_until"),
                indexed: "month_days_indexed",
            },
            Board::Longest => Self {
                value: "longest",
                until: None,
                indexed: "longest_indexed",
            },
            Board::Points => Self {
                value: "points",
                until: None,
                indexed: "points_indexed",
            },
        }
    }
}

impl Sql {
    /// The highest values, and among equals the lowest ids.
    pub(crate) async fn top(
        &self,
        board: Board,
        naming: Naming,
        now: Timestamp,
        limit: u32,
    ) -> StoreResult<Vec<BoardRow>> {
        let Columns {
            value,
            until,
            indexed,
        } = Columns::of(board);
        // Adding 0 keeps the planner on the board's own index.
        let has_not_ended = until
            .map(|until| format!("AND {until} + 0 > $3"))
            .unwrap_or_default();
        let top_of = |condition: &str| {
            format!(
                "SELECT user_id, name, {value} AS value, 0 AS is_floor FROM users \
                 WHERE named = $1 AND {value} > 0 {has_not_ended} {condition} \
                 ORDER BY {value} DESC, user_id LIMIT $2"
            )
        };
        // In one statement, so that the floors are those which the index had.
        let index_and_floors = format!(
            "SELECT * FROM ({}) AS top \
             UNION ALL SELECT user_id, '', value, 1 FROM board_floors \
             WHERE board = {} AND named = $1 AND (until IS NULL OR until > $3) \
             ORDER BY value DESC, user_id, is_floor LIMIT $2",
            top_of(&format!("AND {indexed} = 1")),
            board.to_number()
        );
        let rows = self.read(async |db| {
            let select = db.statement(index_and_floors);
            select.bind(naming).bind(limit).bind(now).rows().await
        });
        let mut rows = rows.await?;
        if has_floor(&rows)? {
            let scan = self.read_all_users(async |db| {
                let mut select = db.statement(top_of("")).bind(naming).bind(limit);
                if until.is_some() {
                    select = select.bind(now);
                }
                select.rows().await
            });
            rows = scan.await?;
        }
        rows.iter().map(read_board_row).collect()
    }

    /// How many others with a name have more than `mine`.
    pub(crate) async fn named_above(
        &self,
        board: Board,
        user: &UserId,
        mine: i64,
        now: Timestamp,
    ) -> StoreResult<u64> {
        let Columns { value, until, .. } = Columns::of(board);
        let mut above = counted_above(board);
        // The user's row may still hold a higher value than they have now.
        let mut own_row =
            format!("FROM users WHERE user_id = $2 AND named = 1 AND {value} + 0 > $1");
        if let Some(until) = until {
            // Values that have ended are counted until the next sweep.
            let ended = ended_values(self.dialect, value, until, "$3");
            above += &format!(" - (SELECT COUNT(*) {ended} AND {value} + 0 > $1)");
            own_row += &format!(" AND {until} + 0 > $3");
        }
        above += &format!(" - (SELECT COUNT(*) {own_row})");
        self.read(async |db| {
            let mut select = db
                .statement(format!("SELECT CAST({above} AS BIGINT) AS users"))
                .bind(mine)
                .bind(user);
            if until.is_some() {
                select = select.bind(now);
            }
            select.row().await?.get("users")
        })
        .await
    }
}

/// The rows with a name whose value has ended by the parameter `now`, found by the index of their
/// ends.
pub(super) fn ended_values(dialect: Dialect, value: &str, until: &str, now: &str) -> String {
    let index = dialect.index_hint(&format!("users_by_{until}"));
    format!("FROM users {index} WHERE named = 1 AND {value} > 0 AND {until} <= {now}")
}

fn has_floor(rows: &[Row]) -> StoreResult<bool> {
    for row in rows {
        if row.get("is_floor")? {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn read_board_row(row: &Row) -> StoreResult<BoardRow> {
    let name: String = row.get("name")?;
    Ok(BoardRow {
        user: row.get("user_id")?,
        name: Some(name).filter(|name| !name.is_empty()),
        value: row.get("value")?,
    })
}
