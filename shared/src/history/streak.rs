//! Streaks by bit operations.
//!
//! A *run* is a stretch of checked, frozen or excused days; its length counts the checked ones.
//! Where streaks count weeks, each function here hands over to `weekly_streak`.

use std::iter;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Day, History, Month, Summary, WeekRule};

/// A user's streaks in one track. A streak is an unbroken stretch of checked, frozen and excused
/// days, and only its checked days add to its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Streak {
    /// The length of the streak that includes today, or yesterday while today is still open. It is
    /// 0 if there is none.
    pub current: u32,
    /// The length of the user's longest streak.
    pub longest: u32,
    /// How many days are checked in all. This counts days even on a weekly track.
    pub total: u32,
    /// Whether `current` and `longest` count days or weeks.
    pub unit: StreakUnit,
}

/// What the length of a streak counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum StreakUnit {
    #[default]
    Day,
    Week,
}

impl StreakUnit {
    pub fn of(week_rule: Option<WeekRule>) -> Self {
        week_rule.map_or(Self::Day, |_| Self::Week)
    }
}

/// Where a streak ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreakBreak {
    /// The day that ended it, or the last of the week that did.
    pub missed: Day,
    /// How long it had grown.
    pub length: u32,
}

impl History {
    /// The summary of every day, open months included.
    pub fn totals(&self) -> Summary {
        let mut totals = self.summary;
        for &(month, marks) in &self.months {
            totals.add(month, marks);
        }
        totals
    }

    /// ```
    /// # use daybit_shared::*;
    /// let checked = |offsets: &[u32]| MonthMarks {
    ///     checked: offsets.iter().copied().collect(),
    ///     ..MonthMarks::default()
    /// };
    /// let december = Month::new(2025, 12).unwrap();
    /// let months = [(december, checked(&[29, 30])), (december.plus(1), checked(&[0]))];
    /// let new_year = History::new(Summary::default(), months);
    ///
    /// let current = |today: &str| new_year.streak(today.parse().unwrap()).current;
    /// assert_eq!(current("2026-01-01"), 3);
    /// assert_eq!(current("2026-01-02"), 3);
    /// assert_eq!(current("2026-01-03"), 0);
    /// ```
    pub fn streak(&self, today: Day) -> Streak {
        let Summary { longest, total, .. } = self.totals();
        Streak {
            current: self.current(today),
            longest,
            total,
            unit: StreakUnit::of(self.week_rule()),
        }
    }

    /// The length of the run that holds today or, while today is open, yesterday.
    pub(crate) fn current(&self, today: Day) -> u32 {
        if self.week_rule().is_some() || self.is_covered(today) {
            self.streak_as_of(today)
        } else {
            self.run_before(today)
        }
    }

    /// The checked days in this day's run, up to and including it. The day's month must be open.
    pub fn streak_as_of(&self, day: Day) -> u32 {
        if let Some(rule) = self.week_rule() {
            return self.weeks_as_of(rule, day);
        }
        let mut month = day.month();
        let mut last_offset = day.offset();
        let mut length = 0;
        while self.is_open(month) {
            let marks = self.marks(month);
            let stretch = marks.covered().stretch_ending_at(last_offset);
            let reaches_the_first = stretch.start == 0;
            length += marks.checked.count_within(stretch);
            if !reaches_the_first || month == Month::FIRST {
                return length;
            }
            month = month.plus(-1);
            last_offset = month.length() - 1;
        }
        length + self.summary.open_run
    }

    /// The length of the part of a run that ends just before this day's period.
    pub(crate) fn run_before(&self, day: Day) -> u32 {
        if let Some(rule) = self.week_rule() {
            return self.weeks_before(rule, day);
        }
        day.previous()
            .map_or(0, |yesterday| self.streak_as_of(yesterday))
    }

    /// The length of the part of a run that starts just after this day's period.
    pub(crate) fn run_after(&self, day: Day) -> u32 {
        if let Some(rule) = self.week_rule() {
            return self.weeks_after(rule, day);
        }
        let mut month = day.month();
        let mut first_offset = day.offset() + 1;
        let mut length = 0;
        loop {
            let marks = self.marks(month);
            let stretch = marks.covered().stretch_starting_at(first_offset);
            let reaches_the_last = stretch.end >= month.length();
            length += marks.checked.count_within(stretch);
            if !reaches_the_last || month == Month::LAST {
                return length;
            }
            month = month.plus(1);
            first_offset = 0;
        }
    }

    /// Whether `day` would be in one run with `from`, if it were checked. Only the open months are
    /// looked at.
    pub(crate) fn has_run_from(&self, from: Day, day: Day) -> bool {
        let first = from.min(day).max(self.first_open_day());
        let mut between = first.through(from.max(day));
        between.all(|other| other == day || self.is_covered(other))
    }

    /// The unbroken stretch of days that holds this one, as far as the open months reach.
    pub fn run_around(&self, day: Day) -> Option<RangeInclusive<Day>> {
        let is_covered = |day: &Day| self.is_covered(*day);
        let backwards = iter::successors(Some(day), |day| day.previous());
        let first = backwards.take_while(is_covered).last()?;
        let last = day.through(Day::LAST).take_while(is_covered).last()?;
        Some(first..=last)
    }

    /// Where a streak last ended. Looks at open months only.
    pub fn last_break(&self, today: Day) -> Option<StreakBreak> {
        if let Some(rule) = self.week_rule() {
            return self.last_short_week(rule, today);
        }
        for &(month, marks) in self.months.iter().rev() {
            let mut latest = None;
            for run in marks.covered().runs() {
                let last_day = run.last_offset().and_then(|offset| month.day_at(offset));
                if let Some(found) = last_day.and_then(|day| self.break_after(day, today)) {
                    latest = Some(found);
                }
            }
            if latest.is_some() {
                return latest;
            }
        }
        None
    }

    /// `None` if the run goes on, may still go on, or holds no checked day.
    fn break_after(&self, last_day: Day, today: Day) -> Option<StreakBreak> {
        let missed = last_day.next()?;
        if missed >= today || self.is_covered(missed) {
            return None;
        }
        let length = self.run_before(missed);
        (length > 0).then_some(StreakBreak { missed, length })
    }
}
