use std::sync::RwLock;

use chrono::{DateTime, SubsecRound, Utc};

/// The time that drives the calendar. Token expiry, rate limits and retries use [`real_millis`] instead.
pub(crate) enum Clock {
    Real,
    /// Follows real time until it is first set, then stands still.
    Test(RwLock<Option<DateTime<Utc>>>),
}

impl Clock {
    pub(crate) fn new(is_test: bool) -> Self {
        if is_test {
            Self::Test(RwLock::default())
        } else {
            Self::Real
        }
    }

    pub(crate) fn now(&self) -> DateTime<Utc> {
        let stopped = match self {
            Self::Real => None,
            Self::Test(at) => *at.read().expect("setting the clock cannot panic"),
        };
        stopped.unwrap_or_else(|| Utc::now().trunc_subsecs(0))
    }

    pub(crate) fn is_test(&self) -> bool {
        matches!(self, Self::Test(_))
    }

    /// The real clock cannot be set.
    pub(crate) fn set(&self, now: DateTime<Utc>) {
        if let Self::Test(at) = self {
            *at.write().expect("setting the clock cannot panic") = Some(now);
        }
    }
}

pub(crate) fn real_millis() -> i64 {
    Utc::now().timestamp_millis()
}
