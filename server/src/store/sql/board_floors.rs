//! Keeps the users who are far from the top of a board out of its index, so that their check-ins
//! do not rewrite it.
//!
//! A *floor* is a rank on a board, with a time. A row is left out if it ranks no higher, and its
//! value ends no later. The time lets a floor end with the values above it, as those of a month do.
//!
//! A reader who comes down to a floor looks at every row instead. So no answer depends on where
//! the floors are.

use std::cmp::Reverse;

use daybit_shared::Timestamp;
use daybit_shared::wire::{Board, UserId};

use super::boards::Naming;
use super::cell::{Row, stored_as_number};
use super::statement::Db;
use crate::store::StoreResult;

/// Where one value stands.
#[derive(Clone, Copy)]
pub(super) struct Spot<'u> {
    pub(super) board: Board,
    pub(super) naming: Naming,
    pub(super) value: i64,
    pub(super) user: &'u str,
    /// `None` on a board whose values do not end.
    pub(super) until: Option<Timestamp>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct FloorId(i64);

stored_as_number!(FloorId, |id| id.0, |number| Some(FloorId(number)));

pub(super) struct Floor {
    pub(super) id: FloorId,
    board: Board,
    naming: Naming,
    value: i64,
    /// It need not be anyone's id.
    user: String,
    until: Option<Timestamp>,
    /// While it is being taken away, the id up to which its users are in the index again.
    pub(super) reindexed_through: Option<String>,
}

pub(super) struct Floors(pub(super) Vec<Floor>);

impl Spot<'_> {
    /// Whether a floor here would leave the other out. A floor's own place is under it.
    pub(super) fn covers(self, other: Spot<'_>) -> bool {
        self.board == other.board
            && self.naming == other.naming
            && other.until <= self.until
            && (other.value, Reverse(other.user)) <= (self.value, Reverse(self.user))
    }
}

impl FloorId {
    pub(super) fn random() -> Self {
        Self(rand::random())
    }
}

impl Floor {
    pub(super) fn spot(&self) -> Spot<'_> {
        Spot {
            board: self.board,
            naming: self.naming,
            value: self.value,
            user: &self.user,
            until: self.until,
        }
    }

    pub(super) fn is_in_force(&self) -> bool {
        self.reindexed_through.is_none()
    }

    fn read(row: &Row) -> StoreResult<Self> {
        Ok(Self {
            id: row.get("id")?,
            board: row.get("board")?,
            naming: row.get("named")?,
            value: row.get("value")?,
            user: row.get("user_id")?,
            until: row.get("until")?,
            reindexed_through: row.get("reindexed_through")?,
        })
    }
}

impl Floors {
    pub(super) async fn read(db: &mut Db<'_>) -> StoreResult<Self> {
        const SELECT: &str =
            "SELECT id, board, named, value, user_id, until, reindexed_through FROM board_floors";
        let rows = db.statement(SELECT).rows().await?;
        let floors: StoreResult<_> = rows.iter().map(Floor::read).collect();
        Ok(Self(floors?))
    }

    /// Whether a row that is written now belongs in the board's index.
    pub(super) fn is_indexed(&self, spot: Spot<'_>) -> bool {
        let mut in_force = self.0.iter().filter(|floor| floor.is_in_force());
        let is_shown = spot.value > 0 && spot.naming != Naming::Hidden;
        is_shown && !in_force.any(|floor| floor.spot().covers(spot))
    }
}

/// A floor that names the user takes the id before theirs instead. It then covers a little more.
pub(super) async fn erase_from_floors(db: &mut Db<'_>, user: &UserId) -> StoreResult<()> {
    for column in ["user_id", "reindexed_through"] {
        let update = format!(
            "UPDATE board_floors SET {column} = COALESCE(\
             (SELECT MAX(users.user_id) FROM users WHERE users.user_id < $1), '') \
             WHERE {column} = $1"
        );
        db.statement(update).bind(user).run().await?;
    }
    Ok(())
}
