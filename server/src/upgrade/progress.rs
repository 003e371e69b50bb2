//! Progress messages for the long steps of the upgrade.

use std::time::{Duration, Instant};

const REPORT_EVERY: Duration = Duration::from_secs(2);

/// Logs how far one step of the upgrade has come.
pub(super) struct ProgressLog {
    step: &'static str,
    done: usize,
    last_report: Option<Instant>,
}

impl ProgressLog {
    pub(super) fn of(step: &'static str) -> Self {
        Self {
            step,
            done: 0,
            last_report: None,
        }
    }

    pub(super) fn add(&mut self, count: usize) {
        self.done += count;
        if self.done > 0
            && self
                .last_report
                .is_none_or(|at| at.elapsed() >= REPORT_EVERY)
        {
            tracing::info!(done = self.done, "upgrading: {}", self.step);
            self.last_report = Some(Instant::now());
        }
    }
}
