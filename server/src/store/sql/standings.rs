//! One row per user: the leaderboards, and the list that archive, export and verify walk.
//!
//! A streak or a month's count carries the time at which it ends. So it leaves its board with no write from anyone.

use daybit_shared::{Month, wire::Board};
use sqlx::AssertSqlSafe;

use super::{Sql, timed};
use crate::store::error::StoreResult;

pub(crate) struct Listed {
    pub(crate) user: String,
    pub(crate) life: i64,
    pub(crate) revision: i64,
}

/// Users with an open month before `open_before`, or an archived one before `archived_before`.
#[derive(Clone, Copy)]
pub(crate) struct Selection {
    pub(crate) open_before: Month,
    pub(crate) archived_before: Month,
}

/// A board's column, and the time until which its value holds.
fn columns(board: Board) -> (&'static str, &'static str) {
    const FOR_EVER: &str = "9223372036854775807";
    match board {
        Board::Current => ("streak", "streak_until"),
        Board::Month => ("month_days", "month_until"),
        Board::Longest => ("longest", FOR_EVER),
        Board::Points => ("points", FOR_EVER),
    }
}

fn bounds(selection: Option<Selection>) -> [i64; 2] {
    selection.map_or([i64::MAX; 2], |only| {
        [only.open_before, only.archived_before].map(|month| month.index().into())
    })
}

impl Sql {
    /// The highest values among users with a name, or among those without: id, name and value.
    pub(crate) async fn top(
        &self,
        board: Board,
        named: bool,
        now: i64,
        limit: i64,
    ) -> StoreResult<Vec<(String, String, i64)>> {
        let (value, until) = columns(board);
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT user_id, name, {value} FROM standings WHERE named = $1 AND {value} > 0 AND {until} > $2 \
             ORDER BY {value} DESC, user_id LIMIT $3"
        )));
        timed(
            query
                .bind(i64::from(named))
                .bind(now)
                .bind(limit)
                .fetch_all(&self.pool),
        )
        .await
    }

    /// How many users with a name have more than this.
    pub(crate) async fn named_above(&self, board: Board, mine: i64, now: i64) -> StoreResult<i64> {
        let (value, until) = columns(board);
        let text = format!(
            "SELECT COUNT(*) FROM standings WHERE named = 1 AND {value} > $1 AND {until} > $2"
        );
        timed(
            sqlx::query_scalar(AssertSqlSafe(text))
                .bind(mine)
                .bind(now)
                .fetch_one(&self.pool),
        )
        .await
    }

    /// Zeroes ended values among the next stretch of users, so that boards need not step over them.
    /// Returns where to go on.
    pub(crate) async fn sweep_standings(
        &self,
        now: i64,
        after: &str,
    ) -> StoreResult<Option<String>> {
        let stretch = sqlx::query_as(
            "SELECT MAX(user_id), COUNT(CASE WHEN streak > 0 AND streak_until <= $1 \
             OR month_days > 0 AND month_until <= $1 THEN 1 END) \
             FROM (SELECT * FROM standings WHERE user_id > $2 ORDER BY user_id LIMIT 5000) AS stretch",
        );
        let (last, ended): (Option<String>, i64) =
            timed(stretch.bind(now).bind(after).fetch_one(&self.pool)).await?;
        if let Some(last) = last.as_ref().filter(|_| ended > 0) {
            self.write(async |db| {
                for (value, until) in [Board::Current, Board::Month].map(columns) {
                    let sweep = sqlx::query(AssertSqlSafe(format!(
                        "UPDATE standings SET {value} = 0 \
                         WHERE user_id > $1 AND user_id <= $2 AND {value} > 0 AND {until} <= $3"
                    )));
                    sweep
                        .bind(after)
                        .bind(last)
                        .bind(now)
                        .execute(&mut *db)
                        .await?;
                }
                Ok(())
            })
            .await?;
        }
        Ok(last)
    }

    /// In the byte order of their ids.
    pub(crate) async fn users(
        &self,
        only: Option<Selection>,
        after: &str,
        limit: i64,
    ) -> StoreResult<Vec<Listed>> {
        let [open, archived] = bounds(only);
        let query = sqlx::query_as(
            "SELECT user_id, life, revision FROM standings \
             WHERE user_id > $1 AND (oldest_open < $2 OR oldest_archived < $3) ORDER BY user_id LIMIT $4",
        );
        let rows = timed(
            query
                .bind(after)
                .bind(open)
                .bind(archived)
                .bind(limit)
                .fetch_all(&self.pool),
        )
        .await?;
        Ok(rows
            .into_iter()
            .map(|(user, life, revision)| Listed {
                user,
                life,
                revision,
            })
            .collect())
    }

    pub(crate) async fn count_users(&self, only: Option<Selection>) -> StoreResult<u64> {
        let [open, archived] = bounds(only);
        let query = sqlx::query_scalar(
            "SELECT COUNT(*) FROM standings WHERE oldest_open < $1 OR oldest_archived < $2",
        );
        timed(query.bind(open).bind(archived).fetch_one(&self.pool))
            .await
            .map(i64::cast_unsigned)
    }

    pub(crate) async fn listed(&self, user: &str) -> StoreResult<Option<Listed>> {
        let query =
            sqlx::query_as("SELECT life, revision FROM standings WHERE user_id = $1").bind(user);
        let row = timed(query.fetch_optional(&self.pool)).await?;
        Ok(row.map(|(life, revision)| Listed {
            user: user.into(),
            life,
            revision,
        }))
    }
}
