//! Counts how many named users have each value, so that finding a user's rank needs no scan of the
//! users above them.
//!
//! A value is counted at eight levels: as itself, then without its lowest byte, and so on. The
//! higher values then lie in at most 255 buckets of each level, however many users and values there
//! are.

use std::collections::BTreeMap;

use daybit_shared::TrackId;

use crate::db::{Db, NewRow, Param};
use crate::support::store_error::StoreResult;

const SHIFTS: [u32; 8] = [0, 8, 16, 24, 32, 40, 48, 56];

/// Names one board in the table `board_counts`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CountedBoard {
    /// 0 for a board that has no period.
    pub(super) period: i64,
    pub(super) track: TrackId,
    pub(super) board: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bucket {
    board: CountedBoard,
    shift: u32,
    bucket: i64,
}

/// How many users each bucket gains in one transaction.
#[derive(Default)]
pub(super) struct CountChanges(BTreeMap<Bucket, i64>);

impl CountChanges {
    pub(super) fn add(&mut self, board: CountedBoard, value: i64) {
        self.change(board, value, 1);
    }

    pub(super) fn remove(&mut self, board: CountedBoard, value: i64) {
        self.change(board, value, -1);
    }

    fn change(&mut self, board: CountedBoard, value: i64, users: i64) {
        // Bucket 0 is never above any value, so it is not stored.
        for shift in SHIFTS.into_iter().take_while(|shift| value >> shift > 0) {
            let bucket = Bucket {
                board,
                shift,
                bucket: value >> shift,
            };
            *self.0.entry(bucket).or_default() += users;
        }
    }

    pub(super) async fn store(mut self, db: &mut Db<'_>) -> StoreResult<()> {
        const ADD: &str = "INSERT INTO board_counts {ROWS} \
            ON CONFLICT (period, track, board, shift, bucket) \
            DO UPDATE SET users = board_counts.users + excluded.users";
        const DROP_EMPTY: &str = "DELETE FROM board_counts WHERE users = 0 \
            AND (period, track, board, shift, bucket) IN (SELECT * FROM ({VALUES}) AS lowered)";
        self.0.retain(|_, users| *users != 0);
        let mut rows: Vec<NewRow<'_, 6>> = Vec::new();
        let mut lowered = Vec::new();
        for (bucket, &users) in &self.0 {
            let key @ [period, track, board, shift, number] = bucket.key();
            rows.push([
                ("period", period),
                ("track", track),
                ("board", board),
                ("shift", shift),
                ("bucket", number),
                ("users", users.into()),
            ]);
            lowered.extend((users < 0).then_some(key));
        }
        db.defer(ADD, &rows).await?;
        db.with_values(DROP_EMPTY, &lowered).await?;
        Ok(())
    }
}

impl Bucket {
    fn key(&self) -> [Param<'_>; 5] {
        [
            self.board.period.into(),
            (&self.board.track).into(),
            self.board.board.into(),
            self.shift.into(),
            self.bucket.into(),
        ]
    }
}

/// How many named users are counted above this value.
pub(super) async fn counted_above(
    db: &mut Db<'_>,
    board: CountedBoard,
    value: i64,
) -> StoreResult<u64> {
    let level = |shift| {
        format!(
            "(SELECT COALESCE(SUM(users), 0) FROM board_counts \
             WHERE period = $2 AND track = $3 AND board = $4 AND shift = {shift} \
             AND bucket > ($1 >> {shift}) AND bucket <= (($1 >> {shift}) | 255))"
        )
    };
    let sum = SHIFTS.map(level).join(" + ");
    let select = db.statement(format!("SELECT CAST({sum} AS BIGINT) AS users"));
    let select = select.bind(value).bind(board.period).bind(&board.track);
    select.bind(board.board).row().await?.get("users")
}

/// Deletes some of the counts of the periods before this one. Returns whether there were any.
pub(super) async fn delete_counts_before(db: &mut Db<'_>, period: i64) -> StoreResult<bool> {
    const ROWS_PER_CHUNK: u32 = 2000;
    const KEY: &str = "period, track, board, shift, bucket";
    let delete = db.statement(format!(
        "DELETE FROM board_counts WHERE ({KEY}) IN \
         (SELECT {KEY} FROM board_counts WHERE period > 0 AND period < $1 ORDER BY {KEY} LIMIT $2)"
    ));
    Ok(delete.bind(period).bind(ROWS_PER_CHUNK).run().await? > 0)
}
