//! How many users with a name have each value, so that a place on a board needs no count of users.
//!
//! A value is counted at eight levels: as itself, then without its lowest byte, and so on. Those
//! above it are then in at most 255 buckets of each level, however many users and values there are.

use std::collections::BTreeMap;

use daybit_shared::wire::Board;

use super::boards::Naming;
use super::cell::Number;
use super::statement::{Db, NewRow};
use crate::store::{Standing, StoreResult};

const SHIFTS: [u32; 8] = [0, 8, 16, 24, 32, 40, 48, 56];

/// What one user's row has on each board.
#[derive(Clone, Copy)]
pub(super) struct BoardValues {
    pub(super) naming: Naming,
    pub(super) streak: i64,
    pub(super) longest: i64,
    pub(super) month_count: i64,
    pub(super) points: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bucket {
    board: i64,
    shift: u32,
    bucket: i64,
}

/// How many users each bucket gains in one transaction.
#[derive(Default)]
pub(super) struct CountChanges(BTreeMap<Bucket, i64>);

impl BoardValues {
    pub(super) fn of(standing: &Standing) -> Self {
        Self {
            naming: Naming::of(standing),
            streak: standing.streak.value.into(),
            longest: standing.longest.into(),
            month_count: standing.month_count.value.into(),
            points: standing.points,
        }
    }
}

impl CountChanges {
    pub(super) fn add(&mut self, values: BoardValues) {
        self.change_all(values, 1);
    }

    pub(super) fn remove(&mut self, values: BoardValues) {
        self.change_all(values, -1);
    }

    /// For a user with a name whose value on one board drops to 0.
    pub(super) fn remove_value(&mut self, board: Board, value: i64) {
        self.change(board, value, -1);
    }

    fn change_all(&mut self, values: BoardValues, users: i64) {
        if values.naming == Naming::Named {
            self.change(Board::Current, values.streak, users);
            self.change(Board::Longest, values.longest, users);
            self.change(Board::Month, values.month_count, users);
            self.change(Board::Points, values.points, users);
        }
    }

    fn change(&mut self, board: Board, value: i64, users: i64) {
        let board = board.to_number();
        // Bucket 0 is above nobody, so it is not kept.
        for shift in SHIFTS.into_iter().take_while(|shift| value >> shift > 0) {
            *self
                .0
                .entry(Bucket {
                    board,
                    shift,
                    bucket: value >> shift,
                })
                .or_default() += users;
        }
    }

    pub(super) async fn store(self, db: &mut Db<'_>) -> StoreResult<()> {
        const ADD: &str = "INSERT INTO board_counts {ROWS} ON CONFLICT (board, shift, bucket) \
                           DO UPDATE SET users = board_counts.users + excluded.users \
                           RETURNING board, shift, bucket, users";
        const DROP: &str = "DELETE FROM board_counts WHERE (board, shift, bucket) \
                            IN (SELECT * FROM ({VALUES}) AS emptied)";
        let row = |(bucket, users): (Bucket, i64)| -> NewRow<'static, 4> {
            [
                ("board", bucket.board.into()),
                ("shift", bucket.shift.into()),
                ("bucket", bucket.bucket.into()),
                ("users", users.into()),
            ]
        };
        let changed = self.0.into_iter().filter(|(_, users)| *users != 0);
        let rows: Vec<_> = changed.map(row).collect();
        let mut emptied = Vec::new();
        for row in db.insert(ADD, &rows).await? {
            if row.get::<i64>("users")? == 0 {
                let cell = |column| row.get::<i64>(column).map(Into::into);
                emptied.push([cell("board")?, cell("shift")?, cell("bucket")?]);
            }
        }
        db.with_values(DROP, &emptied).await?;
        Ok(())
    }
}

/// An expression for how many are counted above the value `$1`.
pub(super) fn counted_above(board: Board) -> String {
    let board = board.to_number();
    let level = |shift| {
        format!(
            "(SELECT COALESCE(SUM(users), 0) FROM board_counts \
             WHERE board = {board} AND shift = {shift} \
             AND bucket > ($1 >> {shift}) AND bucket <= (($1 >> {shift}) | 255))"
        )
    };
    SHIFTS.map(level).join(" + ")
}
