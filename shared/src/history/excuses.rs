use serde::{Deserialize, Serialize};

use crate::{Day, DaySet};

/// The days of one month that need no check-in, whether or not they had one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excuses {
    pub rest: DaySet,
    /// Includes the skipped days of an import.
    pub paused: DaySet,
    pub off: DaySet,
}

/// Why a day needs no check-in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excuse {
    RestDay,
    Pause,
    DayOff,
}

impl Excuses {
    pub fn all(self) -> DaySet {
        self.rest.union(self.paused).union(self.off)
    }

    /// The rest days and days off, which unlike a pause are not the user's own.
    pub fn for_everyone(self) -> DaySet {
        self.rest.union(self.off)
    }

    /// The excuse of a day of this month. A day off goes before a pause, and a pause before a rest
    /// day.
    pub fn of(self, day: Day) -> Option<Excuse> {
        let offset = day.offset();
        if self.off.contains(offset) {
            Some(Excuse::DayOff)
        } else if self.paused.contains(offset) {
            Some(Excuse::Pause)
        } else {
            self.rest.contains(offset).then_some(Excuse::RestDay)
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            rest: self.rest.union(other.rest),
            paused: self.paused.union(other.paused),
            off: self.off.union(other.off),
        }
    }

    pub fn among(self, days: DaySet) -> Self {
        Self {
            rest: self.rest.intersection(days),
            paused: self.paused.intersection(days),
            off: self.off.intersection(days),
        }
    }

    pub fn without(self, days: DaySet) -> Self {
        self.among(self.all().without(days))
    }
}
