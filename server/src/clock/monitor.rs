//! The job that watches the real clock for jumps. The trusted time lives in memory, so a check
//! needs no store. SQL keeps a copy for the next start.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::jumps::{JumpDetector, Reading, TrustedTime, UnconfirmedJump};
use super::rows::{read_trusted_time, write_trusted_time};
use crate::db::Sql;
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

const PAUSE: Duration = Duration::from_secs(1);

/// Far shorter than a jump, and rare enough to cost nothing.
const STORED_EVERY: Duration = Duration::from_hours(1);

#[derive(Clone)]
pub(super) struct ClockMonitor {
    sql: Arc<Sql>,
    time_to_confirm: Duration,
    state: Arc<Mutex<State>>,
}

struct State {
    detector: JumpDetector,
    stored: Option<TrustedTime>,
    was_unconfirmed: bool,
    last_unconfirmed: Option<Instant>,
}

impl ClockMonitor {
    /// The monitor trusts the present time until `load_trusted_time` is called.
    pub(super) fn new(sql: Arc<Sql>, time_to_confirm: Duration) -> Self {
        let trusted_time = TrustedTime {
            time: RealTime::now(),
            last_jump: None,
        };
        let state = State {
            detector: JumpDetector::new(trusted_time, time_to_confirm, Instant::now()),
            stored: None,
            was_unconfirmed: false,
            last_unconfirmed: None,
        };
        Self {
            sql,
            time_to_confirm,
            state: Arc::new(Mutex::new(state)),
        }
    }

    /// Continues from the time that was trusted before this start.
    pub(super) async fn load_trusted_time(&self) -> StoreResult<()> {
        let stored = read_trusted_time(&self.sql).await?;
        // With no users, a wrong clock has nothing to harm.
        let trusted_time = stored.unwrap_or(TrustedTime {
            time: RealTime::now(),
            last_jump: None,
        });
        let detector = JumpDetector::new(trusted_time, self.time_to_confirm, Instant::now());
        self.state().detector = detector;
        self.state().stored = stored;
        // The time is stored at once, before a write at a wrong time can be taken for the last
        // trusted one.
        self.store_trusted_time().await
    }

    /// Checks a reading, and logs when the clock stops or starts being trusted.
    pub(super) fn check(&self, reading: Reading) -> Option<UnconfirmedJump> {
        let mut state = self.state();
        let unconfirmed = state.detector.check(reading);
        let clock = reading.time.timestamp().to_date_time();
        match unconfirmed {
            Some(unconfirmed) if !state.was_unconfirmed => tracing::warn!(
                %clock,
                expected = %unconfirmed.jump.from.timestamp().to_date_time(),
                believed_in_seconds = unconfirmed.time_left.as_secs(),
                "the clock has leapt; nothing is archived or deleted until it is put right or holds"
            ),
            None if state.was_unconfirmed => tracing::info!(%clock, "the clock is believed again"),
            _ => {}
        }
        state.was_unconfirmed = unconfirmed.is_some();
        if unconfirmed.is_some() {
            state.last_unconfirmed = Some(reading.taken);
        }
        unconfirmed
    }

    pub(super) fn has_jumped_within(&self, time: Duration) -> bool {
        // The job may not have seen the jump yet.
        self.check(Reading::now());
        self.state()
            .last_unconfirmed
            .is_some_and(|at| at.elapsed() < time)
    }

    async fn store_trusted_time(&self) -> StoreResult<()> {
        self.check(Reading::now());
        let trusted_time = self.state().detector.trusted_time();
        let is_fresh =
            |stored: TrustedTime| stored.time.distance_to(trusted_time.time) < STORED_EVERY;
        if self.state().stored.is_some_and(is_fresh) {
            return Ok(());
        }
        write_trusted_time(&self.sql, trusted_time).await?;
        self.state().stored = Some(trusted_time);
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("judging a reading cannot panic")
    }
}

impl Job for ClockMonitor {
    const NAME: &'static str = "clock";

    async fn round(&self) -> Result<Duration> {
        self.store_trusted_time().await?;
        Ok(PAUSE)
    }
}
