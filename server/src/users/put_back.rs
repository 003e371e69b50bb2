//! Decides how SQL's copy of a user takes the place of what Redis has.

use daybit_shared::{Day, History, Month};

use super::Users;
use super::bitmap_steps::{BitmapChange, erasing_steps};
use super::decision::{Decision, Erasure, PutBack};
use super::idempotency::remembered_as;
use crate::store::redis::Step;
use crate::store::sql::ListedUser;
use crate::store::{Parent, Record, Snapshot, StoreResult, next_revision};

/// What is known about the bitmaps of the user who is replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bitmaps {
    /// They agree with the record, which is only behind.
    Sound,
    Doubtful,
}

impl Users {
    /// `copy` is the row's.
    pub(crate) async fn put_back(
        &self,
        snapshot: &Snapshot,
        row: &ListedUser,
        copy: Record,
        bitmaps: Bitmaps,
    ) -> StoreResult<Decision> {
        let old = &snapshot.record;
        let mut steps = match bitmaps {
            // A Redis that never had the user may have given their bit number to someone else.
            Bitmaps::Sound => Vec::new(),
            Bitmaps::Doubtful => reusing_bit(snapshot, row),
        };
        if bitmaps == Bitmaps::Sound && only_adds_days(old, &copy) {
            let in_redis = &old.user.history;
            let change = BitmapChange {
                in_redis,
                old: in_redis,
                new: &copy.user.history,
            };
            steps.extend(change.steps(self.horizons(), self.clock.moment().utc_day()));
        } else {
            let whole = self.reopen(&copy, &copy.user.history).await?;
            steps.extend(self.clearing_steps(old).await?);
            steps.extend(self.clearing_steps(&copy).await?);
            steps.extend(self.filling_steps(&copy, &whole));
        }
        for event in self.recent_keyed_events(&row.user).await? {
            steps.extend(remembered_as(copy.incarnation, &event).map(Step::Remember));
        }
        let revision = next_revision(copy.revision.max(old.revision));
        Ok(Decision::PutBack(Box::new(PutBack {
            record: Record { revision, ..copy },
            parent: row.tip.version.map(|version| Parent {
                version,
                revision: row.tip.revision,
            }),
            steps,
        })))
    }

    pub(crate) async fn erasure_of(&self, record: &Record) -> StoreResult<Decision> {
        Ok(Decision::Erase(Erasure {
            incarnation: record.incarnation,
            last_revision: record.revision,
            steps: self.clearing_steps(record).await?,
        }))
    }

    /// For a user whose record is missing. Their row says where their bits are.
    pub(super) async fn erasure_of_listed(
        &self,
        snapshot: &Snapshot,
        row: &ListedUser,
    ) -> StoreResult<Decision> {
        let mut steps = reusing_bit(snapshot, row);
        if let Some(Ok(copy)) = row.record.as_ref().map(|copy| copy.read()) {
            steps.extend(self.clearing_steps(&copy).await?);
        }
        let likely_months = self
            .horizons()
            .likely_open_months(self.clock.moment().utc_day());
        steps.extend(likely_months.into_iter().map(Step::DeleteMonth));
        Ok(Decision::Erase(Erasure {
            incarnation: row.tip.incarnation,
            last_revision: row.tip.revision,
            steps,
        }))
    }

    /// The checked days that the figures count, among these months.
    pub(crate) fn counted_days(&self, record: &Record, whole: &History) -> Vec<Day> {
        let first = self.first_counted_day(record);
        let mut days = Vec::new();
        for (month, marks) in whole.months() {
            let checked = marks
                .checked
                .offsets()
                .filter_map(|offset| month.day_at(offset));
            days.extend(checked.filter(|day| *day >= first));
        }
        days
    }

    /// No month before this one has a day that [`Users::counted_days`] gives.
    pub(crate) fn first_counted_month(&self) -> Month {
        if self.clock.is_test() {
            return Month::FIRST;
        }
        self.horizons()
            .first_counted_day(self.clock.moment().utc_day())
            .month()
    }

    fn first_counted_day(&self, record: &Record) -> Day {
        let mut today = self.clock.moment().utc_day();
        // A test clock tells the real time until it is set, which may be long after the data's.
        if self.clock.is_test() {
            today = today.min(record.user.account.last_today);
        }
        self.horizons().first_counted_day(today)
    }

    async fn clearing_steps(&self, record: &Record) -> StoreResult<Vec<Step>> {
        let dropped_before = self.redis.figures_from().await?.unwrap_or(Day::FIRST);
        // After `stats.days` is raised, days from before that mark are written again.
        let counted_from = self.first_counted_day(record).plus(-7);
        Ok(erasing_steps(record, dropped_before.min(counted_from)))
    }

    fn filling_steps(&self, record: &Record, whole: &History) -> Vec<Step> {
        let mut steps = Vec::new();
        for &(month, marks) in record.user.history.months() {
            if !marks.checked.is_empty() {
                steps.push(Step::PutMonth(month, marks.checked));
            }
        }
        steps.extend(
            self.counted_days(record, whole)
                .into_iter()
                .map(Step::CountUser),
        );
        steps
    }
}

fn reusing_bit(snapshot: &Snapshot, row: &ListedUser) -> Vec<Step> {
    let bit = row.bit.filter(|_| !snapshot.is_stored());
    Vec::from_iter(bit.map(Step::ReuseBit))
}

/// Whether the two differ only in months that are open in the new one.
fn only_adds_days(old: &Record, new: &Record) -> bool {
    let new_months = new.user.history.months();
    let is_still_open = |month: &Month| new_months.iter().any(|(open, _)| open == month);
    old.incarnation == new.incarnation
        && old.user.history.summary() == new.user.history.summary()
        && old
            .user
            .history
            .months()
            .iter()
            .all(|(month, _)| is_still_open(month))
}
