//! Dates the changes that are made before a test clock is first set, as at start-up.
//!
//! Until then the clock tells the real time, which may be years from the test's dates. A change that
//! kept such a date would reach into the test's past, or lie in its future.

use std::collections::BTreeSet;
use std::sync::MutexGuard;

use chrono::{DateTime, Utc};
use daybit_shared::Timestamp;

use super::RuleStore;
use super::rows::redate_rule_versions;
use super::version::RuleVersion;
use crate::support::store_error::StoreResult;

impl RuleStore {
    /// Sets the test clock. The first time, the versions that this server has made get that date.
    pub(crate) async fn set_test_clock(&self, now: DateTime<Utc>) -> StoreResult<()> {
        let provisional = self.provisional_dates().clone();
        if !provisional.is_empty() {
            redate_rule_versions(&self.sql, &provisional, now.into()).await?;
            self.refresh().await?;
            self.provisional_dates().clear();
        }
        self.clock.set(now);
        Ok(())
    }

    pub(super) fn note_if_provisional(&self, versions: &[RuleVersion]) {
        if self.clock.is_test() && self.clock.first_set_to().is_none() {
            let dates = versions.iter().map(|version| Timestamp::from(version.at));
            self.provisional_dates().extend(dates);
        }
    }

    fn provisional_dates(&self) -> MutexGuard<'_, BTreeSet<Timestamp>> {
        self.provisional_dates
            .lock()
            .expect("no holder of the lock can panic")
    }
}
