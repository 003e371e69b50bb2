use serde::{Deserialize, Serialize};

use crate::Day;

/// Both days count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DayRange {
    pub from: Day,
    pub to: Day,
}

impl DayRange {
    pub fn one(day: Day) -> Self {
        Self { from: day, to: day }
    }

    /// The days up to, but not including, `end`.
    pub(crate) fn before(end: Day) -> Option<Self> {
        Some(Self {
            from: Day::FIRST,
            to: end.previous()?,
        })
    }

    pub fn contains(self, day: Day) -> bool {
        self.from <= day && day <= self.to
    }

    /// The days that are in both.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let from = self.from.max(other.from);
        let to = self.to.min(other.to);
        (from <= to).then_some(Self { from, to })
    }

    pub fn days(self) -> impl Iterator<Item = Day> + Clone {
        self.from.through(self.to)
    }

    pub fn length(self) -> u32 {
        (self.to.index() + 1).saturating_sub(self.from.index())
    }
}
