//! A month is full when it has a checked day, and each of its days is checked, a rest day or a day
//! off. Rest days and days off that are still ahead count.

use crate::{Day, DaySet, Month, MonthGoal, RestDays, RulesEngine};

impl RulesEngine<'_> {
    /// The days that must still be checked for the month to be full. `rest_days` are those that
    /// hold for the days that have not ended.
    pub(super) fn days_short_of_full(&self, month: Month, rest_days: RestDays) -> DaySet {
        let marks = self.user.history.marks(month);
        let ended = DaySet::before(self.user.account.last_today, month);
        let free_ahead = rest_days
            .in_month(month)
            .union(self.days_off_in(month))
            .without(ended);
        let free = marks.excuses.for_everyone().union(free_ahead);
        DaySet::whole(month).without(free).without(marks.checked)
    }

    pub(in crate::engine) fn is_full(&self, month: Month, rest_days: RestDays) -> bool {
        let has_checked_day = !self.user.history.marks(month).checked.is_empty();
        has_checked_day && self.days_short_of_full(month, rest_days).is_empty()
    }

    /// Whether the month is full now, or has been.
    pub(in crate::engine) fn has_been_full(&self, month: Month, rest_days: RestDays) -> bool {
        self.user.account.peaks.was_full(month) || self.is_full(month, rest_days)
    }

    /// Whether checking this day earns the prize for a full month.
    pub(super) fn completes_month(&self, day: Day) -> bool {
        if self.rules.rewards.monthly.get(&MonthGoal::Full).is_none() {
            return false;
        }
        let rest_days = self.rules.rest_days;
        let mut short = self.days_short_of_full(day.month(), rest_days);
        short.remove(day.offset());
        short.is_empty() && !self.has_been_full(day.month(), rest_days)
    }

    /// Notes that the month's prize is paid. Without that it could be paid again, if one of its
    /// rest days or days off were withdrawn.
    pub(in crate::engine) fn note_full_month(&mut self, month: Month) {
        let mut months = self.user.account.peaks.full_months.clone();
        let has_ended = |month: Month| month.last_day() < self.user.account.last_today;
        months.retain(|month| !(has_ended(*month) && self.is_full(*month, RestDays::default())));
        let peaks = &mut self.user.account.peaks;
        peaks.full_months = months;
        peaks.note_full(month);
    }
}
