//! Remembers the prizes that a user reached without being paid them, so that no page ticks those.
//!
//! An ordinary check-in is paid in full, and so stores nothing here.

use std::mem;
use std::ops::RangeInclusive;

use super::upcoming::STRIP_DAYS;
use crate::{
    DailyBy, Day, MonthGoal, PeriodStatus, Prize, Reward, RewardRule, RulesEngine, SkippedPrizes,
};

/// After this long, a skipped prize is kept only while it is on the strip.
const DAYS_KEPT: i64 = 31;
/// This is more than a strip and a month can show.
const MOST_KEPT: usize = 40;

/// What a user had reached before an import.
pub(in crate::engine) struct Reached {
    /// The highest count of today's ladder.
    rung: u32,
    /// The highest count of today's month.
    in_month: u32,
    /// The imported days that follow a streak, each with that streak's length.
    after_streaks: Vec<(Day, u32)>,
}

impl RulesEngine<'_> {
    /// Whether today's ladder, or today's month, passed that count without its prize.
    pub(super) fn is_skipped(&self, rule: RewardRule, count: u32) -> bool {
        let mut all = self.user.account.skipped.iter();
        all.any(|skipped| skipped.includes(count) && self.counts_with(*skipped, rule, self.today))
    }

    /// Whether these prizes are of the rule, and of the streak, week or month that `day` counts in.
    fn counts_with(&self, skipped: SkippedPrizes, rule: RewardRule, day: Day) -> bool {
        if skipped.rule != rule {
            return false;
        }
        let history = &self.user.history;
        let daily_by = self.rules.rewards.daily_by;
        let Some(counted_on) = skipped.day else {
            return daily_by == DailyBy::Total;
        };
        match (rule, daily_by, history.week_rule()) {
            (RewardRule::Monthly, ..) | (_, DailyBy::Month, _) => counted_on.month() == day.month(),
            (_, DailyBy::Total, _) => false,
            (_, DailyBy::Streak, Some(weeks)) => weeks.week_of(day).contains(counted_on),
            (_, DailyBy::Streak, None) => history.has_run_from(counted_on, day),
        }
    }

    /// Call it before `day` is checked for this reward. Returns the daily prizes that this skips.
    pub(super) fn note_skipped_by_checking(&mut self, day: Day, reward: &Reward) -> Prize {
        let rewards = &self.rules.rewards;
        self.note_skipped_in_month(day, &self.month_goals_reached_by(day), reward);

        let Some(count) = self.rung_reached_by(day) else {
            return Prize::default();
        };
        self.forget_old_skipped(day, count);
        let missing = rewards.rung(count).missing_from(reward, RewardRule::Daily);
        if self.climbs_by_run() && self.user.history.run_after(day) > 0 {
            let old = self.user.history.period_status(day);
            return self.note_moved_rungs(day, old, Some(missing));
        }
        self.forget_skipped_from(count, day, |skipped| skipped.day < Some(day));
        if !missing.is_nothing() {
            self.add_skipped(RewardRule::Daily, day, count..=count);
        }
        missing
    }

    /// `reward` is what was paid for reaching these goals on `day`.
    pub(in crate::engine) fn note_skipped_in_month(
        &mut self,
        day: Day,
        goals: &[MonthGoal],
        reward: &Reward,
    ) {
        let rewards = &self.rules.rewards;
        let due = rewards.monthly_sum(goals);
        let missing = due.missing_from(reward, RewardRule::Monthly);
        let is_short = |prize: &Prize| {
            missing == due
                || missing.freezes.min(prize.freezes) > 0
                || missing.cards.min(prize.cards) > 0
        };
        for goal in goals {
            if rewards.monthly.get(goal).is_some_and(is_short) {
                let count = match *goal {
                    MonthGoal::Days(count) => count,
                    MonthGoal::Full => SkippedPrizes::FULL_MONTH,
                };
                self.add_skipped(RewardRule::Monthly, day, count..=count);
            }
        }
    }

    /// Call it when `day`, which was in no run, is frozen or excused.
    pub(in crate::engine) fn note_skipped_by_joining(&mut self, day: Day) {
        if self.climbs_by_run() {
            self.note_moved_rungs(day, PeriodStatus::Short, None);
        }
    }

    pub(in crate::engine) fn climbs_by_run(&self) -> bool {
        self.rules.rewards.daily_by == DailyBy::Streak && self.user.history.week_rule().is_none()
    }

    /// A change to `day` moves the later days of its run up the ladder. They were paid for their old
    /// rungs, so some rungs are now reached without their prize. Returns those prizes.
    ///
    /// For example, days 1, 2 and 4 were paid rungs 1, 2 and 1. Making up day 3 puts day 3 on rung 3
    /// and day 4 on rung 4, and neither of those was paid.
    ///
    /// `own_missing` is what the day's own rung lacks, if the day is being checked.
    fn note_moved_rungs(
        &mut self,
        day: Day,
        old: PeriodStatus,
        own_missing: Option<Prize>,
    ) -> Prize {
        let rewards = &self.rules.rewards;
        let before = self.user.history.run_before(day);
        let after = self.user.history.run_after(day);
        let was_joined = old != PeriodStatus::Short;
        let old_start = if was_joined { before } else { 0 };
        let new_start = before + u32::from(own_missing.is_some());
        let shift = new_start - old_start;

        let is_of_later_days = |skipped: &SkippedPrizes| was_joined || skipped.day > Some(day);
        let mut skipped_before = self.user.account.skipped.clone();
        skipped_before.retain(|skipped| {
            is_of_later_days(skipped) && self.counts_with(*skipped, RewardRule::Daily, day)
        });
        let was_paid = |count: u32| {
            let is_later_day = old_start < count && count <= old_start + after;
            is_later_day && !skipped_before.iter().any(|skipped| skipped.includes(count))
        };
        let pays_alike = |count: u32| rewards.rung(count) == rewards.rung(count + shift);
        // A later day's prize stands for its new rung if that pays the same, or else for its old one.
        let is_paid = |count: u32| {
            let old_count = count.saturating_sub(shift);
            (was_paid(old_count) && pays_alike(old_count))
                || (was_paid(count) && !pays_alike(count))
        };

        self.forget_skipped_from(old_start + 1, day, is_of_later_days);
        let mut all_missing = Prize::default();
        let last = new_start + after;
        for count in (before + 1..=last).filter(|count| !is_paid(*count)) {
            let missing = match &own_missing {
                Some(missing) if count == new_start => missing.clone(),
                _ => rewards.rung(count),
            };
            if !missing.is_nothing() && count + STRIP_DAYS > last {
                self.add_skipped(RewardRule::Daily, day, count..=count);
            }
            if count == new_start || count + STRIP_DAYS > last {
                all_missing.add(&missing);
            }
        }
        all_missing
    }

    pub(in crate::engine) fn reached_before(&self, imported: impl Iterator<Item = Day>) -> Reached {
        let history = &self.user.history;
        let mut after_streaks = Vec::new();
        if self.climbs_by_run() && history.has_days() {
            let gaps =
                imported.filter(|day| history.is_open(day.month()) && !history.is_covered(*day));
            after_streaks.extend(gaps.map(|day| (day, history.run_before(day))));
            after_streaks.retain(|(_, length)| *length > 0);
        }
        Reached {
            rung: self.ladder_tally().peak,
            in_month: self.user.month_tally(self.today.month()).peak,
            after_streaks,
        }
    }

    /// Notes as skipped all that an import has reached since `earlier`.
    pub(in crate::engine) fn note_skipped_since(&mut self, earlier: &Reached) {
        // The days may have joined earlier streaks, and the longest of those was paid its rungs.
        let streaks = earlier.after_streaks.iter();
        let joined = streaks.filter(|(day, _)| self.user.history.has_run_from(*day, self.today));
        let paid = joined.fold(earlier.rung, |paid, (_, length)| paid.max(*length));
        let rung = self.ladder_tally().peak;
        self.add_skipped(RewardRule::Daily, self.today, paid + 1..=rung);
        if !self.rules.rewards.monthly.is_empty() {
            let in_month = self.user.month_tally(self.today.month()).peak;
            self.add_skipped(
                RewardRule::Monthly,
                self.today,
                earlier.in_month + 1..=in_month,
            );
        }
    }

    /// Call it when an import has been undone, so that a count can be reached anew and paid.
    #[cfg(feature = "wire")]
    pub(in crate::engine) fn forget_skipped_beyond_counts(&mut self) {
        let rung = self.ladder_tally().peak;
        let in_month = self.user.month_tally(self.today.month()).peak;
        let mut all = mem::take(&mut self.user.account.skipped);
        for skipped in &mut all {
            if self.counts_with(*skipped, RewardRule::Monthly, self.today) {
                skipped.last = skipped.last.min(in_month);
            } else if self.counts_with(*skipped, RewardRule::Daily, self.today) {
                skipped.last = skipped.last.min(rung);
            }
        }
        all.retain(|skipped| skipped.first <= skipped.last);
        self.user.account.skipped = all;
    }

    fn add_skipped(&mut self, rule: RewardRule, day: Day, counts: RangeInclusive<u32>) {
        if counts.is_empty() {
            return;
        }
        let is_of_total =
            rule == RewardRule::Daily && self.rules.rewards.daily_by == DailyBy::Total;
        let day = (!is_of_total).then_some(day);
        let all = &mut self.user.account.skipped;
        if all.len() >= MOST_KEPT {
            all.remove(0);
        }
        let (first, last) = counts.into_inner();
        all.push(SkippedPrizes {
            rule,
            day,
            first,
            last,
        });
    }

    /// Forgets the rungs from `count` up, which the ladder that holds `day` is climbing afresh.
    fn forget_skipped_from(
        &mut self,
        count: u32,
        day: Day,
        is_meant: impl Fn(&SkippedPrizes) -> bool,
    ) {
        let mut all = mem::take(&mut self.user.account.skipped);
        for skipped in &mut all {
            if skipped.last >= count
                && is_meant(skipped)
                && self.counts_with(*skipped, RewardRule::Daily, day)
            {
                skipped.last = count - 1;
            }
        }
        all.retain(|skipped| skipped.first <= skipped.last);
        self.user.account.skipped = all;
    }

    /// `day` is about to reach the rung `count`.
    fn forget_old_skipped(&mut self, day: Day, count: u32) {
        let mut all = mem::take(&mut self.user.account.skipped);
        all.retain(|skipped| {
            let is_near = skipped.last.saturating_add(STRIP_DAYS) > count;
            let is_recent = skipped.day >= Some(self.today.plus(-DAYS_KEPT));
            is_recent || (is_near && self.counts_with(*skipped, RewardRule::Daily, day))
        });
        self.user.account.skipped = all;
    }
}
