//! The numbers that name stored things.

use std::{fmt, time::Duration};

use serde::Deserialize;

use super::driver::stored_as_number;

/// Stands for a user in the ledger and in the figures. It is never used again after an erasure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct UserNumber(pub(crate) i64);

impl UserNumber {
    /// After every user's.
    pub(crate) const LAST: Self = Self(i64::MAX);
}

/// Names one committed batch, and so the state of all users after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BatchId {
    pub(crate) position: Position,
    /// A random number. Positions follow real time, so they alone cannot show that SQL has gone
    /// back to an earlier copy.
    pub(crate) token: i64,
}

/// The place of an event, or of a batch, in the order of commits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Position(pub(crate) i64);

impl Position {
    /// Positions advance this much in a millisecond, which is more events than the ledger can store
    /// in that time.
    pub(crate) const PER_MILLISECOND: i64 = 64;
    /// Before every event.
    pub(crate) const START: Self = Self(0);
    /// After every event.
    pub(crate) const END: Self = Self(i64::MAX);

    /// Parses a cursor of the API, which is a position in decimal.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let position = Self(text.parse().ok()?);
        (position >= Self::START).then_some(position)
    }

    pub(crate) fn get(self) -> i64 {
        self.0
    }

    /// Roughly the position that was handed out `time` before this one.
    pub(crate) fn earlier_by(self, time: Duration) -> Self {
        Self(self.0 - time.as_millis() as i64 * Self::PER_MILLISECOND)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An event, or something about one, with the event's position.
pub(crate) struct Positioned<T> {
    pub(crate) position: Position,
    pub(crate) item: T,
}

/// Names one running server on the leases that it holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ServerId(pub(crate) i64);

impl ServerId {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }
}

/// An id that both Redis and SQL hold, to show that they belong together.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct InstallationId(pub(crate) String);

impl InstallationId {
    pub(crate) fn random() -> Self {
        Self(format!("{:032x}", rand::random::<u128>()))
    }
}

stored_as_number!(UserNumber, |number| number.0, |n| Some(UserNumber(n)));
stored_as_number!(Position, |position| position.0, |n| Some(Position(n)));
stored_as_number!(ServerId, |id| id.0, |n| Some(ServerId(n)));
