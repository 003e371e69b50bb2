//! Rate limits for each user or address. Each server counts separately.

use std::hash::Hash;

use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};

use crate::http::{Problem, Result};

pub(in crate::http) struct Rate<K: Hash + Eq + Clone> {
    /// `None` if the limit is turned off.
    limiter: Option<DefaultKeyedRateLimiter<K>>,
    refusal: &'static str,
}

impl<K: Hash + Eq + Clone> Rate<K> {
    pub(super) fn new(quota: Option<Quota>, refusal: &'static str) -> Self {
        Self {
            limiter: quota.map(DefaultKeyedRateLimiter::keyed),
            refusal,
        }
    }

    /// Counts one use, or fails with the time to wait for the next.
    pub(in crate::http) fn take(&self, key: &K) -> Result<()> {
        let Some(limiter) = &self.limiter else {
            return Ok(());
        };
        if let Err(not_until) = limiter.check_key(key) {
            let wait = not_until.wait_time_from(limiter.clock().now());
            return Err(Problem::rate_limited(self.refusal, wait.as_secs() + 1));
        }
        Ok(())
    }

    pub(super) fn forget_idle(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}
