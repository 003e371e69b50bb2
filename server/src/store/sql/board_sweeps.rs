//! Zeroes values that have ended, so that a reader of a board need not step over many. No answer
//! depends on it.

use daybit_shared::Timestamp;
use daybit_shared::wire::{Board, UserId};

use super::board_counts::CountChanges;
use super::boards::{Columns, LONGEST_BOARD, ended_values};
use super::{Sql, statement::Db};
use crate::store::StoreResult;

const USERS_PER_SWEEP: u32 = 2000;

/// A board whose values can end.
#[derive(Clone, Copy)]
struct Ending {
    board: Board,
    value: &'static str,
    until: &'static str,
    indexed: &'static str,
}

impl Ending {
    fn of(board: Board) -> Option<Self> {
        let Columns {
            value,
            until,
            indexed,
        } = Columns::of(board);
        Some(Self {
            board,
            value,
            until: until?,
            indexed,
        })
    }
}

impl Sql {
    /// Returns whether it found any to zero. With none, it does not take the write lock.
    pub(crate) async fn sweep_board(&self, board: Board, now: Timestamp) -> StoreResult<bool> {
        let Some(ending) = Ending::of(board) else {
            return Ok(false);
        };
        let found_named = self.sweep_named(ending, now).await?;
        let found_unnamed = self.sweep_unnamed(ending, now).await?;
        Ok(found_named || found_unnamed)
    }

    /// Zeroes some of the values that have ended, in the other tracks. Returns whether there were any.
    pub(crate) async fn sweep_track_boards(
        &self,
        board: Board,
        now: Timestamp,
    ) -> StoreResult<bool> {
        let Some(Ending { value, until, .. }) = Ending::of(board) else {
            return Ok(false);
        };
        let ended = format!(
            "SELECT user_id, track FROM track_standings WHERE {value} > 0 AND {until} <= $1 LIMIT $2"
        );
        // With nothing to do, it must not take the write lock.
        let any = self.read(async |db| db.statement(&ended).bind(now).bind(1_u32).rows().await);
        if any.await?.is_empty() {
            return Ok(false);
        }
        let zero =
            format!("UPDATE track_standings SET {value} = 0 WHERE (user_id, track) IN ({ended})");
        self.write(async |db| {
            db.statement(zero)
                .bind(now)
                .bind(USERS_PER_SWEEP)
                .run()
                .await
        })
        .await?;
        Ok(true)
    }

    /// Wherever they stand, because they are counted in the places of those below them.
    async fn sweep_named(&self, ending: Ending, now: Timestamp) -> StoreResult<bool> {
        let Ending { value, until, .. } = ending;
        let ended = ended_values(self.dialect, value, until, "$1");
        let select = format!("SELECT user_id, {value} {ended} LIMIT $2");
        let any = self.read(async |db| db.statement(&select).bind(now).bind(1_u32).rows().await);
        if any.await?.is_empty() {
            return Ok(false);
        }
        self.write(async |db| {
            let mut users = Vec::new();
            let mut counts = CountChanges::default();
            let select = db.statement(&select).bind(now).bind(USERS_PER_SWEEP);
            for row in select.rows().await? {
                users.push(row.get("user_id")?);
                counts.remove_value(ending.board, row.get(value)?);
            }
            zero(db, value, &users).await?;
            counts.store(db).await?;
            Ok(true)
        })
        .await
    }

    /// They have no places, so it is enough that the top of the board holds a whole answer.
    async fn sweep_unnamed(&self, ending: Ending, now: Timestamp) -> StoreResult<bool> {
        let Ending {
            value,
            until,
            indexed,
            ..
        } = ending;
        let depth = LONGEST_BOARD + USERS_PER_SWEEP;
        let top = format!(
            "(SELECT user_id, {until} FROM users WHERE {indexed} = 1 AND named = 0 AND {value} > 0 \
             ORDER BY {value} DESC, user_id LIMIT {depth}) AS top"
        );
        let count = format!(
            "SELECT COUNT(CASE WHEN {until} > $1 THEN 1 END) AS alive, \
             COUNT(CASE WHEN {until} <= $1 THEN 1 END) AS ended FROM {top}"
        );
        let counts = self.read(async |db| db.statement(count).bind(now).row().await);
        let counts = counts.await?;
        if counts.get::<u32>("alive")? >= LONGEST_BOARD || counts.get::<u32>("ended")? == 0 {
            return Ok(false);
        }
        self.write(async |db| {
            let select = format!("SELECT user_id FROM {top} WHERE {until} <= $1");
            let mut users = Vec::new();
            for row in db.statement(select).bind(now).rows().await? {
                users.push(row.get("user_id")?);
            }
            zero(db, value, &users).await?;
            Ok(true)
        })
        .await
    }
}

async fn zero(db: &mut Db<'_>, column: &'static str, users: &[UserId]) -> StoreResult<()> {
    let rows: Vec<_> = users
        .iter()
        .map(|user| [("user_id", user.into()), (column, 0_u32.into())])
        .collect();
    db.update("users", &rows).await
}
