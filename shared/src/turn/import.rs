//! An operator brings in days from elsewhere. This pays no reward.

use super::{Change, Turn};
use crate::{Day, Refusal, Status};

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
}
