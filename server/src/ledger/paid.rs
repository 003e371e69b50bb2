//! What one side of a fork has been paid, and the other side's events must not pay again.

use daybit_shared::wire::Event;
use daybit_shared::{Account, Amounts, Day, History, RewardPart, RewardRule};

/// The rung of the ladder that the other side's write reached.
#[derive(Clone, Copy)]
pub(super) enum Rung {
    /// Such a ladder pays for each day, whatever was paid before.
    Streak,
    Month(u32),
    Total(u32),
}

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
    pub(super) fn take_from(&self, event: &Event, rung: Rung) -> Event {
        let mut event = event.clone();
        event
            .milestones
            .retain(|days| !self.covers(RewardRule::Milestones, Some(*days)));
        let Some(parts) = event.parts.take() else {
            return event;
        };
        let mut kept = parts.clone();
        kept.retain(|part| !self.covers(part.rule, part.days));
        if self.has_reached(rung) {
            kept.retain(|part| part.rule != RewardRule::Daily);
        }
        shrink_boost(&mut kept, unboosted_points(&parts));
        event.subtract(&sum(&parts).plus(&sum(&kept).negated()));
        event.parts = Some(kept);
        event
    }

    fn has_reached(&self, rung: Rung) -> bool {
        match rung {
            Rung::Streak => false,
            Rung::Month(count) => count <= self.month_peak,
            Rung::Total(total) => total <= self.total_peak,
        }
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

/// The boost keeps its share of what is left of the `earlier` points.
fn shrink_boost(parts: &mut [RewardPart], earlier: i64) {
    let left = unboosted_points(parts);
    for boost in parts.iter_mut().filter(|part| is_boost(part)) {
        let share = (i128::from(boost.points) * i128::from(left)).checked_div(earlier.into());
        boost.points = share.unwrap_or(0) as i64;
    }
}

fn is_boost(part: &RewardPart) -> bool {
    part.rule == RewardRule::Boosts
}

fn unboosted_points(parts: &[RewardPart]) -> i64 {
    let unboosted = parts.iter().filter(|part| !is_boost(part));
    unboosted.map(|part| part.points).sum()
}

fn sum(parts: &[RewardPart]) -> Amounts {
    let mut sum = Amounts::default();
    for part in parts {
        sum.add(&part.amounts());
    }
    sum
}
