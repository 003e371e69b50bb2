//! What checking one more day earns.

use super::RunExtension;
use crate::engine::RulesEngine;
use crate::engine::thaw::refund_for;
use crate::rules::Award;
use crate::{
    Amounts, DailyBy, Day, DayRange, Dice, Reward, RewardPart, RewardRule, Roll, Rules, Status,
};

/// What decides the amounts of a reward.
#[derive(Clone, Copy)]
pub(in crate::engine) struct RewardContext<'a> {
    pub(in crate::engine) day: Day,
    pub(in crate::engine) rules: &'a Rules,
    pub(in crate::engine) dice: &'a dyn Dice,
    /// Their freeze is refunded first, and counts against the most freezes that a user may hold.
    pub(in crate::engine) thawed: &'a [Day],
}

impl RulesEngine<'_> {
    /// The reward for a day that a check-in or a make-up is about to give this status.
    pub(in crate::engine) fn reward_for(
        &self,
        status: Status,
        context: RewardContext<'_>,
    ) -> Reward {
        let day = context.day;
        if self.user.history.is_revoked(day) {
            return Reward::default();
        }
        let mut reward = self.pay(self.awards_for(day, status), context);
        let extra = self.multiplier(day).apply(reward.points) - reward.points;
        reward.add(RewardPart::new(
            RewardRule::Boosts,
            None,
            Amounts::points(extra),
        ));
        reward
    }

    /// Adds the awards up to a reward, before any boost.
    pub(in crate::engine) fn pay(&self, awards: Vec<Award>, context: RewardContext<'_>) -> Reward {
        let mut reward = Reward::default();
        for award in awards {
            if award.rule == RewardRule::Milestones {
                reward.milestones.extend(award.days);
            }
            let amounts = self.amounts_of(&award, context, &reward);
            reward.add(RewardPart::new(award.rule, award.days, amounts));
        }
        reward
    }

    fn awards_for(&self, day: Day, status: Status) -> Vec<Award> {
        let rewards = &self.rules.rewards;
        let history = &self.user.history;
        let month_count = self.user.month_tally(day.month()).next_if_new();
        let total = self.user.total_tally().next_if_new();
        let rung = match rewards.daily_by {
            // A make-up earns no daily prize when those go by the streak.
            DailyBy::Streak => {
                (status == Status::Checked).then(|| self.streak_rung_before(day) + 1)
            }
            DailyBy::Month => month_count,
            DailyBy::Total => total,
        };

        let mut awards = Vec::from_iter(rung.map(|count| rewards.daily_award(count)));
        let new_status = history.period_status_once_checked(day);
        if let Some(extension) =
            RunExtension::of(history, day, history.period_status(day), new_status)
        {
            awards.extend(extension.awards(&self.user.account, self.rules));
        }
        awards.extend(month_count.and_then(|count| rewards.monthly_award(day.month(), count)));
        awards.extend(total.and_then(|total| rewards.total_award(total)));
        awards
    }

    /// How many daily prizes the streak had reached before this day. On a weekly track the count
    /// starts again each week.
    pub(in crate::engine) fn streak_rung_before(&self, day: Day) -> u32 {
        let history = &self.user.history;
        let Some(rule) = history.week_rule() else {
            return history.run_before(day);
        };
        let earlier = DayRange {
            to: day.plus(-1),
            ..rule.week_of(day)
        };
        history.count_in(earlier).checked
    }

    /// `so_far` is what the action's earlier awards have paid. It counts against the limits on
    /// freezes and cards too.
    fn amounts_of(&self, award: &Award, context: RewardContext<'_>, so_far: &Reward) -> Amounts {
        let account = &self.user.account;
        let mut amounts = award.prize.least();
        let range = award.prize.points;
        if range.min < range.max {
            let roll = Roll {
                track: self.rules.track,
                day: context.day,
                rule: award.rule,
                days: award.days,
            };
            amounts.points = context.dice.pick(roll, range).into();
        }
        let taken = so_far.freezes + refund_for(context.thawed).freezes;
        let room_for_freezes = (account.room_for_freezes(context.rules) - taken).max(0);
        amounts.freezes = amounts.freezes.min(room_for_freezes);
        amounts.cards = amounts.cards.min(account.room_for_cards() - so_far.cards);
        amounts
    }
}
