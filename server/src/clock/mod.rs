//! The two clocks: the calendar's, which a test may stop, and the real one.

use std::ops::{Add, Sub};
use std::{sync::RwLock, time::Duration};

use chrono::{DateTime, SubsecRound, Utc};
use daybit_shared::Timestamp;

use crate::zones::{Moment, Zones};

/// The time that drives the calendar.
pub(crate) struct Clock {
    source: Source,
    zones: Zones,
}

enum Source {
    Real,
    /// Follows real time until it is first set, then stands still.
    Test(RwLock<Option<DateTime<Utc>>>),
}

impl Clock {
    pub(crate) fn real(zones: Zones) -> Self {
        Self {
            source: Source::Real,
            zones,
        }
    }

    pub(crate) fn for_tests(zones: Zones) -> Self {
        Self {
            source: Source::Test(RwLock::default()),
            zones,
        }
    }

    pub(crate) fn moment(&self) -> Moment<'_> {
        let stopped_at = match &self.source {
            Source::Real => None,
            Source::Test(at) => *at.read().expect("setting the clock cannot panic"),
        };
        let now = stopped_at.unwrap_or_else(|| Utc::now().trunc_subsecs(0));
        Moment {
            now,
            zones: &self.zones,
        }
    }

    pub(crate) fn now(&self) -> Timestamp {
        self.moment().now.into()
    }

    pub(crate) fn is_test(&self) -> bool {
        matches!(self.source, Source::Test(_))
    }

    /// Does nothing to the real clock.
    pub(crate) fn set(&self, now: DateTime<Utc>) {
        if let Source::Test(at) = &self.source {
            *at.write().expect("setting the clock cannot panic") = Some(now);
        }
    }
}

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

    /// Zero for an instant that is still to come.
    pub(crate) fn elapsed(self) -> Duration {
        let millis = Self::now().0.saturating_sub(self.0);
        Duration::from_millis(millis.max(0).cast_unsigned())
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
