//! Streaks that count weeks.
//!
//! A *run* is a stretch of met or kept weeks; its length counts the met ones.

use super::week::{PeriodStatus, WeekRule};
use crate::{Day, DayRange, History, StreakBreak};

impl History {
    /// The met weeks before this day's in its run, and that week if it was met by this day.
    pub(super) fn weeks_as_of(&self, rule: WeekRule, day: Day) -> u32 {
        let so_far = DayRange {
            to: day,
            ..rule.week_of(day)
        };
        let is_met = self.count_in(so_far).status(rule.goal) == PeriodStatus::Met;
        self.weeks_before(rule, day) + u32::from(is_met)
    }

    pub(super) fn weeks_before(&self, rule: WeekRule, day: Day) -> u32 {
        let first_open_day = self.first_open_day();
        let mut week = rule.week_of(day);
        let mut length = 0;
        while week.from > first_open_day {
            week = rule.week_of(week.from.plus(-1));
            match self.count_in(week).status(rule.goal) {
                PeriodStatus::Short => return length,
                PeriodStatus::Kept => {}
                PeriodStatus::Met => length += 1,
            }
        }
        length + self.summary.open_run
    }

    pub(super) fn weeks_after(&self, rule: WeekRule, day: Day) -> u32 {
        let mut week = rule.week_of(day);
        let mut length = 0;
        while let Some(first) = week.to.next() {
            week = rule.week_of(first);
            match self.count_in(week).status(rule.goal) {
                PeriodStatus::Short => break,
                PeriodStatus::Kept => {}
                PeriodStatus::Met => length += 1,
            }
        }
        length
    }

    pub(super) fn last_short_week(&self, rule: WeekRule, today: Day) -> Option<StreakBreak> {
        let first_month = self.months.first().map(|(month, _)| month.first_day());
        let earliest = first_month.unwrap_or(self.first_open_day());
        let mut week = rule.week_of(today);
        while week.from > earliest {
            week = rule.week_of(week.from.plus(-1));
            if self.count_in(week).status(rule.goal) != PeriodStatus::Short {
                continue;
            }
            let length = self.weeks_before(rule, week.to);
            if length > 0 {
                let missed = week.to;
                return Some(StreakBreak { missed, length });
            }
        }
        None
    }
}
