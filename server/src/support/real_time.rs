//! Real time, which a test clock does not affect.

use std::ops::{Add, Sub};
use std::time::Duration;

use chrono::{DateTime, Utc};
use daybit_shared::Timestamp;

/// An instant that no test clock moves, to the millisecond: for expiry, leases and retries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RealTime(i64);

impl RealTime {
    pub(crate) fn now() -> Self {
        Self(Utc::now().timestamp_millis())
    }

    pub(crate) fn from_unix_millis(millis: i64) -> Self {
        Self(millis)
    }

    pub(crate) fn unix_millis(self) -> i64 {
        self.0
    }

    pub(crate) fn timestamp(self) -> Timestamp {
        Timestamp::from_seconds(self.0.div_euclid(1000))
    }

    pub(crate) fn to_date_time(self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.0).unwrap_or_default()
    }

    pub(crate) fn distance_to(self, other: Self) -> Duration {
        Duration::from_millis(self.0.abs_diff(other.0))
    }

    /// Zero for an instant that is still to come.
    pub(crate) fn elapsed(self) -> Duration {
        let millis = Self::now().0.saturating_sub(self.0);
        Duration::from_millis(millis.max(0).cast_unsigned())
    }
}

impl From<DateTime<Utc>> for RealTime {
    fn from(instant: DateTime<Utc>) -> Self {
        Self(instant.timestamp_millis())
    }
}

impl Add<Duration> for RealTime {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration.as_millis() as i64))
    }
}

impl Sub<Duration> for RealTime {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub(duration.as_millis() as i64))
    }
}
