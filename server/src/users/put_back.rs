//! Decides how SQL's copy of a user takes the place of what Redis has.

use daybit_shared::{Day, History, Month};

use super::Users;
use super::bitmap_steps::erasing_steps;
use super::decision::{Decision, Erasure, PutBack};
use super::idempotency::remembered_as;
use crate::actor::Actor;
use crate::horizons::REWRITTEN_FIGURE_DAYS;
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
            steps.extend(self.bitmap_steps(old, &copy, |_| None));
        } else {
            steps.extend(self.clearing_steps(old).await?);
            steps.extend(self.clearing_steps(&copy).await?);
            steps.extend(self.filling_steps(&copy).await?);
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

    pub(crate) async fn erasure_of(&self, record: &Record, actor: Actor) -> StoreResult<Decision> {
        Ok(Decision::Erase(Erasure {
            actor,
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
        actor: Actor,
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
            actor,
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
            today = today.min(record.latest_today());
        }
        self.horizons().first_counted_day(today)
    }

    async fn clearing_steps(&self, record: &Record) -> StoreResult<Vec<Step>> {
        let dropped_before = self.redis.figures_from().await?;
        let first_written = self.first_counted_day(record).plus(-REWRITTEN_FIGURE_DAYS);
        let first_day = dropped_before.min(first_written);
        let whole = self.with_shelved(record).await?;
        let tracks = whole.each_track();
        Ok(tracks
            .flat_map(|track| erasing_steps(&track, first_day))
            .collect())
    }

    async fn filling_steps(&self, record: &Record) -> StoreResult<Vec<Step>> {
        let mut steps = Vec::new();
        for &(month, marks) in record.user.history.months() {
            if !marks.checked.is_empty() {
                steps.push(Step::PutMonth(month, marks.checked));
            }
        }
        for track in self.with_shelved(record).await?.each_track() {
            let whole = self.reopen(&track, &track.user.history).await?;
            let days = self.counted_days(record, &whole).into_iter();
            steps.extend(days.map(|day| Step::CountUser(track.track, day)));
        }
        Ok(steps)
    }
}

fn reusing_bit(snapshot: &Snapshot, row: &ListedUser) -> Vec<Step> {
    let bit = row.bit.filter(|_| !snapshot.is_stored());
    Vec::from_iter(bit.map(Step::ReuseBit))
}

/// Whether the two differ only in months that are open in the new one.
fn only_adds_days(old: &Record, new: &Record) -> bool {
    let only_adds = |track| adds_to(&old.only(track).user.history, &new.only(track).user.history);
    old.incarnation == new.incarnation
        && old.shelf == new.shelf
        && old.tracks().into_iter().chain(new.tracks()).all(only_adds)
}

fn adds_to(old: &History, new: &History) -> bool {
    let is_still_open = |month: &Month| new.months().iter().any(|(open, _)| open == month);
    old.summary() == new.summary() && old.months().iter().all(|(month, _)| is_still_open(month))
}
