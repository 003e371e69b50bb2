//! An operator sets one day's status. This pays no reward, unless they ask for that.

use serde::{Deserialize, Serialize};

use super::RulesEngine;
use super::rewards::RewardContext;
use crate::{Amounts, Day, Dispenser, EventDetails, Refusal, Reward, Status, User};

/// The status that a correction gives to a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Correction {
    Checked,
    Frozen,
    Missed,
}

impl Correction {
    pub fn status(self) -> Status {
        match self {
            Self::Checked => Status::Checked,
            Self::Frozen => Status::Frozen,
            Self::Missed => Status::Missed,
        }
    }

    /// A made-up day counts as checked, and so stays made up.
    fn is_met_by(self, status: Status) -> bool {
        match self {
            Self::Checked => status.is_checked(),
            Self::Frozen => status == Status::Frozen,
            Self::Missed => !status.is_marked(),
        }
    }
}

impl RulesEngine<'_> {
    /// Every month that is still kept must be open. A day before the open months is refused as
    /// forgotten.
    pub fn correct(&mut self, day: Day, correction: Correction) -> Result<(), Refusal> {
        if self.is_changed_by(day, correction)? {
            self.set_by_operator(day, correction.status(), &Reward::default());
        }
        Ok(())
    }

    /// Like [`RulesEngine::correct`], but pays the prizes that the correction would use up: those
    /// that a make-up of the day would earn, without any boost.
    pub fn correct_and_pay(
        &mut self,
        day: Day,
        correction: Correction,
        dispenser: &dyn Dispenser,
    ) -> Result<Reward, Refusal> {
        if !self.is_changed_by(day, correction)? {
            return Ok(Reward::default());
        }
        self.prepare_month(day.month());
        let paid_as = match correction {
            Correction::Checked => Some(Status::MadeUp),
            Correction::Frozen if !self.user.history.is_checked(day) => Some(Status::Frozen),
            Correction::Frozen | Correction::Missed => None,
        };
        let context = RewardContext {
            day,
            rules: self.rules,
            dispenser,
            thawed: &[],
        };
        let mut reward = Reward::default();
        if let Some(status) = paid_as {
            self.pay_into(&mut reward, self.awards_for(day, status), context);
            self.earn_again(status, context, &mut reward);
        }
        self.set_by_operator(day, correction.status(), &reward);
        let drawn = Vec::from_iter(reward.draws().cloned());
        let sold_out = reward.sold_out.clone();
        if !drawn.is_empty() || !sold_out.is_empty() {
            let details = EventDetails::CorrectionPaid { drawn, sold_out };
            self.record_reward(details, &reward, &Amounts::default());
        } else if !reward.parts.is_empty() {
            self.record_reward(EventDetails::Adjusted, &reward, &Amounts::default());
        }
        Ok(reward)
    }

    fn is_changed_by(&self, day: Day, correction: Correction) -> Result<bool, Refusal> {
        let is_clearing = correction == Correction::Missed;
        // Only a wrong clock marks a day in the future, and that can be undone.
        if !(is_clearing && self.status(day).is_marked()) {
            self.require_editable(day)?;
        }
        let clears_activities = is_clearing && self.user.account.activity.on(day) > 0;
        Ok(clears_activities || !correction.is_met_by(self.status(day)))
    }

    /// Notes what the user has reached before the day changes, so that none of it is paid again.
    fn note_before_correction(&mut self, day: Day, status: Status, reward: &Reward) {
        let history = &self.user.history;
        if history.is_checked(day) {
            self.note_peaks(day);
        } else if status.is_checked() {
            self.note_earned(day, reward);
        } else if status == Status::Frozen && !history.is_covered(day) {
            self.note_skipped_by_joining(day);
        }
    }

    /// Call it before a day is taken away, so that its counts earn nothing until they are higher.
    pub(super) fn note_peaks(&mut self, day: Day) {
        let was_full = self.is_full(day.month(), self.rules.rest_days);
        let User { account, history } = &mut *self.user;
        account.peaks.note(day, history, self.today);
        if was_full {
            account.peaks.note_full(day.month());
        }
    }

    /// `reward` is what the caller pays for the day.
    pub(super) fn set_by_operator(&mut self, day: Day, status: Status, reward: &Reward) {
        self.prepare_month(day.month());
        self.note_before_correction(day, status, reward);
        if status == Status::Missed {
            self.user.account.activity.clear(day);
        }
        let streak_length = self.set_status(day, status);
        if status == Status::Frozen {
            self.note_frozen_free(day);
        }
        let details = EventDetails::Corrected {
            days: vec![day],
            status,
            streak_length,
        };
        self.record(details, Amounts::default());
        self.finish_action();
    }

    /// An operator may set any day up to today that is still kept.
    pub(super) fn require_editable(&self, day: Day) -> Result<(), Refusal> {
        let today = self.today;
        if day > today {
            return Err(Refusal::DayInFuture { day, today });
        }
        if !self.user.history.is_open(day.month()) {
            return Err(Refusal::DayForgotten { day });
        }
        Ok(())
    }
}
