//! Exponential backoff for failed deliveries.

use std::time::Duration;

use crate::config;

/// When an event that failed is sent again.
#[derive(Clone, Copy)]
pub(super) struct RetryPolicy {
    first_pause: Duration,
    longest_pause: Duration,
    pub(super) most_attempts: u32,
}

impl RetryPolicy {
    pub(super) fn new(delivery: &config::Delivery) -> Self {
        Self {
            first_pause: Duration::from_millis(delivery.first_retry_ms.into()),
            longest_pause: Duration::from_secs(delivery.longest_retry_seconds.into()),
            most_attempts: delivery.attempts,
        }
    }

    /// The pause doubles with each failure. Jitter keeps events that failed together from being
    /// retried together.
    pub(super) fn pause_after(self, failures: u32) -> Duration {
        let doublings = failures.saturating_sub(1).min(30);
        let pause = self.longest_pause.min(self.first_pause * (1 << doublings));
        pause.mul_f64(rand::random_range(0.5..=1.0))
    }
}
