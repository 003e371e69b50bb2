//! Counts how many named users have each value, so that finding a user's rank needs no scan of the
//! users above them.
//!
//! A value is counted at eight levels: as itself, then without its lowest byte, and so on. The
//! higher values then lie in at most 255 buckets of each level, however many users and values there
//! are.
//!
//! On the board of a day's order, every user has a value of their own, and would have a row at the
//! lowest level. So there a row packs the counts of eight values, in seven bits each.

use std::collections::BTreeMap;

use daybit_shared::TrackId;

use crate::db::{Db, NewRow, Param};
use crate::support::store_error::StoreResult;

const SHIFTS: [u32; 8] = [0, 8, 16, 24, 32, 40, 48, 56];
const PACKED_VALUES: i64 = 8;
const BITS_PER_COUNT: i64 = 7;

/// Names one board in the table `board_counts`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CountedBoard {
    /// 0 for a board that has no period.
    pub(super) period: i64,
    pub(super) track: TrackId,
    pub(super) board: i64,
    /// Whether users hardly ever share a value, so that the lowest level is packed.
    pub(super) is_packed: bool,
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
            let (bucket, one_user) = if board.is_packed && shift == 0 {
                (value / PACKED_VALUES, 1 << lowest_bit_of(value))
            } else {
                (value >> shift, 1)
            };
            *self
                .0
                .entry(Bucket {
                    board,
                    shift,
                    bucket,
                })
                .or_default() += users * one_user;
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
    let plain_levels = SHIFTS.into_iter().skip(board.is_packed.into());
    let sum = Vec::from_iter(plain_levels.map(level)).join(" + ");
    let select = db.statement(format!("SELECT CAST({sum} AS BIGINT) AS users"));
    let select = select.bind(value).bind(board.period).bind(&board.track);
    let mut users = select.bind(board.board).row().await?.get("users")?;
    if board.is_packed {
        users += packed_above(db, board, value).await?;
    }
    Ok(users)
}

/// The part of [`counted_above`] that is at a packed lowest level.
async fn packed_above(db: &mut Db<'_>, board: CountedBoard, value: i64) -> StoreResult<u64> {
    const SELECT: &str = "SELECT bucket, users FROM board_counts WHERE period = $1 AND track = $2 \
        AND board = $3 AND shift = 0 AND bucket >= $4 AND bucket <= $5";
    let select = db
        .statement(SELECT)
        .bind(board.period)
        .bind(&board.track)
        .bind(board.board);
    let select = select
        .bind(value / PACKED_VALUES)
        .bind((value | 255) / PACKED_VALUES);
    let mut users = 0;
    for row in select.rows().await? {
        let first = row.get::<i64>("bucket")? * PACKED_VALUES;
        let counts: u64 = row.get("users")?;
        for higher in first.max(value + 1)..first + PACKED_VALUES {
            users += (counts >> lowest_bit_of(higher)) % (1 << BITS_PER_COUNT);
        }
    }
    Ok(users)
}

/// Where the count of this value lies in its packed row.
fn lowest_bit_of(value: i64) -> i64 {
    value % PACKED_VALUES * BITS_PER_COUNT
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
