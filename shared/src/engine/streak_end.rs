//! How long a streak lasts if the user does nothing more.

use super::RulesEngine;
use crate::{Day, DayCount, DayRange, DaySet, PeriodStatus, WeekRule};

impl RulesEngine<'_> {
    /// The last day on which the current streak is alive.
    pub fn alive_through(&self) -> Day {
        match self.user.history.week_rule() {
            Some(rule) => self.end_of_first_lost_week(rule),
            None => self.first_lost_day(),
        }
    }

    /// Whether today's day or week will end short if today is left as it is, whatever comes after.
    pub fn is_today_needed(&self) -> bool {
        let history = &self.user.history;
        let period = history.period_of(self.today);
        let so_far = DayRange {
            to: self.today,
            ..period
        };
        let days_to_come = period.to.days_since(self.today) as u32;
        self.count_in(so_far).covered + days_to_come < history.goal()
    }

    /// Counts the days, including those that will be excused.
    pub fn count_in(&self, days: DayRange) -> DayCount {
        DayCount::of(days, &|month| self.marks(month))
    }

    fn end_of_first_lost_week(&self, rule: WeekRule) -> Day {
        let mut freezes = self.user.account.balances.freezes;
        let mut week = rule.week_of(self.today);
        while let Some(next) = week.to.next() {
            if self.count_in(week).status(rule.goal) == PeriodStatus::Short {
                if freezes <= 0 || self.rules.has_ended_by(week.to) {
                    break;
                }
                freezes -= 1;
            }
            week = rule.week_of(next);
        }
        week.to
    }

    fn first_lost_day(&self) -> Day {
        let first_closed_day = self.rules.ends.map_or(Day::LAST, |ends| ends.plus(1));
        let mut freezes = self.user.account.balances.freezes;
        for month in self.today.month().through(Day::LAST.month()) {
            let ahead = DaySet::whole(month).without(DaySet::before(self.today, month));
            let needed = ahead.without(self.marks(month).covered());
            let first_day = month.first_day();
            for day in needed.offsets().map(|offset| first_day.plus(offset.into())) {
                if freezes <= 0 || day >= first_closed_day {
                    return day;
                }
                freezes -= 1;
            }
        }
        Day::LAST
    }
}
