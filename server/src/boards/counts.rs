//! Counts how many named users have each value, so that finding a user's rank needs no scan of the
//! users above them.
//!
//! A value is counted at eight levels: as itself, then without its lowest byte, and so on. The
//! higher values then lie in at most 255 buckets of each level, however many users and values there
//! are.

use std::collections::BTreeMap;

use daybit_shared::{TrackId, wire::Board};

use super::queries::BOARDS;
use super::standing::{Standing, Visibility};
use crate::db::{Db, NewRow, Number, Param};
use crate::support::store_error::StoreResult;

const SHIFTS: [u32; 8] = [0, 8, 16, 24, 32, 40, 48, 56];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bucket {
    track: TrackId,
    board: i64,
    shift: u32,
    bucket: i64,
}

/// How many users each bucket gains in one transaction.
#[derive(Default)]
pub(super) struct CountChanges(BTreeMap<Bucket, i64>);

impl CountChanges {
    pub(super) fn add(&mut self, standing: &Standing) {
        for board in BOARDS {
            self.change(board, standing, 1);
        }
    }

    pub(super) fn remove(&mut self, standing: &Standing) {
        for board in BOARDS {
            self.remove_from(board, standing);
        }
    }

    pub(super) fn remove_from(&mut self, board: Board, standing: &Standing) {
        self.change(board, standing, -1);
    }

    fn change(&mut self, board: Board, standing: &Standing, users: i64) {
        if standing.visibility != Visibility::Named {
            return;
        }
        let value = standing.value_on(board);
        // Bucket 0 is never above any value, so it is not stored.
        for shift in SHIFTS.into_iter().take_while(|shift| value >> shift > 0) {
            let bucket = Bucket {
                track: standing.track,
                board: board.to_number(),
                shift,
                bucket: value >> shift,
            };
            *self.0.entry(bucket).or_default() += users;
        }
    }

    pub(super) async fn store(mut self, db: &mut Db<'_>) -> StoreResult<()> {
        const ADD: &str = "INSERT INTO board_counts {ROWS} \
            ON CONFLICT (track, board, shift, bucket) \
            DO UPDATE SET users = board_counts.users + excluded.users";
        const DROP_EMPTY: &str = "DELETE FROM board_counts WHERE users = 0 \
            AND (track, board, shift, bucket) IN (SELECT * FROM ({VALUES}) AS lowered)";
        self.0.retain(|_, users| *users != 0);
        let mut rows: Vec<NewRow<'_, 5>> = Vec::new();
        let mut lowered = Vec::new();
        for (bucket, &users) in &self.0 {
            let key @ [track, board, shift, number] = bucket.key();
            rows.push([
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
    fn key(&self) -> [Param<'_>; 4] {
        [
            (&self.track).into(),
            self.board.into(),
            self.shift.into(),
            self.bucket.into(),
        ]
    }
}

/// An SQL expression for the number of users above the value `$1` in the track `$2`.
pub(super) fn counted_above(board: Board) -> String {
    let board = board.to_number();
    let level = |shift| {
        format!(
            "(SELECT COALESCE(SUM(users), 0) FROM board_counts \
             WHERE track = $2 AND board = {board} AND shift = {shift} \
             AND bucket > ($1 >> {shift}) AND bucket <= (($1 >> {shift}) | 255))"
        )
    };
    SHIFTS.map(level).join(" + ")
}
