use crate::{Account, Day, History, Reward, RewardPart, RewardRule, Rules};

/// How checking one day changes the runs around it.
///
/// A *lap* is a whole multiple of some number of days: a run of 17 holds two laps of 7.
pub(crate) struct Growth {
    /// The length of the run that the day extends.
    before: u32,
    /// The length of a separate, later run that the day joins to it.
    after: u32,
}

impl Growth {
    pub(crate) fn by_checking(day: Day, history: &History) -> Self {
        let before = history.run_before(day);
        let after = history.run_after(day);
        if history.is_covered(day) {
            // A frozen day had already joined its two sides.
            Self::extending(before + after)
        } else {
            Self { before, after }
        }
    }

    /// One run gets a day longer.
    pub(super) fn extending(length: u32) -> Self {
        Self {
            before: length,
            after: 0,
        }
    }

    /// The length of the new run.
    pub(crate) fn length(&self) -> u32 {
        self.before + 1 + self.after
    }

    /// Whether the new run holds more laps than its parts held together.
    fn completes_lap(&self, lap_days: u32) -> bool {
        if lap_days == 0 {
            return false;
        }
        let old_laps = self.before / lap_days + self.after / lap_days;
        self.length() / lap_days > old_laps
    }

    /// Everything but the daily points, which only a check-in earns.
    pub(crate) fn bonus(&self, account: &Account, rules: &Rules) -> Reward {
        let mut reward = Reward::default();
        self.add_bonus(&mut reward, account, rules);
        reward
    }

    pub(crate) fn add_bonus(&self, reward: &mut Reward, account: &Account, rules: &Rules) {
        for milestone in &rules.points.milestones.0 {
            let is_used_up = milestone.days <= account.best_streak;
            if !is_used_up && milestone.days <= self.length() {
                reward.milestones.push(milestone.days);
                reward.add(RewardPart::prize(RewardRule::Milestones, milestone));
            }
        }
        for lap in &rules.points.every.0 {
            if self.completes_lap(lap.days) {
                reward.add(RewardPart::prize(RewardRule::Every, lap));
            }
        }
        let has_room = account.balances.freezes < i64::from(rules.freezes.max_held);
        if has_room && self.completes_lap(rules.freezes.earn_every) {
            reward.add(RewardPart::freeze(rules.freezes.earn_every));
        }
    }
}
