//! The time that drives the calendar. It comes from the system clock, or from a test clock that can
//! be set.
//!
//! A reading that is more than three days from the trusted time is a jump. A jump is unconfirmed
//! until the clock has stayed at the new time for a while, and jobs that archive or delete data
//! wait meanwhile. The trusted time is stored in SQL, so a jump across a restart is noticed too.

mod jumps;
mod monitor;
mod rows;

use std::sync::{Arc, OnceLock, RwLock};
use std::time::{Duration, Instant};

use chrono::{DateTime, SubsecRound, Utc};
use daybit_shared::{Timestamp, wire::ClockLeap};

use self::jumps::{Reading, UnconfirmedJump};
use self::monitor::ClockMonitor;
use crate::db::Sql;
use crate::support::jobs::Supervisor;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;
use crate::zones::{Moment, Zones};

/// The time that drives the calendar.
pub(crate) struct Clock {
    source: Source,
    pub(crate) zones: &'static Zones,
    first_set_to: OnceLock<Timestamp>,
}

enum Source {
    Real(ClockMonitor),
    /// Follows real time until it is first set, then stands still.
    Test(RwLock<Option<DateTime<Utc>>>),
}

impl Clock {
    /// The system clock. A jump is trusted once it has lasted for `time_to_confirm`.
    pub(crate) fn real(zones: &'static Zones, sql: Arc<Sql>, time_to_confirm: Duration) -> Self {
        Self {
            source: Source::Real(ClockMonitor::new(sql, time_to_confirm)),
            zones,
            first_set_to: OnceLock::new(),
        }
    }

    pub(crate) fn for_tests(zones: &'static Zones) -> Self {
        Self {
            source: Source::Test(RwLock::default()),
            zones,
            first_set_to: OnceLock::new(),
        }
    }

    pub(crate) fn moment(&self) -> Moment {
        let stopped_at = match &self.source {
            Source::Real(_) => None,
            Source::Test(at) => *at.read().expect("setting the clock cannot panic"),
        };
        let now = stopped_at.unwrap_or_else(|| Utc::now().trunc_subsecs(0));
        Moment {
            now,
            zones: self.zones,
        }
    }

    pub(crate) fn now(&self) -> Timestamp {
        self.moment().now.into()
    }

    /// The time for background work to use. `None` while a jump is unconfirmed.
    pub(crate) fn trusted_moment(&self) -> Option<Moment> {
        let moment = self.moment();
        self.check(moment).is_none().then_some(moment)
    }

    /// The time of this moment, or the time before its jump while that is unconfirmed.
    pub(crate) fn trusted_time_at(&self, moment: Moment) -> Timestamp {
        match self.check(moment) {
            Some(unconfirmed) => unconfirmed.jump.from.timestamp(),
            None => moment.now.into(),
        }
    }

    /// Like `trusted_moment`, but also `None` until a test clock has been set.
    pub(crate) fn trusted_moment_once_set(&self) -> Option<Moment> {
        let is_unset = self.is_test() && self.first_set_to().is_none();
        self.trusted_moment().filter(|_| !is_unset)
    }

    /// The first time to which a test clock was set. Before that it tells the real time, which may
    /// be years from the test's dates. `None` for the real clock.
    pub(crate) fn first_set_to(&self) -> Option<Timestamp> {
        self.first_set_to.get().copied()
    }

    /// Whether this moment, which has just been read, comes from an unconfirmed jump backward.
    pub(crate) fn is_behind(&self, moment: Moment) -> bool {
        self.check(moment)
            .is_some_and(|unconfirmed| unconfirmed.jump.is_backward())
    }

    pub(crate) fn unconfirmed_jump(&self) -> Option<ClockLeap> {
        let UnconfirmedJump { jump, time_left } = self.check(self.moment())?;
        Some(ClockLeap {
            expected: jump.from.timestamp().to_date_time(),
            now: jump.to.timestamp().to_date_time(),
            believed_in_seconds: time_left.as_secs(),
        })
    }

    /// Whether a jump has been unconfirmed at any point in the last `time`.
    pub(crate) fn has_jumped_within(&self, time: Duration) -> bool {
        match &self.source {
            Source::Real(monitor) => monitor.has_jumped_within(time),
            Source::Test(_) => false,
        }
    }

    /// A test clock is always trusted.
    fn check(&self, moment: Moment) -> Option<UnconfirmedJump> {
        let Source::Real(monitor) = &self.source else {
            return None;
        };
        monitor.check(Reading {
            time: RealTime::from_unix_millis(moment.now.timestamp_millis()),
            taken: Instant::now(),
        })
    }

    /// Loads the last trusted time from SQL, so that a jump since the last run is noticed.
    pub(crate) async fn load_trusted_time(&self) -> StoreResult<()> {
        match &self.source {
            Source::Real(monitor) => monitor.load_trusted_time().await,
            Source::Test(_) => Ok(()),
        }
    }

    pub(crate) fn start_job(&self, jobs: &mut Supervisor) {
        if let Source::Real(monitor) = &self.source {
            jobs.start(monitor.clone());
        }
    }

    pub(crate) fn is_test(&self) -> bool {
        matches!(self.source, Source::Test(_))
    }

    /// Does nothing to the real clock.
    pub(crate) fn set(&self, now: DateTime<Utc>) {
        if let Source::Test(at) = &self.source {
            *at.write().expect("setting the clock cannot panic") = Some(now);
            self.first_set_to.get_or_init(|| now.into());
        }
    }
}
