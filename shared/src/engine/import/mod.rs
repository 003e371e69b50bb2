//! An operator brings in days from elsewhere. This pays no reward.

#[cfg(feature = "wire")]
mod prizes;
#[cfg(feature = "wire")]
mod trail;
#[cfg(feature = "wire")]
mod undo;

#[cfg(feature = "wire")]
pub use self::{trail::ImportTrail, undo::ImportToUndo};
use super::RulesEngine;
use crate::{Amounts, Day, DayRange, EventDetails, PausedBy, Refusal, Status};

/// Where a day is in more than one list, the first counts.
#[derive(Clone, Debug, Default)]
pub struct DaysToImport {
    pub checked: Vec<Day>,
    pub frozen: Vec<Day>,
    /// Excused days that have not ended yet become pauses.
    pub excused: Vec<Day>,
}

impl DaysToImport {
    pub fn checked(days: Vec<Day>) -> Self {
        Self {
            checked: days,
            ..Self::default()
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Day> {
        let all = self.checked.iter().chain(&self.frozen).chain(&self.excused);
        all.copied()
    }
}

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

impl RulesEngine<'_> {
    /// An import never clears a day, and spends no freeze. The same months must be open as for
    /// [`RulesEngine::correct`].
    pub fn import(&mut self, days: &DaysToImport) -> Imported {
        let excused = days.excused.iter();
        let (ended, ahead): (Vec<Day>, Vec<Day>) = excused.partition(|day| **day < self.today);
        let mut report = Imported::default();
        let reached = self.reached_before(days.all());
        self.import_as(Status::Checked, &days.checked, &mut report);
        self.import_as(Status::Frozen, &days.frozen, &mut report);
        self.import_as(Status::Excused, &ended, &mut report);
        self.note_skipped_since(&reached);
        self.import_pauses(ahead, &mut report);
        report
    }

    fn import_as(&mut self, status: Status, days: &[Day], report: &mut Imported) {
        let mut added = Vec::new();
        for &day in days {
            if let Err(refusal) = self.require_editable(day) {
                report.rejected.push(RejectedDay { day, refusal });
            } else if self.is_at_least(day, status) {
                report.existing += 1;
            } else {
                self.change_day(day, status);
                if status == Status::Frozen {
                    self.note_frozen_free(day);
                }
                added.push(day);
            }
        }
        added.sort_unstable();
        if !added.is_empty() {
            report.added += added.len() as u64;
            let details = EventDetails::Imported {
                days: added,
                status,
            };
            self.record(details, Amounts::default());
            self.finish_action();
        }
    }

    fn is_at_least(&self, day: Day, status: Status) -> bool {
        match status {
            Status::Checked => self.user.history.is_checked(day),
            Status::Frozen => self.status(day).is_marked(),
            _ => self.status(day).is_in_run(),
        }
    }

    fn import_pauses(&mut self, mut days: Vec<Day>, report: &mut Imported) {
        let listed = days.len();
        days.sort_unstable();
        days.dedup();
        let pauses = &self.user.account.pauses;
        days.retain(|day| pauses.overlapping(DayRange::one(*day)).is_none());
        report.existing += (listed - days.len()) as u64;
        for range in DayRange::stretches(&days) {
            match self.pause(range, PausedBy::Operator) {
                Ok(()) => report.added += u64::from(range.length()),
                Err(refusal) => {
                    let rejected = range.days().map(|day| RejectedDay { day, refusal });
                    report.rejected.extend(rejected);
                }
            }
        }
    }
}
