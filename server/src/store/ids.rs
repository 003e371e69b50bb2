//! The numbers that name stored things.

use std::{fmt, time::Duration};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_shared::Revision;
use daybit_shared::wire::UserId;
use ring::digest::{SHA256, digest};
use serde::Deserialize;

/// Stands for a user in the ledger and in the figures. It is never used again after an erasure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct UserNumber(pub(crate) i64);

/// Names one committed batch, and so the state of all users after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BatchId {
    pub(crate) position: Position,
    /// Random. Positions follow real time, so they cannot show that SQL is an earlier copy.
    pub(super) token: i64,
}

/// What is kept of an erased guest's id, so that it is never used again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RetiredId(pub(crate) String);

impl RetiredId {
    /// `None` for anyone but a guest. Other ids are the host app's to use as it likes.
    pub(crate) fn of(user: &UserId) -> Option<Self> {
        let digest = || URL_SAFE_NO_PAD.encode(&digest(&SHA256, user.as_bytes()).as_ref()[..12]);
        user.is_guest().then(|| Self(digest()))
    }
}

/// The place of an event, or of a batch, in the order of commits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Position(pub(super) i64);

impl Position {
    /// More events than the ledger can take in that time.
    pub(super) const PER_MILLISECOND: i64 = 64;
    /// Before every event.
    pub(crate) const START: Self = Self(0);
    /// After every event.
    pub(super) const END: Self = Self(i64::MAX);

    /// Reads a cursor, which is a position as it is displayed.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let position = Self(text.parse().ok()?);
        (position >= Self::START).then_some(position)
    }

    pub(crate) fn get(self) -> i64 {
        self.0
    }

    /// About the position that was handed out so much earlier.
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

/// An event's id. It is random, so it is never used again, whatever is lost or restored.
#[derive(Clone, Copy)]
pub(crate) struct EventId {
    /// Unix milliseconds. It is the revision of the write that made the event.
    pub(super) time: i64,
    pub(super) random: i64,
}

impl EventId {
    pub(crate) fn new(revision: Revision) -> Self {
        Self {
            time: revision.get(),
            random: rand::random(),
        }
    }

    /// `None` unless the text is exactly what `Display` writes. A restore can bring other ids.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix("evt_")?;
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        if digits.len() != 28 || !digits.bytes().all(is_digit) {
            return None;
        }
        let (time, random) = digits.split_at(12);
        Some(Self {
            time: i64::from_str_radix(time, 16).ok()?,
            random: u64::from_str_radix(random, 16).ok()?.cast_signed(),
        })
    }
}

impl fmt::Display for EventId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "evt_{:012x}{:016x}", self.time, self.random)
    }
}

/// Names one running server on the leases that it holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ServerId(pub(super) i64);

impl ServerId {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }
}

/// What Redis and SQL both hold, to show that they belong together.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct InstallationId(pub(crate) String);

impl InstallationId {
    pub(super) fn random() -> Self {
        Self(format!("{:032x}", rand::random::<u128>()))
    }
}
