//! Applying the days off that were declared since the user's last write.

use super::RulesEngine;
use super::default_clock::today_at;
use super::rewards::{RewardContext, RunExtension};
use super::settle::DayEnding;
use super::thaw::refund_for;
use crate::{
    Day, DayRange, DaysOff, Dispenser, Earnings, EventDetails, Month, MonthGoal, PeriodStatus,
    Reward, Rules, Status, User, WallClock,
};

impl<'r> RulesEngine<'r> {
    /// Brings the user up to the instant at which the last days off were declared, and no further.
    ///
    /// This is for background work, whose timing must change no answer.
    pub fn up_to_days_off(
        user: User,
        rules: &'r Rules,
        clock: &dyn WallClock,
        dispenser: &dyn Dispenser,
    ) -> Self {
        let mut engine = Self::unsettled(user, rules, clock);
        engine.apply_days_off(Day::LAST, clock, dispenser);
        engine
    }

    /// Applies each declaration to the user as they were when it was made. Declarations made after
    /// `last` are left for later.
    pub(super) fn apply_days_off(
        &mut self,
        last: Day,
        clock: &dyn WallClock,
        dispenser: &dyn Dispenser,
    ) {
        let rules = self.rules;
        for days_off in rules.days_off_after(self.user.account.days_off_seen) {
            let account = &self.user.account;
            let declared_on = today_at(
                days_off.declared_at,
                account,
                rules,
                &self.clock_moves,
                clock,
            );
            if declared_on > last {
                return;
            }
            self.end_days_before(declared_on.min(self.today), DayEnding::Normal);
            let rest_days = rules.as_of(days_off.id).rest_days;
            let mut months = self.months_with_days_in(days_off.days);
            months.retain(|month| !self.has_been_full(*month, rest_days));
            let ended = DayRange::before(self.user.account.last_today);
            if let Some(days) = ended.and_then(|ended| ended.overlap(days_off.days)) {
                for day in days.days() {
                    self.excuse_day_off(day, days_off, dispenser);
                }
            }
            self.user.account.days_off_seen = Some(days_off.id);
            months.retain(|month| self.is_full(*month, rest_days));
            for month in months {
                self.pay_full_month(month, days_off, dispenser);
            }
        }
    }

    /// The stored months that these days touch.
    fn months_with_days_in(&self, days: DayRange) -> Vec<Month> {
        let stored = self.user.history.months().iter().map(|(month, _)| *month);
        stored
            .filter(|month| days.overlap(month.range()).is_some())
            .collect()
    }

    /// Pays for a month that these days off have just made full.
    fn pay_full_month(&mut self, month: Month, days_off: &DaysOff, dispenser: &dyn Dispenser) {
        let rules = self.rules.as_of(days_off.id);
        let count = self.user.history.marks(month).checked.count();
        let Some(award) = rules.rewards.monthly_award(count, &[MonthGoal::Full]) else {
            return;
        };
        let day = days_off.days.to.min(month.last_day());
        let reward = self.pay(
            vec![award],
            RewardContext {
                day,
                rules,
                dispenser,
                thawed: &[],
            },
        );
        self.note_skipped_in_month(day, &[MonthGoal::Full], &reward);
        self.note_full_month(month);
        self.record_day_off(day, days_off, &reward, Vec::new());
    }

    fn excuse_day_off(&mut self, day: Day, days_off: &DaysOff, dispenser: &dyn Dispenser) {
        let month = day.month();
        let history = &self.user.history;
        let is_out_of_reach = history.stored(month).is_none() && !self.needs_stored(month);
        if is_out_of_reach || !history.is_open(month) {
            return;
        }
        self.prepare_month(month);

        let history = &mut self.user.history;
        let old_status = history.period_status(day);
        let marks = history.marks_mut(month);
        marks.excuses.off.insert(day.offset());
        if marks.frozen_free.contains(day.offset()) {
            marks.set(day, Status::Excused);
        }
        let thawed = self.needless_frozen_days(day);
        self.thaw(&thawed);
        if old_status == PeriodStatus::Short {
            self.note_skipped_by_joining(day);
        }

        let history = &self.user.history;
        let extension = RunExtension::of(history, day, old_status, history.period_status(day));
        let mut reward = Reward::default();
        if let Some(extension) = extension.filter(|_| !history.is_revoked(day)) {
            let context = RewardContext {
                day,
                rules: self.rules.as_of(days_off.id),
                dispenser,
                thawed: &thawed,
            };
            reward = self.pay(extension.awards(&self.user.account, context.rules), context);
        }
        self.note_laps(day, old_status);
        self.record_day_off(day, days_off, &reward, thawed);
        self.note_best_streak();
    }

    /// Records nothing unless a balance changes.
    fn record_day_off(&mut self, day: Day, days_off: &DaysOff, reward: &Reward, thawed: Vec<Day>) {
        let amounts = reward.amounts().plus(&refund_for(&thawed));
        if amounts.is_zero() {
            return;
        }
        let marks = self.user.history.marks(day.month());
        let details = EventDetails::Excused {
            day,
            status: marks.status(day, self.user.account.last_today),
            streak_length: self.user.history.streak_as_of(day),
            earnings: Earnings::from(reward),
            thawed,
            reason: days_off.reason.clone(),
        };
        self.record(details, amounts);
    }
}
