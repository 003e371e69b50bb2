use crate::engine::RulesEngine;
use crate::rules::Award;
use crate::{Account, Day, History, PeriodStatus, Prize, RewardRule, Rules, User};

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
        let before = || history.run_before(day);
        let after = || history.run_after(day);
        match (old, new) {
            (PeriodStatus::Short, PeriodStatus::Kept | PeriodStatus::Met) => Some(Self {
                before: before(),
                own: u32::from(new == PeriodStatus::Met),
                after: after(),
            }),
            // It had already joined its two sides.
            (PeriodStatus::Kept, PeriodStatus::Met) => Some(Self::extending(before() + after())),
            _ => None,
        }
    }

    /// One run gets one longer.
    fn extending(length: u32) -> Self {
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
    pub(super) fn reaches_multiple_of(&self, interval: u32) -> bool {
        if interval == 0 {
            return false;
        }
        let multiples_before = self.before / interval + self.after / interval;
        self.length() / interval > multiples_before
    }

    /// The milestones, repeating prizes and freezes that the longer run earns.
    pub(crate) fn awards(&self, account: &Account, rules: &Rules) -> Vec<Award> {
        let is_new_milestone = |days| days > account.best_streak;
        let is_new_lap = |lap| account.peaks.lost_laps_of(lap) == 0;
        self.awards_given(account, rules, is_new_milestone, is_new_lap)
    }

    /// What a streak of `current` will earn on the day that it reaches `length`.
    pub(crate) fn prize_ahead(
        current: u32,
        length: u32,
        account: &Account,
        rules: &Rules,
    ) -> Prize {
        let is_new_lap = |lap: u32| length / lap - current / lap > unpaid_laps(account, lap);
        let is_new_milestone = |days| {
            let mut taken_back = account.days_taken_back(RewardRule::Milestones, days);
            days > account.best_streak || taken_back.next().is_some()
        };
        let mut awards =
            Self::extending(length - 1).awards_given(account, rules, is_new_milestone, is_new_lap);
        // A shorter milestone will have been paid on its own day.
        awards.retain(|award| award.rule != RewardRule::Milestones || award.days == Some(length));
        Award::sum(&awards)
    }

    /// `is_new_lap` says whether one more lap of a length is more than the user has ever held.
    fn awards_given(
        &self,
        account: &Account,
        rules: &Rules,
        is_new_milestone: impl Fn(u32) -> bool,
        is_new_lap: impl Fn(u32) -> bool,
    ) -> Vec<Award> {
        let pays_lap = |length| self.reaches_multiple_of(length) && is_new_lap(length);
        let mut awards = Vec::new();
        for (&days, prize) in rules.rewards.milestones.iter() {
            if is_new_milestone(days) && days <= self.length() {
                awards.push(Award::new(RewardRule::Milestones, days, prize));
            }
        }
        for (&days, prize) in rules.rewards.every.iter() {
            if pays_lap(days) {
                awards.push(Award::new(RewardRule::Every, days, prize));
            }
        }
        let interval = rules.freezes.earn_every;
        if account.room_for_freezes(rules) > 0 && pays_lap(interval) {
            let freeze = Prize {
                freezes: 1,
                ..Prize::default()
            };
            awards.push(Award::new(RewardRule::EarnEvery, interval, &freeze));
        }
        awards
    }
}

/// How many of the next laps of this length pay nothing. A lost lap pays again if an undo took its
/// prize back.
pub(super) fn unpaid_laps(account: &Account, length: u32) -> u32 {
    let taken_back = |rule| account.days_taken_back(rule, length).count();
    let payable = taken_back(RewardRule::Every).max(taken_back(RewardRule::EarnEvery));
    if payable > 0 {
        0
    } else {
        account.peaks.lost_laps_of(length)
    }
}

impl RulesEngine<'_> {
    /// Counts the laps that were lost or regained when the day's period changed from `old`.
    pub(in crate::engine) fn note_laps(&mut self, day: Day, old: PeriodStatus) {
        let User { account, history } = &mut *self.user;
        let peaks = &mut account.peaks;
        let new = history.period_status(day);
        if let Some(undone) = RunExtension::of(history, day, new, old) {
            let already_lost = peaks.lost_laps.iter().map(|(length, _)| *length);
            let mut lengths = Vec::new();
            for length in self.rules.lap_lengths().chain(already_lost) {
                if undone.reaches_multiple_of(length) && !lengths.contains(&length) {
                    lengths.push(length);
                }
            }
            for length in lengths {
                peaks.lose_lap(length);
            }
        } else if !peaks.lost_laps.is_empty()
            && let Some(extension) = RunExtension::of(history, day, old, new)
        {
            peaks.regain_laps(|length| extension.reaches_multiple_of(length));
        }
    }
}
