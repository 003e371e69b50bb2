//! The stored bytes of format 3. The types here are frozen, and convert to and from the working
//! types, so no change to a working type can change what is stored.
//!
//! The encoding is postcard. The order of fields and variants is therefore part of the format, and
//! their names are not.

mod changes;
mod record;
#[cfg(test)]
mod record_tests;
mod track_extras;
mod undone_day;
mod values;

use serde::Serialize;

pub(crate) use self::changes::{decode_changes, encode_changes};
pub(crate) use self::record::{
    BitmapMonth, CachedRecord, decode_cached_record, decode_record, encode_cached_record,
    encode_record,
};
pub(crate) use self::track_extras::TrackExtra;
pub(crate) use self::values::{
    Amounts, Boost, DayIndex, DayRange, Items, MonthIndex, MonthlyCount, OpenMonth, Peaks,
    Preferences, RemindAt, Rule, Settings, Summary,
};

use crate::support::store_error::{Store, StoreError};

/// The format's number, which is the first byte of a record.
const NUMBER: u8 = 3;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum FormatError {
    Damaged,
    Newer(u8),
}

impl From<daybit_shared::ParseError> for FormatError {
    fn from(_: daybit_shared::ParseError) -> Self {
        Self::Damaged
    }
}

impl From<postcard::Error> for FormatError {
    fn from(_: postcard::Error) -> Self {
        Self::Damaged
    }
}

impl FormatError {
    /// `what` is like "the user's record".
    pub(crate) fn about(self, store: Store, what: &str) -> StoreError {
        match self {
            Self::Damaged => store.damaged(format!("{what} is damaged")),
            Self::Newer(format) => StoreError::Newer {
                what: what.into(),
                format,
            },
        }
    }
}

/// Encodes counts of items as the value of one column.
pub(crate) fn encode_items(items: &daybit_shared::Items) -> Vec<u8> {
    to_bytes(&values::Items::of(items))
}

pub(crate) fn decode_items(bytes: &[u8]) -> Result<daybit_shared::Items, FormatError> {
    postcard::from_bytes::<values::Items<'_>>(bytes)?.read()
}

fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_io(value, Vec::with_capacity(128)).expect("every length is known")
}
