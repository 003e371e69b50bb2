//! How far a user is from completing a campaign.

use crate::{DaySet, Month, MonthMarks, RulesEngine};

impl RulesEngine<'_> {
    /// How many of a campaign's days are neither checked, rest days nor days off. `None` for any
    /// other track, or a weekly one. `archived` has the marks of any months that are not open.
    pub fn days_short_of_completion(&self, archived: &[(Month, MonthMarks)]) -> Option<u32> {
        let rules = self.rules;
        let dates = rules.campaign().filter(|_| rules.days_per_week.is_none())?;
        let history = &self.user.history;
        let mut short = 0;
        // For the other months there is only the summary, which has no more than a count.
        let mut needed_in_others = 0;
        let mut checked_in_others = history.summary().total;
        for month in dates.from.month().through(dates.to.month()) {
            let days = DaySet::of_range(dates, month);
            if history.is_open(month) {
                short += count_short(days, self.marks(month));
            } else if let Some(marks) = marks_with_days(archived, month) {
                short += count_short(days, marks);
                checked_in_others = checked_in_others.saturating_sub(marks.checked.count());
            } else {
                needed_in_others += days.without(rules.rest_days.in_month(month)).count();
            }
        }
        Some(short + needed_in_others.saturating_sub(checked_in_others))
    }
}

/// A month that is past the retention limit has empty marks, whatever was checked in it.
fn marks_with_days(archived: &[(Month, MonthMarks)], month: Month) -> Option<MonthMarks> {
    let (_, marks) = archived.iter().find(|(other, _)| *other == month)?;
    (!marks.checked.is_empty()).then_some(*marks)
}

fn count_short(days: DaySet, marks: MonthMarks) -> u32 {
    let needed = days.without(marks.excuses.for_everyone());
    needed.without(marks.checked).count()
}
