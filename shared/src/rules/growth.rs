use crate::{Account, Prize, Reward, Rules};

/// How checking one day changes the runs around it.
pub(crate) struct Growth {
    /// The lengths of the runs that the new one is made from.
    pub(crate) parts: [u32; 2],
}

impl Growth {
    pub(crate) fn length(&self) -> u32 {
        self.parts[0] + self.parts[1] + 1
    }

    fn completes_lap(&self, days: u32) -> bool {
        days > 0 && self.length() / days > self.parts[0] / days + self.parts[1] / days
    }

    /// Everything but the daily points, which only a check-in earns.
    pub(crate) fn bonus(&self, account: &Account, rules: &Rules) -> Reward {
        let mut reward = Reward::default();
        for &Prize { days, points } in &rules.points.milestones.0 {
            if account.best_streak < days && days <= self.length() {
                reward.milestones.push(days);
                reward.points += i64::from(points);
            }
        }
        for &Prize { days, points } in &rules.points.every.0 {
            if self.completes_lap(days) {
                reward.points += i64::from(points);
            }
        }
        let has_room = account.balances.freezes < i64::from(rules.freezes.max_held);
        reward.freezes = i64::from(has_room && self.completes_lap(rules.freezes.earn_every));
        reward
    }
}
