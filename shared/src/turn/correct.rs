//! An operator sets one day's status. This pays no reward.

use serde::{Deserialize, Serialize};

use super::{Change, Turn};
use crate::{Day, Refusal, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Correction {
    Checked,
    Frozen,
    Missed,
}

impl Turn<'_> {
    /// The history must be open back to every day that is kept: an earlier day is reported as forgotten.
    pub fn correct(&mut self, day: Day, correction: Correction) -> Result<(), Refusal> {
        self.reach(day)?;
        let old = self.status(day);
        let (status, is_repeat) = match correction {
            Correction::Checked => (Status::Checked, old.is_checked()),
            Correction::Frozen => (Status::Frozen, old == Status::Frozen),
            Correction::Missed => (Status::Missed, !old.is_in_run()),
        };
        if !is_repeat {
            self.user.history.set(day, status);
            self.record(Change::Corrected {
                day,
                streak_length: self.user.history.streak_as_of(day),
                status,
            });
            self.finish_action();
        }
        Ok(())
    }

    pub(super) fn reach(&self, day: Day) -> Result<(), Refusal> {
        if day > self.today {
            Err(Refusal::DayInFuture {
                day,
                today: self.today,
            })
        } else if !self.user.history.is_open(day.month()) {
            Err(Refusal::DayForgotten { day })
        } else {
            Ok(())
        }
    }
}
