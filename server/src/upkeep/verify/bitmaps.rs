//! Compares a user's bitmaps with their record.

use daybit_shared::{History, Month, wire::UserId};

use super::{Finding, Verifier};
use crate::store::{Head, Record, StoreResult};

impl Verifier {
    pub(super) async fn stray_month(
        &self,
        user: &UserId,
        record: &Record,
        month: Month,
    ) -> StoreResult<Finding> {
        let is_open = record
            .user
            .history
            .months()
            .iter()
            .any(|(open, _)| *open == month);
        if is_open || !self.redis.month_persists(user, month).await? {
            return Ok(None);
        }
        Ok(Some(format!(
            "Redis has a bitmap for {month} that the record does not know"
        )))
    }

    /// For the track in focus. `whole` is its history with its archived months opened.
    pub(super) async fn compare_bitmaps(
        &self,
        user: &UserId,
        head: Option<Head>,
        record: &Record,
        whole: &History,
    ) -> StoreResult<Finding> {
        match self.compare_months(user, record).await? {
            Some(detail) => Ok(Some(detail)),
            None => self.compare_headcounts(user, head, record, whole).await,
        }
    }

    async fn compare_months(&self, user: &UserId, record: &Record) -> StoreResult<Finding> {
        if !record.track.is_default() {
            return Ok(None);
        }
        let history = &record.user.history;
        let months: Vec<_> = history.months().iter().map(|(month, _)| *month).collect();
        let counts = self.redis.bit_counts(user, &months).await?;
        for (month, count) in months.into_iter().zip(counts) {
            if history.marks(month).checked.count() != count {
                return Ok(Some(format!(
                    "the bitmap for {month} has bits past the month's end"
                )));
            }
        }
        Ok(None)
    }

    async fn compare_headcounts(
        &self,
        user: &UserId,
        head: Option<Head>,
        record: &Record,
        whole: &History,
    ) -> StoreResult<Finding> {
        let (Some(head), Some(first_month)) = (head, record.first_kept_month()) else {
            return Ok(None);
        };
        // Another server may be dropping the first counted day just now.
        let counted_from = self
            .horizons
            .first_counted_day(self.clock.moment().utc_day())
            .plus(1);
        let dropped_before = self.redis.figures_from().await?;
        let first_day = first_month
            .first_day()
            .max(counted_from)
            .max(dropped_before);

        let days: Vec<_> = first_day.through(record.user.account.last_today).collect();
        let counted = self
            .redis
            .counted_on(user, head.bit, record.track, &days)
            .await?;
        for (day, is_counted) in days.into_iter().zip(counted) {
            if whole.status(day, day).is_checked() != is_counted {
                return Ok(Some(format!(
                    "the headcount for {day} disagrees with the user's month"
                )));
            }
        }
        Ok(None)
    }
}
