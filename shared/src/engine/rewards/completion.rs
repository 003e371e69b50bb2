//! How far a user is from completing a campaign.

use crate::{DayRange, DaySet, Month, RulesEngine};

impl RulesEngine<'_> {
    /// How many of a campaign's days are neither checked, rest days nor days off. `None` for any
    /// other track, or a weekly one.
    pub fn days_short_of_completion(&self) -> Option<u32> {
        let rules = self.rules;
        let dates = rules.campaign().filter(|_| rules.days_per_week.is_none())?;
        let history = &self.user.history;
        let mut short = 0;
        let mut needed_in_summary = 0;
        for month in dates.from.month().through(dates.to.month()) {
            if history.is_open(month) {
                short += self.days_short_in(month, dates).count();
            } else {
                let rest_days = rules.rest_days.in_month(month);
                needed_in_summary += DaySet::of_range(dates, month).without(rest_days).count();
            }
        }
        // A summary knows only how many days were checked, and not which.
        Some(short + needed_in_summary.saturating_sub(history.summary().total))
    }

    fn days_short_in(&self, month: Month, dates: DayRange) -> DaySet {
        let marks = self.marks(month);
        let free = marks.excuses.for_everyone();
        DaySet::of_range(dates, month)
            .without(free)
            .without(marks.checked)
    }
}
