//! An operator brings in days from elsewhere. This pays no reward.

use super::{Change, Turn};
use crate::{Day, Refusal, Status};

/// What became of the days that an import was given.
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
    /// Checks each day that can be checked. The history must be open as for [`Turn::correct`].
    pub fn import(&mut self, days: &[Day]) -> Imported {
        let mut report = Imported::default();
        let mut added = Vec::new();
        for &day in days {
            if let Err(refusal) = self.require_editable(day) {
                report.rejected.push(RejectedDay { day, refusal });
            } else if self.user.history.is_checked(day) {
                report.existing += 1;
            } else {
                self.store_month(day.month());
                self.user.history.set(day, Status::Checked);
                added.push(day);
            }
        }
        report.added = added.len() as u64;
        if !added.is_empty() {
            added.sort_unstable();
            self.prepare_month(added[0].month());
            self.record(Change::Imported { days: added });
            self.finish_action();
        }
        report
    }
}
