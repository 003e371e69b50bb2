use std::time::{Duration, Instant};

use crate::store::{StoreError, StoreResult};

const FIRST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(64);
const PATIENCE: Duration = Duration::from_secs(10);

/// Long enough for a comparison that finds nothing lost, or that gives up on SQL.
const RECOVERY_PATIENCE: Duration = Duration::from_millis(1500);
const RECOVERY_PAUSE: Duration = Duration::from_millis(20);

/// Paces the tries of something that loses races with a user's other writes.
pub(crate) struct Backoff {
    started: Instant,
    pause: Duration,
}

impl Backoff {
    pub(crate) fn start() -> Self {
        Self {
            started: Instant::now(),
            pause: Duration::ZERO,
        }
    }

    /// The same as [`Backoff::wait`], for a commit that is held after a restart or a failover.
    pub(crate) async fn wait_for_recovery(&self) -> StoreResult<()> {
        if self.started.elapsed() > RECOVERY_PATIENCE {
            return Err(StoreError::Recovering);
        }
        tokio::time::sleep(RECOVERY_PAUSE).await;
        Ok(())
    }

    /// Waits before the next try, or gives up.
    pub(crate) async fn wait(&mut self) -> StoreResult<()> {
        if self.started.elapsed() > PATIENCE {
            return Err(StoreError::Contended);
        }
        // Most races are a double click, whose second try finds a repeat, so that one is at once.
        if !self.pause.is_zero() {
            // Jitter keeps those who lost together from coming back together.
            tokio::time::sleep(self.pause.mul_f64(rand::random())).await;
        }
        self.pause = (self.pause * 2).clamp(FIRST_PAUSE, LONGEST_PAUSE);
        Ok(())
    }
}
