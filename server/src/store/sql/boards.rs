//! The leaderboards, which are indexes of the users' rows.
//!
//! A streak or a month's count carries the time at which it ends. So it leaves its board with no
//! write from anyone.

use daybit_shared::Timestamp;
use daybit_shared::wire::{Board, UserId};

use super::{Sql, cell::Row};
use crate::store::StoreResult;

/// The users with a name, or those without. Each has its own part of a board's index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    Named,
    Unnamed,
}

pub(crate) struct BoardRow {
    pub(crate) user: String,
    pub(crate) name: Option<String>,
    pub(crate) value: i64,
}

struct Columns {
    value: &'static str,
    /// An expression for the time until which the value holds.
    until: &'static str,
}

impl Columns {
    fn of(board: Board) -> Self {
        const FOR_EVER: &str = "9223372036854775807";
        match board {
            Board::Current => Self {
                value: "streak",
                until: "streak_until",
            },
            Board::Month => Self {
                value: "month_days",
                until: "month_until",
            },
            Board::Longest => Self {
                value: "longest",
                until: FOR_EVER,
            },
            Board::Points => Self {
                value: "points",
                until: FOR_EVER,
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
        let Columns { value, until } = Columns::of(board);
        let select = format!(
            "SELECT user_id, name, {value} AS value FROM standings \
             WHERE named = $1 AND {value} > 0 AND {until} > $2 \
             ORDER BY {value} DESC, user_id LIMIT $3"
        );
        self.read(async |db| {
            let select = db
                .statement(select)
                .bind(naming == Naming::Named)
                .bind(now)
                .bind(limit);
            select.rows().await?.iter().map(read_board_row).collect()
        })
        .await
    }

    /// How many users with a name have more than `mine`.
    pub(crate) async fn named_above(
        &self,
        board: Board,
        mine: i64,
        now: Timestamp,
    ) -> StoreResult<u64> {
        let Columns { value, until } = Columns::of(board);
        let select = format!(
            "SELECT COUNT(*) AS users FROM standings \
             WHERE named = 1 AND {value} > $1 AND {until} > $2"
        );
        self.read(async |db| {
            db.statement(select)
                .bind(mine)
                .bind(now)
                .row()
                .await?
                .get("users")
        })
        .await
    }

    /// Zeroes the ended values among the next stretch of users, so that boards need not step over
    /// them. Returns where to go on.
    pub(crate) async fn sweep_boards(
        &self,
        now: Timestamp,
        after: Option<&UserId>,
    ) -> StoreResult<Option<UserId>> {
        const STRETCH: &str = "SELECT MAX(user_id) AS last, \
            COUNT(CASE WHEN streak > 0 AND streak_until <= $1 \
                         OR month_days > 0 AND month_until <= $1 THEN 1 END) AS ended \
            FROM (SELECT * FROM standings WHERE user_id > $2 ORDER BY user_id LIMIT 5000) AS users";
        let after = after.map_or("", |user| user);
        let stretch = self
            .read(async |db| db.statement(STRETCH).bind(now).bind(after).row().await)
            .await?;
        let Some(last): Option<UserId> = stretch.get("last")? else {
            return Ok(None);
        };
        if stretch.get::<u64>("ended")? > 0 {
            self.write(async |db| {
                for Columns { value, until } in [Board::Current, Board::Month].map(Columns::of) {
                    let sweep = format!(
                        "UPDATE standings SET {value} = 0 \
                         WHERE user_id > $1 AND user_id <= $2 AND {value} > 0 AND {until} <= $3"
                    );
                    db.statement(sweep)
                        .bind(after)
                        .bind(&last)
                        .bind(now)
                        .run()
                        .await?;
                }
                Ok(())
            })
            .await?;
        }
        Ok(Some(last))
    }
}

fn read_board_row(row: &Row) -> StoreResult<BoardRow> {
    let name: String = row.get("name")?;
    Ok(BoardRow {
        user: row.get("user_id")?,
        name: Some(name).filter(|name| !name.is_empty()),
        value: row.get("value")?,
    })
}
