use serde::{Deserialize, Serialize};

use crate::{Day, DaySet, Status};

/// What is known about each day of one month.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// Includes `made_up`.
    pub checked: DaySet,
    pub made_up: DaySet,
    pub frozen: DaySet,
    /// Once checked, then taken back by a correction. Checking these again earns nothing.
    pub revoked: DaySet,
}

impl Marks {
    /// The days that keep a run going.
    pub(crate) fn covered(self) -> DaySet {
        self.checked.union(self.frozen)
    }

    /// Gives a day of this month a new status.
    pub fn set(&mut self, day: Day, status: Status) {
        let offset = day.offset();
        if self.checked.contains(offset) && !status.is_checked() {
            self.revoked.insert(offset);
        }
        self.checked.remove(offset);
        self.made_up.remove(offset);
        self.frozen.remove(offset);
        match status {
            Status::Checked => self.checked.insert(offset),
            Status::MadeUp => {
                self.checked.insert(offset);
                self.made_up.insert(offset);
            }
            Status::Frozen => self.frozen.insert(offset),
            Status::Missed | Status::Open | Status::Future => {}
        }
    }

    /// The status of a day of this month.
    pub fn status(self, day: Day, today: Day) -> Status {
        let offset = day.offset();
        if self.made_up.contains(offset) {
            Status::MadeUp
        } else if self.checked.contains(offset) {
            Status::Checked
        } else if self.frozen.contains(offset) {
            Status::Frozen
        } else if day < today {
            Status::Missed
        } else if day == today {
            Status::Open
        } else {
            Status::Future
        }
    }
}
