//! What operators do: corrections, imports and adjustments. None of them pays a reward.

use serde::{Deserialize, Serialize};

use super::{Change, Turn};
use crate::{Amounts, Day, Refusal, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Correction {
    Checked,
    Frozen,
    Missed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub added: u64,
    pub existing: u64,
    pub rejected: Vec<RejectedDay>,
}

/// A day that an import left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RejectedDay {
    pub day: Day,
    pub refusal: Refusal,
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

    /// Checks each day that can be checked. The history must be open as for [`Turn::correct`].
    pub fn import(&mut self, days: &[Day]) -> Imported {
        let (mut report, mut imported) = (Imported::default(), Vec::new());
        for &day in days {
            if let Err(refusal) = self.reach(day) {
                report.rejected.push(RejectedDay { day, refusal });
            } else if self.user.history.is_checked(day) {
                report.existing += 1;
            } else {
                self.user.history.set(day, Status::Checked);
                imported.push(day);
            }
        }
        report.added = imported.len() as u64;
        if !imported.is_empty() {
            imported.sort_unstable();
            self.record(Change::Imported { days: imported });
            self.finish_action();
        }
        report
    }

    pub fn adjust(&mut self, amounts: Amounts) -> Result<(), Refusal> {
        let balances = self.user.account.balances.plus(amounts);
        if !Amounts::default().fits_in(balances) {
            return Err(Refusal::NotEnoughBalance);
        }
        if !balances.fits_in(Amounts::MOST) {
            return Err(Refusal::BalanceTooLarge);
        }
        self.record(Change::Adjusted { amounts });
        self.finish_action();
        Ok(())
    }

    fn reach(&self, day: Day) -> Result<(), Refusal> {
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
