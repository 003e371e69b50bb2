//! The numbers that name stored things. The glossary in `docs/architecture.md` explains each.

use std::fmt;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_shared::Revision;
use daybit_shared::wire::UserId;
use ring::digest::{SHA256, digest};
use serde::Deserialize;

use super::redis::Shard;

/// One user's data from their first write until their erasure. The next one has another number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Incarnation(pub(super) i64);

impl Incarnation {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }
}

impl fmt::Display for Incarnation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Names one commit of a record. A counter would repeat after an erasure or a failover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version(pub(super) u64);

impl Version {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }
}

/// A user's offset in their shard's day bitmaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BitNumber(pub(super) u32);

/// One Redis process's time as a primary: the start of its replication id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Epoch(pub(super) String);

/// What is kept of an erased guest's id, so that it is never used again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RetiredId {
    pub(crate) shard: Shard,
    pub(super) digest: String,
}

impl RetiredId {
    /// `None` for anyone but a guest. Other ids are the host app's to use as it likes.
    pub(crate) fn of(user: &UserId) -> Option<Self> {
        user.is_guest().then(|| Self {
            shard: Shard::of(user),
            digest: URL_SAFE_NO_PAD.encode(&digest(&SHA256, user.as_bytes()).as_ref()[..12]),
        })
    }
}

/// An event's place in the feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Position(pub(super) i64);

impl Position {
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
    /// Unix milliseconds. In format 2, the revision of the commit that wrote the event.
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

    /// The revision that wrote the event, unless the id is from elsewhere.
    pub(crate) fn revision_in(text: &str) -> Option<Revision> {
        Self::parse(text).map(|id| Revision::new(id.time))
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
pub(super) struct InstallationId(pub(super) String);

impl InstallationId {
    pub(super) fn random() -> Self {
        Self(format!("{:032x}", rand::random::<u128>()))
    }
}
