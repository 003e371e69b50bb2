//! Keeps watch on the real clock. The belief lives in memory, so that asking needs no store. SQL
//! keeps a copy for the next start.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::jumps::{Belief, Doubt, Judge, Reading};
use super::rows::{load_belief, save_belief};
use crate::db::Sql;
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

const PAUSE: Duration = Duration::from_secs(1);

/// Far below a leap, and rare enough to cost nothing.
const STORED_EVERY: Duration = Duration::from_hours(1);

#[derive(Clone)]
pub(super) struct Watch {
    sql: Arc<Sql>,
    patience: Duration,
    state: Arc<Mutex<State>>,
}

struct State {
    judge: Judge,
    stored: Option<Belief>,
    was_in_doubt: bool,
    last_doubt: Option<Instant>,
}

impl Watch {
    /// It believes the present time until `recall`.
    pub(super) fn new(sql: Arc<Sql>, patience: Duration) -> Self {
        let belief = Belief {
            time: RealTime::now(),
            last_leap: None,
        };
        let state = State {
            judge: Judge::new(belief, patience, Instant::now()),
            stored: None,
            was_in_doubt: false,
            last_doubt: None,
        };
        Self {
            sql,
            patience,
            state: Arc::new(Mutex::new(state)),
        }
    }

    /// Goes on from what was believed before this start.
    pub(super) async fn recall(&self) -> StoreResult<()> {
        let stored = load_belief(&self.sql).await?;
        // With no users, a wrong clock has nothing to harm.
        let belief = stored.unwrap_or(Belief {
            time: RealTime::now(),
            last_leap: None,
        });
        let judge = Judge::new(belief, self.patience, Instant::now());
        self.state().judge = judge;
        self.state().stored = stored;
        // Before any write at a wrong time can pass for the last one.
        self.store_belief().await
    }

    /// Logs when a doubt begins and when it ends.
    pub(super) fn doubt(&self, reading: Reading) -> Option<Doubt> {
        let mut state = self.state();
        let doubt = state.judge.doubt(reading);
        let clock = reading.time.timestamp().to_date_time();
        match doubt {
            Some(doubt) if !state.was_in_doubt => tracing::warn!(
                %clock,
                expected = %doubt.leap.from.timestamp().to_date_time(),
                believed_in_seconds = doubt.time_left.as_secs(),
                "the clock has leapt; nothing is archived or deleted until it is put right or holds"
            ),
            None if state.was_in_doubt => tracing::info!(%clock, "the clock is believed again"),
            _ => {}
        }
        state.was_in_doubt = doubt.is_some();
        if doubt.is_some() {
            state.last_doubt = Some(reading.taken);
        }
        doubt
    }

    pub(super) fn has_doubted_within(&self, time: Duration) -> bool {
        // The job may not have seen the leap yet.
        self.doubt(Reading::now());
        self.state()
            .last_doubt
            .is_some_and(|at| at.elapsed() < time)
    }

    async fn store_belief(&self) -> StoreResult<()> {
        self.doubt(Reading::now());
        let belief = self.state().judge.belief();
        let is_fresh = |stored: Belief| stored.time.distance_to(belief.time) < STORED_EVERY;
        if self.state().stored.is_some_and(is_fresh) {
            return Ok(());
        }
        save_belief(&self.sql, belief).await?;
        self.state().stored = Some(belief);
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("judging a reading cannot panic")
    }
}

impl Job for Watch {
    const NAME: &'static str = "clock";

    async fn round(&self) -> Result<Duration> {
        self.store_belief().await?;
        Ok(PAUSE)
    }
}
