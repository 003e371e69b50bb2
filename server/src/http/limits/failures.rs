//! A limit on failed attempts from one address. Unlike a rate, it can be checked without counting.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::http::{Result, problem::Problem};

const WINDOW: Duration = Duration::from_mins(1);

pub(in crate::http) struct FailureLimit {
    /// 0 turns the limit off.
    per_minute: u32,
    refusal: &'static str,
    failures: Mutex<HashMap<IpAddr, Failures>>,
}

struct Failures {
    since: Instant,
    count: u32,
}

impl FailureLimit {
    pub(super) fn new(per_minute: u32, refusal: &'static str) -> Self {
        Self {
            per_minute,
            refusal,
            failures: Mutex::default(),
        }
    }

    /// Refuses an address that has used up its failures.
    pub(in crate::http) fn check(&self, address: IpAddr) -> Result<()> {
        if let Some(failures) = self.failures().get(&address)
            && self.per_minute > 0
            && failures.count >= self.per_minute
            && let Some(wait) = WINDOW.checked_sub(failures.since.elapsed())
        {
            return Err(Problem::rate_limited(self.refusal, wait.as_secs() + 1));
        }
        Ok(())
    }

    pub(in crate::http) fn count(&self, address: IpAddr) {
        let none = || Failures {
            since: Instant::now(),
            count: 0,
        };
        let mut all = self.failures();
        let failures = all.entry(address).or_insert_with(none);
        if failures.since.elapsed() >= WINDOW {
            *failures = none();
        }
        failures.count += 1;
    }

    pub(super) fn forget_idle(&self) {
        let mut all = self.failures();
        all.retain(|_, failures| failures.since.elapsed() < WINDOW);
        all.shrink_to_fit();
    }

    fn failures(&self) -> MutexGuard<'_, HashMap<IpAddr, Failures>> {
        self.failures.lock().expect("nothing panics under it")
    }
}
