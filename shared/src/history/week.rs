//! How the days of a week add up, on a track whose streaks count weeks.

use serde::{Deserialize, Serialize};

use crate::calendar::DAYS_PER_WEEK;
use crate::{Day, DayRange, DaySet, Month, MonthMarks, Weekday};

/// How a weekly track counts weeks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct WeekRule {
    /// How many checked days a week needs.
    pub goal: u32,
    /// The day on which a week begins.
    pub start: Weekday,
}

impl WeekRule {
    /// ```
    /// # use daybit_shared::{WeekRule, Weekday};
    /// let rule = WeekRule { goal: 3, start: Weekday::SUNDAY };
    /// let week = rule.week_of("2026-01-01".parse().unwrap());
    /// assert_eq!(format!("{} {}", week.from, week.to), "2025-12-28 2026-01-03");
    /// ```
    pub fn week_of(self, day: Day) -> DayRange {
        DayRange::week_of(day, self.start)
    }
}

/// The days of one week, or of a part of it, counted by their status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct DayCount {
    /// How many days are checked.
    pub checked: u32,
    /// How many days are checked, frozen or excused.
    pub covered: u32,
}

impl DayCount {
    pub fn of(days: DayRange, marks_of: &dyn Fn(Month) -> MonthMarks) -> Self {
        let mut count = Self::default();
        for month in days.from.month().through(days.to.month()) {
            count.add(marks_of(month), DaySet::of_range(days, month));
        }
        count
    }

    pub(super) fn add(&mut self, marks: MonthMarks, days: DaySet) {
        self.checked += marks.checked.intersection(days).count();
        self.covered += marks.covered().intersection(days).count();
    }

    pub fn status(self, goal: u32) -> PeriodStatus {
        if self.checked >= goal {
            PeriodStatus::Met
        } else if self.covered >= goal {
            PeriodStatus::Kept
        } else {
            PeriodStatus::Short
        }
    }
}

/// Whether a day or a week has reached its goal, which decides what it does to a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PeriodStatus {
    /// Too few days are covered. It ends the run, unless it still has time.
    Short,
    /// Frozen or excused days fill the gap. The run goes on, but gets no longer.
    Kept,
    /// Enough days are checked. The run grows by one.
    Met,
}

/// What a summary of earlier months keeps for a track whose streaks count weeks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct WeekSummary {
    /// How the weeks were counted.
    pub rule: WeekRule,
    /// The days so far of the week that is unfinished where the summary ends.
    pub begun: DayCount,
}

impl WeekSummary {
    /// Whether daybit could have stored this.
    pub fn is_plausible(self) -> bool {
        (1..=DAYS_PER_WEEK).contains(&self.rule.goal)
            && self.begun.checked <= self.begun.covered
            && self.begun.covered < DAYS_PER_WEEK
    }
}
