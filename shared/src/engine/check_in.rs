//! Checking today.

use super::rewards::RewardContext;
use super::thaw::refund_for;
use super::{Outcome, RulesEngine};
use crate::{CheckInOrder, Day, Dispenser, Earnings, EventDetails, Extreme, Refusal, Status};

impl RulesEngine<'_> {
    /// Like [`RulesEngine::check_in_with`], but any random reward is at its minimum.
    pub fn check_in(&mut self, named: Option<Day>) -> Result<Outcome, Refusal> {
        self.check_in_with(named, &Extreme::Least)
    }

    /// Checks today. `named` is the day that the caller believes it is.
    pub fn check_in_with(
        &mut self,
        named: Option<Day>,
        dispenser: &dyn Dispenser,
    ) -> Result<Outcome, Refusal> {
        let today = self.today;
        let day = named.unwrap_or(today);
        // Yesterday is accepted only as a retry that crossed midnight.
        let may_be_repeat = day == today || Some(day) == today.previous();
        if may_be_repeat && self.user.history.is_checked(day) {
            return Ok(Outcome::repeat(day));
        }
        if day != today {
            return Err(Refusal::DayChanged { day, today });
        }
        self.require_running_on(day)?;
        Ok(self.check_day(day, Vec::new(), dispenser))
    }

    /// Gives today's check-in its order, if this engine has made one. `users_before` have checked in
    /// on this date so far. A user whose day was taken away and checked again keeps their place.
    pub fn number_check_in(&mut self, users_before: u32) {
        let today = self.today;
        let kept = self.user.account.order.filter(|kept| kept.day == today);
        let place = kept.unwrap_or(CheckInOrder {
            day: today,
            order: users_before.saturating_add(1),
        });
        for change in &mut self.changes {
            if let EventDetails::Checked { day, order, .. } = &mut change.details
                && *day == today
            {
                *order = Some(place.order);
                self.user.account.order = Some(place);
            }
        }
    }

    /// Only the latest day's order is kept.
    pub fn order_on(&self, day: Day) -> Option<u32> {
        let kept = self.user.account.order?;
        (kept.day == day && self.status(day) == Status::Checked).then_some(kept.order)
    }

    pub(super) fn require_running_on(&self, day: Day) -> Result<(), Refusal> {
        if !self.rules.runs_on(day) {
            return Err(Refusal::TrackClosed { day });
        }
        Ok(())
    }

    /// Checks the day and pays for it. `thawed` are frozen days that no longer need their freeze,
    /// which is refunded.
    pub(super) fn check_day(
        &mut self,
        day: Day,
        thawed: Vec<Day>,
        dispenser: &dyn Dispenser,
    ) -> Outcome {
        self.prepare_month(day.month());
        let context = RewardContext {
            day,
            rules: self.rules,
            dispenser,
            thawed: &thawed,
        };
        let (reward, skipped) = self.earn(Status::Checked, context);
        self.thaw(&thawed);
        let streak_length = self.set_status(day, Status::Checked);
        let refund = refund_for(&thawed);
        let details = EventDetails::Checked {
            day,
            streak_length,
            earnings: Earnings::from(&reward),
            thawed,
            order: None,
        };
        self.record_reward(details, &reward, &refund);
        self.finish_action();
        Outcome {
            new: true,
            day,
            reward,
            skipped,
            payment: None,
        }
    }
}
