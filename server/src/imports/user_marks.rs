//! Adds up all that a source says of each of one user's days.

use std::collections::BTreeMap;

use daybit_import::{Amount, Mark};
use daybit_shared::wire::{ImportUser, UserId};
use daybit_shared::{Day, Status};

pub(super) struct UserMarks {
    pub(super) user: UserId,
    /// The first zone that the source has given them.
    pub(super) zone: Option<String>,
    days: BTreeMap<Day, DayMarks>,
}

#[derive(Default)]
struct DayMarks {
    checked: u64,
    frozen: u64,
    excused: u64,
    sum: Option<Amount>,
}

/// What one user's marks come to.
pub(super) struct Outcome {
    pub(super) import: ImportUser,
    /// The rows that repeat a day.
    pub(super) repeats: u64,
    /// The days whose amounts were too small.
    pub(super) fell_short: u64,
}

impl UserMarks {
    pub(super) fn new(user: UserId) -> Self {
        Self {
            user,
            zone: None,
            days: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, day: Day, mark: Mark) {
        let marks = self.days.entry(day).or_default();
        match mark {
            Mark::Status(Status::Frozen) => marks.frozen += 1,
            Mark::Status(Status::Excused) => marks.excused += 1,
            Mark::Status(_) => marks.checked += 1,
            Mark::Amount(amount) => marks.sum = Some(marks.sum.unwrap_or_default().plus(amount)),
        }
    }

    /// A checked day goes before a frozen one, and a frozen day before an excused one.
    pub(super) fn finish(self, at_least: Amount) -> Outcome {
        let mut import = ImportUser {
            user: self.user,
            zone: self.zone,
            days: Vec::new(),
            frozen: Vec::new(),
            excused: Vec::new(),
            opening: None,
        };
        let mut repeats = 0;
        let mut fell_short = 0;
        for (day, marks) in self.days {
            let is_enough = marks.sum.is_some_and(|sum| sum.reaches(at_least));
            let checked = marks.checked + u64::from(is_enough);
            if checked > 0 {
                import.days.push(day);
            } else if marks.frozen > 0 {
                import.frozen.push(day);
            } else if marks.excused > 0 {
                import.excused.push(day);
            } else {
                fell_short += 1;
            }
            repeats += (checked + marks.frozen + marks.excused).saturating_sub(1);
        }
        Outcome {
            import,
            repeats,
            fell_short,
        }
    }
}
