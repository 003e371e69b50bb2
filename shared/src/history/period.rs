//! What daily and weekly streaks have in common. A *period* is what a streak counts: a day, or a
//! week.

use super::week::{DayCount, PeriodStatus, WeekRule, WeekSummary};
use crate::{Day, DayRange, History, Status};

impl History {
    /// `None` if streaks count days.
    pub fn week_rule(&self) -> Option<WeekRule> {
        self.summary.week.map(|week| week.rule)
    }

    /// Sets whether streaks count days or weeks. It does nothing once the summary holds a checked
    /// day, because the summary's streaks cannot be counted again.
    pub fn count_by(&mut self, rule: Option<WeekRule>) {
        if self.summary.total == 0 {
            self.summary.week = rule.map(|rule| WeekSummary {
                rule,
                begun: DayCount::default(),
            });
        }
    }

    pub fn period_of(&self, day: Day) -> DayRange {
        self.week_rule()
            .map_or(DayRange::one(day), |rule| rule.week_of(day))
    }

    /// How many checked days a period needs.
    pub(crate) fn goal(&self) -> u32 {
        self.week_rule().map_or(1, |rule| rule.goal)
    }

    /// `days` must begin on a period's first day, and that period must not end before the open
    /// months.
    pub fn count_in(&self, days: DayRange) -> DayCount {
        let mut count = DayCount::of(days, &|month| self.marks(month));
        if let Some(week) = self.summary.week
            && days.from < self.first_open_day()
        {
            count.checked += week.begun.checked;
            count.covered += week.begun.covered;
        }
        count
    }

    /// The status of the period that holds the day.
    pub(crate) fn period_status(&self, day: Day) -> PeriodStatus {
        self.count_in(self.period_of(day)).status(self.goal())
    }

    /// What [`History::period_status`] will be once this unchecked day is checked or frozen.
    pub(crate) fn period_status_once(&self, day: Day, status: Status) -> PeriodStatus {
        let mut count = self.count_in(self.period_of(day));
        count.checked += u32::from(status.is_checked());
        count.covered += u32::from(!self.is_covered(day));
        count.status(self.goal())
    }
}
