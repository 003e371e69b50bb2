//! How long a streak lasts if the user does nothing more.

use super::RulesEngine;
use crate::{Day, DayCount, DayRange, DaySet, PeriodStatus, WeekRule};

/// How a day or a week that has not ended stands. Days that will be excused count already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    Met,
    /// It will keep the streak, but does not add to it yet.
    Kept,
    /// It needs so many more check-ins, and has so many days to spare.
    Open {
        needed: u32,
        spare: u32,
    },
    /// Too few days are left. Only a make-up or a freeze can save it.
    Lost,
}

impl RulesEngine<'_> {
    /// The last day on which the current streak is alive.
    pub fn alive_through(&self) -> Day {
        match self.user.history.week_rule() {
            Some(rule) => self.end_of_first_lost_week(rule),
            None => self.first_lost_day(),
        }
    }

    /// How today's day or week stands.
    pub fn outlook(&self) -> Outlook {
        let history = &self.user.history;
        let period = history.period_of(self.today);
        let count = self.count_in(period);
        match count.status(history.goal()) {
            PeriodStatus::Met => return Outlook::Met,
            PeriodStatus::Kept => return Outlook::Kept,
            PeriodStatus::Short => {}
        }
        let needed = history.goal() - count.covered;
        let from_today = DayRange {
            from: self.today,
            ..period
        };
        let ahead = from_today.overlap(self.rules.dates());
        let available = ahead.map_or(0, |days| days.length() - self.count_in(days).covered);
        match available.checked_sub(needed) {
            Some(spare) => Outlook::Open { needed, spare },
            None => Outlook::Lost,
        }
    }

    /// Whether today's day or week can still be saved, but only with a check-in today.
    pub fn is_today_needed(&self) -> bool {
        let is_covered = self
            .marks(self.today.month())
            .covered()
            .contains(self.today.offset());
        let has_no_spare_day = matches!(self.outlook(), Outlook::Open { spare: 0, .. });
        self.rules.runs_on(self.today) && !is_covered && has_no_spare_day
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
