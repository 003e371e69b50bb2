use crate::rules::Award;
use crate::{Account, Day, History, PeriodStatus, Prize, RewardRule, Rules};

/// How a change to one day or week makes a run longer, perhaps by joining two runs.
pub(crate) struct RunExtension {
    /// The length of the run that it extends.
    before: u32,
    /// What it adds by itself: 1 if it is met, and 0 if it is only kept.
    own: u32,
    /// The length of a separate, later run that it joins to the first.
    after: u32,
}

impl RunExtension {
    /// For the day's period going from `old` to `new`. `None` if no run grows.
    pub(crate) fn of(
        history: &History,
        day: Day,
        old: PeriodStatus,
        new: PeriodStatus,
    ) -> Option<Self> {
        let before = history.run_before(day);
        let after = history.run_after(day);
        match (old, new) {
            (PeriodStatus::Short, PeriodStatus::Kept | PeriodStatus::Met) => Some(Self {
                before,
                own: u32::from(new == PeriodStatus::Met),
                after,
            }),
            // It had already joined its two sides.
            (PeriodStatus::Kept, PeriodStatus::Met) => Some(Self::extending(before + after)),
            _ => None,
        }
    }

    /// One run gets one longer.
    pub(crate) fn extending(length: u32) -> Self {
        Self {
            before: length,
            own: 1,
            after: 0,
        }
    }

    /// The length of the new run.
    fn length(&self) -> u32 {
        self.before + self.own + self.after
    }

    /// Whether `interval` fits into the new run more often than it did into its parts. Joining runs
    /// of 4 and 5 reaches a multiple of 7, but joining runs of 7 and 2 does not.
    fn reaches_multiple_of(&self, interval: u32) -> bool {
        if interval == 0 {
            return false;
        }
        let multiples_before = self.before / interval + self.after / interval;
        self.length() / interval > multiples_before
    }

    /// The milestones, repeating prizes and freezes that the longer run earns.
    pub(crate) fn awards(&self, account: &Account, rules: &Rules) -> Vec<Award> {
        let mut awards = Vec::new();
        for (&days, prize) in rules.rewards.milestones.iter() {
            let is_used_up = days <= account.best_streak;
            if !is_used_up && days <= self.length() {
                awards.push(Award::new(RewardRule::Milestones, days, prize));
            }
        }
        for (&days, prize) in rules.rewards.every.iter() {
            if self.reaches_multiple_of(days) {
                awards.push(Award::new(RewardRule::Every, days, prize));
            }
        }
        let interval = rules.freezes.earn_every;
        if account.room_for_freezes(rules) > 0 && self.reaches_multiple_of(interval) {
            let freeze = Prize {
                freezes: 1,
                ..Prize::default()
            };
            awards.push(Award::new(RewardRule::EarnEvery, interval, &freeze));
        }
        awards
    }
}
