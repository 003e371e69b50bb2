//! Pays a prize that an undo took back, once the user reaches it again.
//!
//! | Prize | It is paid again |
//! |---|---|
//! | Daily | For its own day. If the ladder goes by a count, for any day that makes that count good. |
//! | Milestone | For any day of a streak that is long enough. |
//! | Lap | For the day that makes a lost lap good, or for its own day in a streak that has a lap. |
//! | Monthly or total | When the count is as high again. |
//! | Boost | With the last of its day's other prizes. |

use std::mem;

use super::{RewardContext, RunExtension};
use crate::engine::RulesEngine;
use crate::{DailyBy, Day, PeriodStatus, PrizeTakenBack, Reward, RewardRule, Status, UndoneDay};

/// The day that is about to change, and its new status.
#[derive(Clone, Copy)]
struct NewDay {
    day: Day,
    status: Status,
}

impl RulesEngine<'_> {
    /// Call it before the day gets this status. It adds to `reward`.
    pub(in crate::engine) fn earn_again(
        &mut self,
        status: Status,
        context: RewardContext<'_>,
        reward: &mut Reward,
    ) {
        let day = context.day;
        if self.user.account.undone.is_empty() || self.user.history.is_revoked(day) {
            return;
        }
        let new = NewDay { day, status };
        let mut all = mem::take(&mut self.user.account.undone);
        // A prize comes from one day only: from its own if it can, and else from the latest.
        let own = all.iter().position(|undone| undone.day == day);
        let others = (0..all.len()).rev().filter(|index| Some(*index) != own);
        let mut paid: Vec<PrizeTakenBack> = Vec::new();
        for index in own.into_iter().chain(others) {
            let undone = &mut all[index];
            let due = self.take_due_prizes(undone, new, &paid);
            paid.extend_from_slice(&due);
            self.pay_prizes_of(undone, due, context, reward);
        }
        if let Some(own) = own.filter(|_| status.is_checked()) {
            self.note_checked_again(&mut all[own]);
        }
        all.retain(UndoneDay::is_needed);
        self.user.account.undone = all;
    }

    fn take_due_prizes(
        &self,
        undone: &mut UndoneDay,
        new: NewDay,
        paid: &[PrizeTakenBack],
    ) -> Vec<PrizeTakenBack> {
        let undone_day = undone.day;
        let is_due = |prize: &mut PrizeTakenBack| {
            let is_same =
                |other: &PrizeTakenBack| other.rule == prize.rule && other.days == prize.days;
            !paid.iter().any(is_same) && self.is_reached_again(prize, undone_day, new)
        };
        let mut due = Vec::from_iter(undone.prizes.extract_if(.., is_due));
        let is_boost = |prize: &PrizeTakenBack| prize.rule == RewardRule::Boosts;
        let is_own_day = undone_day == new.day && new.status.is_checked();
        if (is_own_day || !due.is_empty()) && undone.prizes.iter().all(is_boost) {
            due.append(&mut undone.prizes);
        }
        due
    }

    fn is_reached_again(&self, prize: &PrizeTakenBack, undone_day: Day, new: NewDay) -> bool {
        let NewDay { day, status } = new;
        let history = &self.user.history;
        let is_own_day = undone_day == day;
        let count = prize.days.unwrap_or(0);
        match prize.rule {
            RewardRule::Daily => {
                let makes_count_good =
                    self.shares_count(undone_day, day) && self.rung_reached_by(day).is_none();
                self.earns_daily(status) && (is_own_day || makes_count_good)
            }
            RewardRule::Milestones => count <= self.run_once(new),
            RewardRule::Every | RewardRule::EarnEvery => {
                let once = history.period_status_once(day, status);
                let extension = RunExtension::of(history, day, history.period_status(day), once);
                let completes_lap = extension.is_some_and(|run| run.reaches_multiple_of(count));
                let is_lap_lost = self.user.account.peaks.lost_laps_of(count) > 0;
                (completes_lap && is_lap_lost) || (is_own_day && count <= self.run_once(new))
            }
            RewardRule::Monthly => {
                let is_same_month = undone_day.month() == day.month();
                let in_month = self.user.month_tally(day.month()).count;
                status.is_checked() && is_same_month && count <= in_month + 1
            }
            RewardRule::Totals => status.is_checked() && count <= self.user.total_tally().count + 1,
            RewardRule::Boosts | RewardRule::Shop => false,
        }
    }

    /// The length of the day's run once the day has its new status.
    fn run_once(&self, NewDay { day, status }: NewDay) -> u32 {
        let history = &self.user.history;
        match history.period_status_once(day, status) {
            PeriodStatus::Short => 0,
            PeriodStatus::Kept => history.run_before(day) + history.run_after(day),
            PeriodStatus::Met => history.run_before(day) + 1 + history.run_after(day),
        }
    }

    /// Whether both days add to the same count of the daily ladder. A streak's length is no count.
    pub(super) fn shares_count(&self, one: Day, other: Day) -> bool {
        match (self.rules.rewards.daily_by, self.user.history.week_rule()) {
            (DailyBy::Month, _) => one.month() == other.month(),
            (DailyBy::Total, _) => true,
            (DailyBy::Streak, Some(weeks)) => weeks.week_of(one).contains(other),
            (DailyBy::Streak, None) => false,
        }
    }

    fn pay_prizes_of(
        &self,
        undone: &mut UndoneDay,
        prizes: Vec<PrizeTakenBack>,
        context: RewardContext<'_>,
        reward: &mut Reward,
    ) {
        let points_before = reward.points;
        for prize in prizes {
            self.pay_again(reward, prize, &mut undone.codes, context);
        }
        if let Some(month) = undone.earned_in {
            let dated = reward.points_by_month.get(&month).copied().unwrap_or(0);
            let points = reward.points - points_before;
            reward.points_by_month.set(month, dated + points);
        }
    }

    /// Where the ladder goes by the streak, a make-up forfeits the daily prize, and so its boost.
    fn note_checked_again(&self, undone: &mut UndoneDay) {
        undone.was_checked = false;
        if self.climbs_by_run() && undone.has(RewardRule::Daily) {
            let is_forfeit = |rule| matches!(rule, RewardRule::Daily | RewardRule::Boosts);
            undone.prizes.retain(|prize| !is_forfeit(prize.rule));
        }
    }
}
