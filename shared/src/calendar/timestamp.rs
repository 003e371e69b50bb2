//! Instants and offsets. Both count seconds, so only their types keep them apart.

#[cfg(feature = "wire")]
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

pub(super) const SECONDS_PER_DAY: i64 = 86_400;

/// An instant, to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Timestamp(i64);

impl Timestamp {
    /// From seconds since 1970-01-01T00:00:00Z.
    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds)
    }

    /// Seconds since 1970-01-01T00:00:00Z.
    pub const fn seconds(self) -> i64 {
        self.0
    }

    pub const fn plus_seconds(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds))
    }

    /// Negative if `earlier` is in fact later.
    pub const fn seconds_since(self, earlier: Self) -> i64 {
        self.0.saturating_sub(earlier.0)
    }

    /// An instant beyond chrono's range, some 262,000 years either way, becomes the start of 1970.
    #[cfg(feature = "wire")]
    pub fn to_date_time(self) -> DateTime<Utc> {
        DateTime::from_timestamp(self.0, 0).unwrap_or_default()
    }
}

/// Drops any fraction of a second.
#[cfg(feature = "wire")]
impl From<DateTime<Utc>> for Timestamp {
    fn from(instant: DateTime<Utc>) -> Self {
        Self(instant.timestamp())
    }
}

/// How far a zone's clocks are ahead of UTC at some instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct UtcOffset(i32);

impl UtcOffset {
    pub const UTC: Self = Self(0);

    pub const fn from_seconds_east(seconds: i32) -> Self {
        Self(seconds)
    }

    pub const fn seconds_east(self) -> i32 {
        self.0
    }
}
