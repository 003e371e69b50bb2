//! Runs background work, and keeps it running.
//!
//! Every server runs every job: each is safe to run twice at once, or holds a lease. A job is a
//! series of rounds. One that fails or panics is logged and counted, and the next follows it.

use std::{panic::AssertUnwindSafe, time::Duration};

use futures_util::FutureExt;
use prometheus::{IntCounter, IntCounterVec};
use tokio::task::JoinSet;

use super::error::Result;

pub(crate) trait Job: Send + Sync + 'static {
    /// Its name in logs and metrics.
    const NAME: &'static str;
    const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

    fn first_pause(&self) -> Duration {
        Duration::ZERO
    }

    /// Does one round, and says how long to pause after it.
    fn round(&self) -> impl Future<Output = Result<Duration>> + Send;
}

pub(crate) struct Supervisor {
    tasks: JoinSet<()>,
    failures: IntCounterVec,
}

impl Supervisor {
    pub(crate) fn new(failures: IntCounterVec) -> Self {
        Self {
            tasks: JoinSet::new(),
            failures,
        }
    }

    pub(crate) fn start<J: Job>(&mut self, job: J) {
        let failures = self.failures.with_label_values(&[J::NAME]);
        self.tasks.spawn(supervise(job, failures));
    }

    /// Cancels every job, even in the middle of a round.
    pub(crate) async fn stop(mut self) {
        self.tasks.shutdown().await;
    }
}

/// Logs only when the job starts or stops failing, so an outage is two lines and not thousands.
async fn supervise<J: Job>(job: J, failures: IntCounter) {
    let mut pause = job.first_pause();
    let mut is_failing = false;
    loop {
        tokio::time::sleep(pause).await;
        match guarded_round(&job).await {
            Ok(next_pause) => {
                if is_failing {
                    tracing::info!(job = J::NAME, "working again");
                }
                is_failing = false;
                pause = next_pause;
            }
            Err(error) => {
                if !is_failing {
                    tracing::warn!(job = J::NAME, %error, "failed; trying again until it works");
                }
                failures.inc();
                is_failing = true;
                pause = J::PAUSE_AFTER_FAILURE;
            }
        }
    }
}

/// A job keeps its progress in the stores, so a round that panics leaves nothing half done.
async fn guarded_round(job: &impl Job) -> anyhow::Result<Duration> {
    match AssertUnwindSafe(async { job.round().await })
        .catch_unwind()
        .await
    {
        Ok(result) => Ok(result?),
        Err(_) => Err(anyhow::anyhow!("it panicked")),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use tokio::sync::mpsc;

    use super::*;
    use crate::support::{error::Error, metrics::Metrics};

    struct Unlucky {
        rounds: AtomicU32,
        worked: mpsc::UnboundedSender<u32>,
    }

    impl Job for Unlucky {
        const NAME: &'static str = "unlucky";

        async fn round(&self) -> Result<Duration> {
            match self.rounds.fetch_add(1, Ordering::Relaxed) {
                0 => panic!("a bug"),
                1 => Err(Error::Invalid("a fault".into())),
                round => {
                    self.worked.send(round).unwrap();
                    Ok(Duration::from_hours(1))
                }
            }
        }
    }

    #[tokio::test]
    async fn a_job_goes_on_after_a_panic_and_a_failure_and_both_are_counted() {
        let failures = Metrics::new().unwrap().job_failures;
        let (worked, mut reports) = mpsc::unbounded_channel();
        let mut jobs = Supervisor::new(failures.clone());
        jobs.start(Unlucky {
            rounds: AtomicU32::new(0),
            worked,
        });

        assert_eq!(reports.recv().await, Some(2));
        assert_eq!(failures.with_label_values(&["unlucky"]).get(), 2);
    }
}
