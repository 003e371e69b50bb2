//! What SQL works out from a user's record ahead of time: their values on the boards, and when they
//! may have a notice.

use daybit_shared::{Timestamp, TrackId, wire::Board};

/// A user's values on one track's boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Standing {
    pub(crate) track: TrackId,
    pub(crate) naming: Naming,
    pub(crate) streak: Expiring,
    /// The days checked in the user's current month.
    pub(crate) month_count: Expiring,
    pub(crate) longest: u32,
    /// Every track has the same board of points, so only the default one holds them.
    pub(crate) points: i64,
}

impl Standing {
    pub(crate) fn value_on(&self, board: Board) -> i64 {
        match board {
            Board::Current => self.streak.value.into(),
            Board::Longest => self.longest.into(),
            Board::Month => self.month_count.value.into(),
            Board::Points => self.points,
        }
    }
}

/// Each has its own part of a board's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    Unnamed = 0,
    Named = 1,
    /// With a name or without, an operator keeps them off the boards.
    Hidden = 2,
}

/// When a user may next have a notice in one track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Alarm {
    pub(crate) track: TrackId,
    pub(crate) set_at: Timestamp,
    /// `None` if only another write can bring one about.
    pub(crate) due_at: Option<Timestamp>,
}

impl Alarm {
    /// The later alarm wins, unless this one was already due when that was set.
    pub(crate) fn follow_with(&mut self, later: Self) {
        let rung = self.due_at.filter(|due_at| *due_at <= later.set_at);
        self.due_at = rung.into_iter().chain(later.due_at).min();
    }
}

/// A figure that drops to 0 at `until`, unless the user writes again first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Expiring {
    pub(crate) value: u32,
    pub(crate) until: Timestamp,
}

impl Expiring {
    /// All zeros are equal, so that none is stored again for its time alone.
    pub(crate) fn new(value: u32, until: impl FnOnce() -> Timestamp) -> Self {
        let until = if value == 0 {
            Timestamp::from_seconds(0)
        } else {
            until()
        };
        Self { value, until }
    }

    /// `None` if it is 0 by then.
    pub(crate) fn unless_over(self, now: Timestamp) -> Option<Self> {
        (self.value > 0 && self.until > now).then_some(self)
    }
}
