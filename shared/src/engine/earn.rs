//! What checking one more day earns.

use super::RulesEngine;
use super::thaw::refund_for;
use crate::rules::{Growth, Win};
use crate::{
    Amounts, DailyBy, Day, DayRange, Dice, Reward, RewardPart, RewardRule, Roll, Rules, Status,
};

/// What decides the amounts of a reward.
#[derive(Clone, Copy)]
pub(super) struct RewardContext<'a> {
    pub(super) day: Day,
    pub(super) rules: &'a Rules,
    pub(super) dice: &'a dyn Dice,
    /// Their freeze is refunded first, and counts against the most freezes that a user may hold.
    pub(super) thawed: &'a [Day],
}

impl RulesEngine<'_> {
    /// The reward for a day that a check-in or a make-up is about to give this status.
    pub(super) fn reward_for(&self, status: Status, context: RewardContext<'_>) -> Reward {
        let day = context.day;
        if self.user.history.is_revoked(day) {
            return Reward::default();
        }
        let mut reward = self.pay(self.wins_for(day, status), context);
        let extra = self.multiplier(day).apply(reward.points) - reward.points;
        reward.add(RewardPart::new(
            RewardRule::Boosts,
            None,
            Amounts::points(extra),
        ));
        reward
    }

    /// Adds the wins up to a reward, before any boost.
    pub(super) fn pay(&self, wins: Vec<Win>, context: RewardContext<'_>) -> Reward {
        let mut reward = Reward::default();
        for win in wins {
            if win.rule == RewardRule::Milestones {
                reward.milestones.extend(win.days);
            }
            let amounts = self.amounts_of(&win, context, &reward);
            reward.add(RewardPart::new(win.rule, win.days, amounts));
        }
        reward
    }

    fn wins_for(&self, day: Day, status: Status) -> Vec<Win> {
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

        let mut wins = Vec::from_iter(rung.map(|count| rewards.daily_win(count)));
        let new_status = history.period_status_once_checked(day);
        if let Some(growth) = Growth::of(history, day, history.period_status(day), new_status) {
            wins.extend(growth.wins(&self.user.account, self.rules));
        }
        wins.extend(month_count.and_then(|count| rewards.monthly_win(day.month(), count)));
        wins.extend(total.and_then(|total| rewards.total_win(total)));
        wins
    }

    /// How many daily prizes the streak had reached before this day. On a weekly track the count
    /// starts again each week.
    pub(super) fn streak_rung_before(&self, day: Day) -> u32 {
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

    /// `so_far` is what the action's earlier wins have paid. It counts against the limits on
    /// freezes and cards too.
    fn amounts_of(&self, win: &Win, context: RewardContext<'_>, so_far: &Reward) -> Amounts {
        let account = &self.user.account;
        let mut amounts = win.prize.least();
        let range = win.prize.points;
        if range.min < range.max {
            let roll = Roll {
                track: self.rules.track,
                day: context.day,
                rule: win.rule,
                days: win.days,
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
