use serde::{Deserialize, Serialize};

use crate::{Day, DaySet, Excuses, Status};

/// What is known about each day of one month.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MonthMarks {
    /// Includes `made_up`.
    pub checked: DaySet,
    pub made_up: DaySet,
    /// Includes `frozen_free`.
    pub frozen: DaySet,
    /// No freeze was spent on these, so none can be returned.
    pub frozen_free: DaySet,
    /// Once checked, then taken back by a correction. Checking these again earns nothing.
    pub revoked: DaySet,
    /// A stored month has excuses only for days that have ended.
    pub excuses: Excuses,
}

impl MonthMarks {
    /// The days that keep a run going.
    pub fn covered(self) -> DaySet {
        self.marked().union(self.excuses.all())
    }

    /// The days that are checked or frozen.
    pub fn marked(self) -> DaySet {
        self.checked.union(self.frozen)
    }

    /// The days that are excused, or will be if they are left unchecked.
    pub fn excused(self) -> DaySet {
        self.excuses.all().without(self.marked())
    }

    /// Gives a day of this month a new status. The day keeps any excuse that it has. A day that is
    /// set to frozen counts as having cost a freeze.
    pub fn set(&mut self, day: Day, status: Status) {
        let offset = day.offset();
        if self.checked.contains(offset) && !status.is_checked() {
            self.revoked.insert(offset);
        }
        self.checked.remove(offset);
        self.made_up.remove(offset);
        self.frozen.remove(offset);
        self.frozen_free.remove(offset);
        match status {
            Status::Checked => self.checked.insert(offset),
            Status::MadeUp => {
                self.checked.insert(offset);
                self.made_up.insert(offset);
            }
            Status::Frozen => self.frozen.insert(offset),
            Status::Excused if self.excuses.of(day).is_none() => self.excuses.paused.insert(offset),
            Status::Excused | Status::Missed | Status::Open | Status::Future => {}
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
        } else if day < today && self.excuses.all().contains(offset) {
            Status::Excused
        } else if day < today {
            Status::Missed
        } else if day == today {
            Status::Open
        } else {
            Status::Future
        }
    }

    /// The status that a day of this month has once it is over.
    pub fn status_once_past(self, day: Day) -> Status {
        self.status(day, Day::LAST)
    }
}
