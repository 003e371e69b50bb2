//! Which days a user has checked or frozen, and the streaks that follow from them.
//!
//! A day is *marked* if it is checked or frozen. It is *covered* if it is marked or excused.

mod day_set;
mod excuses;
mod marks;
mod period;
mod recent_freeze;
mod shared_streak;
mod start;
mod status;
mod streak;
mod summary;
mod week;
mod weekly_streak;

pub use day_set::DaySet;
pub use excuses::{Excuse, Excuses};
pub use marks::MonthMarks;
pub use recent_freeze::RecentFreeze;
pub use shared_streak::{Member, SharedStreak};
pub use start::{BlankReason, HistoryStart};
pub use status::Status;
pub use streak::{Streak, StreakBreak, StreakUnit};
pub use summary::Summary;
pub use week::{DayCount, PeriodStatus, WeekRule, WeekSummary};

use serde::{Deserialize, Serialize};

use crate::{Day, DayRange, Month};

/// A user's days. The *open* months are held day by day, and all earlier ones only as a summary.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    summary: Summary,
    /// Oldest first, and none before `summary.until`.
    months: Vec<(Month, MonthMarks)>,
}

impl History {
    /// Leaves out months that the summary already holds. If a month is given twice, the later entry
    /// wins.
    pub fn new(summary: Summary, months: impl IntoIterator<Item = (Month, MonthMarks)>) -> Self {
        let mut history = Self {
            summary,
            months: Vec::new(),
        };
        for (month, marks) in months {
            if history.is_open(month) {
                *history.marks_mut(month) = marks;
            }
        }
        history
    }

    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// The open months that have ever held a mark, oldest first.
    pub fn months(&self) -> &[(Month, MonthMarks)] {
        &self.months
    }

    /// A month is open while its single days are held. Earlier months are only in the summary.
    pub fn is_open(&self, month: Month) -> bool {
        month >= self.summary.until
    }

    /// Empty for a month that is not open.
    pub fn marks(&self, month: Month) -> MonthMarks {
        self.stored(month).unwrap_or_default()
    }

    /// `None` if the month is not open, or has no entry.
    pub fn stored(&self, month: Month) -> Option<MonthMarks> {
        let (_, marks) = self.months[self.position(month).ok()?];
        Some(marks)
    }

    /// Whether any day is or was checked, or is frozen or excused.
    pub fn has_days(&self) -> bool {
        !self.months.is_empty() || self.summary.total > 0
    }

    pub fn status(&self, day: Day, today: Day) -> Status {
        self.marks(day.month()).status(day, today)
    }

    /// A history that has only these days.
    pub fn within(&self, days: DayRange) -> Self {
        let months = self.months.iter().map(|&(month, marks)| {
            let kept = DaySet::of_range(days, month);
            let marks = MonthMarks {
                checked: marks.checked.intersection(kept),
                frozen: marks.frozen.intersection(kept),
                excuses: marks.excuses.among(kept),
                ..MonthMarks::default()
            };
            (month, marks)
        });
        let mut history = Self::new(Summary::default(), months);
        history.count_by(self.week_rule());
        history
    }

    /// Gives an open month the checked days that its bitmap has.
    pub fn set_checked(&mut self, month: Month, days: DaySet) {
        self.marks_mut(month).checked = days;
    }

    /// Moves the months before `until` into the summary. No streak changes.
    pub fn summarize_before(&mut self, until: Month) {
        let count = self.months.partition_point(|(month, _)| *month < until);
        for (month, marks) in self.months.drain(..count) {
            self.summary.add(month, marks);
        }
        self.summary.skip_to(until);
    }

    /// Reopens the summarized months from `first` on, whose own marks are lost. `known` gives what
    /// other sources say of their days, and is applied in order. Checked days that it lacks still
    /// count in the summary.
    pub fn reopen_from(&mut self, first: Month, known: impl IntoIterator<Item = (Day, Status)>) {
        let lost = first..self.summary.until;
        self.summary.until = first;
        self.summary.end_run();
        for (day, status) in known {
            if lost.contains(&day.month()) {
                self.set(day, status);
            }
        }

        let found = self
            .checked_days()
            .filter(|day| lost.contains(&day.month()));
        let found = found.count() as u32;
        self.summary.total = self.summary.total.saturating_sub(found);
        self.summary.longest = self.summary.longest.min(self.summary.total);

        let is_lost = |day: &mut Day| lost.contains(&day.month());
        if let Some(day) = self.summary.last_checked.take_if(is_lost)
            && !self.is_checked(day)
        {
            // Its reward has been paid, so checking it again must earn nothing.
            self.marks_mut(day.month()).revoked.insert(day.offset());
        }
    }

    pub(crate) fn first_open_day(&self) -> Day {
        self.summary.until.first_day()
    }

    pub(crate) fn is_revoked(&self, day: Day) -> bool {
        self.marks(day.month()).revoked.contains(day.offset())
    }

    pub(crate) fn is_checked(&self, day: Day) -> bool {
        self.marks(day.month()).checked.contains(day.offset())
    }

    pub fn is_frozen_at_a_cost(&self, day: Day) -> bool {
        let marks = self.marks(day.month());
        marks
            .frozen
            .without(marks.frozen_free)
            .contains(day.offset())
    }

    /// Whether the day is checked, frozen or excused.
    pub(crate) fn is_covered(&self, day: Day) -> bool {
        self.marks(day.month()).covered().contains(day.offset())
    }

    /// The checked days of the open months, oldest first.
    pub fn checked_days(&self) -> impl DoubleEndedIterator<Item = Day> {
        self.days_in(|marks| marks.checked)
    }

    pub(crate) fn marked_days(&self) -> impl DoubleEndedIterator<Item = Day> {
        self.days_in(MonthMarks::marked)
    }

    fn days_in(&self, set_of: fn(MonthMarks) -> DaySet) -> impl DoubleEndedIterator<Item = Day> {
        self.months.iter().flat_map(move |&(month, marks)| {
            let offsets = set_of(marks).offsets();
            offsets.filter_map(move |offset| month.day_at(offset))
        })
    }

    pub(crate) fn last_checked_by(&self, last: Day) -> Option<Day> {
        let open = self.checked_days().rfind(|day| *day <= last);
        open.or(self.summary.last_checked)
    }

    pub(crate) fn last_marked_by(&self, last: Day) -> Option<Day> {
        self.marked_days().rfind(|day| *day <= last)
    }

    pub(crate) fn set(&mut self, day: Day, status: Status) {
        self.marks_mut(day.month()).set(day, status);
    }

    /// Call it when today has moved back, so that these days have not ended after all.
    pub(crate) fn drop_excuses_from(&mut self, first: Day) {
        let first_month = first.month();
        for (month, marks) in &mut self.months {
            if *month >= first_month {
                marks.excuses = marks.excuses.among(DaySet::before(first, *month));
            }
        }
    }

    pub(crate) fn marks_mut(&mut self, month: Month) -> &mut MonthMarks {
        let position = match self.position(month) {
            Ok(found) => found,
            Err(gap) => {
                self.months.insert(gap, (month, MonthMarks::default()));
                gap
            }
        };
        let (_, marks) = &mut self.months[position];
        marks
    }

    /// The month's index or, as the error, the index at which to insert it.
    fn position(&self, month: Month) -> Result<usize, usize> {
        self.months
            .binary_search_by_key(&month, |(month, _)| *month)
    }
}
