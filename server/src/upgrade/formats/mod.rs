//! The bytes of formats 1 and 2, which are released and are now only read. Bodies are postcard, so
//! the order of fields and variants is part of a format, and their names are not. A nested struct
//! adds no bytes of its own, and fields at the very end need not be read.
//!
//! A record in Redis is `[format: 1][version: 8][bit number: 4][body]`. SQL's copy of one is
//! `[format: 1][body]`. An outbox entry is `[format: 1][body]`, and in format 2 twelve more bytes.

mod entry_1;
mod entry_2;
mod event_1;
mod record_1;
mod record_2;

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Amounts, Revision, Summary, Table, TrackId};
use serde::Deserialize;

pub(super) use event_1::decode_event as decode_event_1;

use crate::notices::Timer;
use crate::records::{FormatError, Record};

/// A random id for one user's data, from their first write to their erasure. The old tables call it
/// `life`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Incarnation(pub(super) i64);

/// A random number that named one commit of a record.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub(super) struct Version(#[serde(with = "postcard::fixint::be")] pub(super) i64);

pub(super) struct OldRecord {
    pub(super) incarnation: Incarnation,
    /// Each history's summary holds the archived months as well as the forgotten ones.
    pub(super) record: Record,
    /// The summary of the months that the retention limit dropped, for each track.
    pub(super) forgotten: Table<TrackId, Summary>,
}

/// An outbox entry: one commit in Redis, on its way to SQL.
pub(super) struct Entry {
    pub(super) user: UserId,
    pub(super) incarnation: Incarnation,
    pub(super) revision: Revision,
    /// Format 1 has neither this nor a parent.
    pub(super) version: Option<Version>,
    pub(super) parent: Option<Parent>,
    pub(super) effect: Effect,
}

/// The commit on which an entry's commit was based.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Parent {
    pub(super) version: Version,
    pub(super) revision: u64,
}

pub(super) enum Effect {
    Updated {
        new_row: RowValues,
        events: Vec<Event>,
        cause: Cause,
    },
    Erased {
        event: Box<Event>,
    },
}

pub(super) enum Cause {
    Ordinary,
    /// The events come from an export. `upload` names more of them, which wait in SQL.
    Restore {
        carried: Amounts,
        upload: Option<String>,
    },
    /// The user was taken as Redis had them, and `carried` is what their ledger lacked.
    Adopted {
        carried: Amounts,
    },
    /// The events come from an export, and were to fill the gap of a user who had been adopted.
    PastRestored,
}

/// The new values of a user's row.
pub(super) struct RowValues {
    pub(super) name: Option<String>,
    pub(super) is_hidden: bool,
    pub(super) points: i64,
    /// The values of the default track, and of the other tracks that had changed.
    pub(super) boards: Vec<(TrackId, BoardValues)>,
    pub(super) timers: Vec<Timer>,
    /// The bytes for [`decode_copy`]. Format 1 has none.
    pub(super) record: Option<Vec<u8>>,
}

/// Each `until` is when the value before it ends, in Unix seconds.
#[derive(Deserialize)]
pub(super) struct BoardValues {
    pub(super) streak: u32,
    pub(super) streak_until: i64,
    pub(super) month_days: u32,
    pub(super) month_until: i64,
    pub(super) longest: u32,
}

/// The default track's months come back without their checked days, which were in the bitmaps.
pub(super) fn decode_record(bytes: &[u8]) -> Result<OldRecord, FormatError> {
    match bytes.split_first_chunk::<13>() {
        Some(([1, ..], body)) => record_1::decode(body),
        Some(([2, ..], body)) => record_2::decode(body),
        _ => Err(FormatError::Damaged),
    }
}

pub(super) fn decode_copy(bytes: &[u8]) -> Result<OldRecord, FormatError> {
    match bytes {
        [2, body @ ..] => record_2::decode_with_days(body),
        _ => Err(FormatError::Damaged),
    }
}

pub(super) fn decode_entry(bytes: &[u8]) -> Result<Entry, FormatError> {
    match bytes {
        [1, body @ ..] => entry_1::decode(body),
        [2, body @ ..] => entry_2::decode(body),
        _ => Err(FormatError::Damaged),
    }
}

impl OldRecord {
    pub(super) fn blank(incarnation: Incarnation, revision: Revision) -> Self {
        Self {
            incarnation,
            record: Record {
                revision,
                ..Record::default()
            },
            forgotten: Table::default(),
        }
    }
}

impl Entry {
    pub(super) fn upload(&self) -> Option<&str> {
        match &self.effect {
            Effect::Updated {
                cause: Cause::Restore { upload, .. },
                ..
            } => upload.as_deref(),
            _ => None,
        }
    }
}
