//! What checking one more day earns.

use super::{RewardContext, RunExtension};
use crate::engine::RulesEngine;
use crate::rules::Award;
use crate::user::Tally;
use crate::{Amounts, DailyBy, Day, MonthGoal, Prize, Reward, RewardPart, RewardRule, Status};

impl RulesEngine<'_> {
    /// Works out the reward for a day that a check-in or a make-up is about to give this status.
    /// Also returns the daily prizes that it reaches without paying them.
    pub(in crate::engine) fn earn(
        &mut self,
        status: Status,
        context: RewardContext<'_>,
    ) -> (Reward, Prize) {
        let day = context.day;
        let mut reward = self.pay(self.awards_for(day, status), context);
        // An undone day has had its boost, which comes again with its prizes.
        if self.user.account.undone_check_in(day).is_none() {
            self.add_boost(day, &mut reward);
        }
        self.earn_again(status, context, &mut reward);
        let skipped = self.note_earned(day, &reward);
        (reward, skipped)
    }

    fn add_boost(&self, day: Day, reward: &mut Reward) {
        let drawn: i64 = reward.draws().map(|part| part.points).sum();
        let boosted = reward.points - drawn;
        let extra = self.multiplier(day).apply(boosted) - boosted;
        reward.add(RewardPart::new(
            RewardRule::Boosts,
            None,
            Amounts::points(extra),
        ));
    }

    /// Call it before the day is checked for this reward. Returns the daily prizes that are skipped.
    pub(in crate::engine) fn note_earned(&mut self, day: Day, reward: &Reward) -> Prize {
        let skipped = self.note_skipped_by_checking(day, reward);
        if !reward.parts.is_empty() && self.completes_month(day) {
            self.note_full_month(day.month());
        }
        skipped
    }

    /// What giving an unchecked day this status earns for the first time.
    pub(in crate::engine) fn awards_for(&self, day: Day, status: Status) -> Vec<Award> {
        let rewards = &self.rules.rewards;
        let history = &self.user.history;
        if history.is_revoked(day) {
            return Vec::new();
        }
        let mut awards = Vec::new();
        let undone = self.user.account.undone_check_in(day);
        let has_had_daily =
            undone.is_some_and(|undone| self.climbs_by_run() || undone.has(RewardRule::Daily));
        if self.earns_daily(status) && !has_had_daily {
            awards.extend(
                self.rung_reached_by(day)
                    .map(|count| rewards.daily_award(count)),
            );
        }
        let new = history.period_status_once(day, status);
        if let Some(extension) = RunExtension::of(history, day, history.period_status(day), new) {
            awards.extend(extension.awards(&self.user.account, self.rules));
        }
        if status.is_checked() {
            awards.extend(self.monthly_award_for(day));
            let total = self.user.total_tally().next_if_new();
            awards.extend(total.and_then(|total| rewards.total_award(total)));
        }
        awards
    }

    /// A make-up earns no daily prize when those go by the streak.
    pub(super) fn earns_daily(&self, status: Status) -> bool {
        let goes_by_streak = self.rules.rewards.daily_by == DailyBy::Streak;
        status == Status::Checked || (status == Status::MadeUp && !goes_by_streak)
    }

    fn monthly_award_for(&self, day: Day) -> Option<Award> {
        let count = self.user.month_tally(day.month()).count + 1;
        let goals = self.month_goals_reached_by(day);
        self.rules.rewards.monthly_award(count, &goals)
    }

    /// The goals that checking this day reaches for the first time. There are none if the track has
    /// no monthly prizes.
    pub(super) fn month_goals_reached_by(&self, day: Day) -> Vec<MonthGoal> {
        if self.rules.rewards.monthly.is_empty() {
            return Vec::new();
        }
        let tally = self.user.month_tally(day.month());
        let mut goals = Vec::from_iter(tally.next_if_new().map(MonthGoal::Days));
        if self.completes_month(day) {
            goals.push(MonthGoal::Full);
        }
        goals
    }

    /// The rung of the ladder that checking this day reaches. `None` if its count has been so high
    /// before.
    pub(super) fn rung_reached_by(&self, day: Day) -> Option<u32> {
        self.tally_before(day).next_if_new()
    }

    /// The count that picks the daily prize, as it stands while `day` is unchecked.
    pub(in crate::engine) fn tally_before(&self, day: Day) -> Tally {
        match (self.rules.rewards.daily_by, self.user.history.week_rule()) {
            (DailyBy::Month, _) => self.user.month_tally(day.month()),
            (DailyBy::Total, _) => self.user.total_tally(),
            (DailyBy::Streak, Some(rule)) => self.user.week_tally(rule.week_of(day)),
            (DailyBy::Streak, None) => {
                // A new streak earns the daily prizes again from the first.
                let count = self.user.history.run_before(day);
                Tally { count, peak: count }
            }
        }
    }
}
