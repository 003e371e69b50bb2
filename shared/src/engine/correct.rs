//! An operator sets one day's status. This pays no reward.

use serde::{Deserialize, Serialize};

use super::RulesEngine;
use crate::{Amounts, Day, EventDetails, Refusal, Status, User};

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
        // Only a wrong clock marks a day in the future, and that can be undone.
        let clears_a_mark = correction == Correction::Missed && self.status(day).is_marked();
        if !clears_a_mark {
            self.require_editable(day)?;
        }
        if !correction.is_met_by(self.status(day)) {
            self.set_by_operator(day, correction.status());
        }
        Ok(())
    }

    pub(super) fn set_by_operator(&mut self, day: Day, status: Status) {
        let User { account, history } = &mut *self.user;
        if history.is_checked(day) && !status.is_checked() {
            account.peaks.note(day.month(), history);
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
