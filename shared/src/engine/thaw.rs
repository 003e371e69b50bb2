//! Thawing: unfreezing days that turn out not to have needed their freeze, and refunding it. A late
//! check-in or a day off can cause that.

use super::RulesEngine;
use crate::{Amounts, Day, Status};

impl RulesEngine<'_> {
    /// The days in this day's period that a freeze was spent on. Empty if the period still needs
    /// the freeze once this day is checked or excused.
    pub(super) fn needless_frozen_days(&self, day: Day) -> Vec<Day> {
        let history = &self.user.history;
        let period = history.period_of(day);
        let mut paid_for = Vec::new();
        let mut covered = history.count_in(period).covered + u32::from(!history.is_covered(day));
        for other in period.days() {
            if history.is_frozen_at_a_cost(other) {
                paid_for.push(other);
                let excuse = history.marks(other.month()).excuses.of(other);
                let stays_covered = other == day || excuse.is_some();
                covered -= u32::from(!stays_covered);
            }
        }
        if covered < history.goal() {
            paid_for.clear();
        }
        paid_for
    }

    pub(super) fn thaw(&mut self, days: &[Day]) {
        for &day in days {
            self.change_day(day, Status::Missed);
        }
    }
}

/// The refund is one freeze, because one covered all these days.
pub(super) fn refund_for(thawed: &[Day]) -> Amounts {
    Amounts::freezes((!thawed.is_empty()).into())
}
