//! What one side of a fork has been paid, and the other side's events must not pay again.

use daybit_shared::wire::Event;
use daybit_shared::{Account, Day, History, RewardPart, RewardRule};

/// As it bears on one day that is not checked.
pub(super) struct Paid {
    /// The day was checked, and then revoked.
    is_day_paid: bool,
    best_streak: u32,
    month_peak: u32,
    total_peak: u32,
}

impl Paid {
    pub(super) fn by(account: &Account, history: &History, day: Day) -> Self {
        Self {
            is_day_paid: history.marks(day.month()).revoked.contains(day.offset()),
            best_streak: account.best_streak,
            month_peak: account.peaks.of_month(day.month(), history),
            total_peak: account.peaks.of_total(history),
        }
    }

    /// The event that checked the day, without what would be paid twice.
    pub(super) fn take_from(&self, event: &Event) -> Event {
        let mut event = event.clone();
        event
            .milestones
            .retain(|days| !self.covers(RewardRule::Milestones, Some(*days)));
        let is_repeat = |part: &mut RewardPart| self.covers(part.rule, part.days);
        let repeats: Vec<_> = match &mut event.parts {
            Some(parts) => parts.extract_if(.., is_repeat).collect(),
            None => Vec::new(),
        };
        for part in repeats {
            event.subtract(&part.amounts());
        }
        event
    }

    fn covers(&self, rule: RewardRule, days: Option<u32>) -> bool {
        let reached = match rule {
            RewardRule::Milestones => self.best_streak,
            RewardRule::Monthly => self.month_peak,
            RewardRule::Totals => self.total_peak,
            _ => return self.is_day_paid,
        };
        self.is_day_paid || days.is_some_and(|days| days <= reached)
    }
}
