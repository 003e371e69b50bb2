//! How often one user, or one address, may do something. Each server counts for itself.

use std::{hash::Hash, num::NonZeroU32};

use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};

use crate::http::{Problem, Result};

pub(in crate::http) struct Rate<K: Hash + Eq + Clone>(
    Option<DefaultKeyedRateLimiter<K>>,
    &'static str,
);

impl<K: Hash + Eq + Clone> Rate<K> {
    pub(super) fn new(count: u32, per: fn(NonZeroU32) -> Quota, refusal: &'static str) -> Self {
        Self(
            NonZeroU32::new(count).map(|count| DefaultKeyedRateLimiter::keyed(per(count))),
            refusal,
        )
    }

    pub(in crate::http) fn take(&self, key: &K) -> Result<()> {
        let Self(Some(limiter), refusal) = self else {
            return Ok(());
        };
        let wait = |until: governor::NotUntil<_>| {
            until.wait_time_from(limiter.clock().now()).as_secs() + 1
        };
        limiter
            .check_key(key)
            .map_err(|until| Problem::rate_limited(refusal, wait(until)))
    }

    pub(super) fn forget_idle(&self) {
        if let Some(limiter) = &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}
