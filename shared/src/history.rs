use serde::{Deserialize, Serialize};

use crate::{Day, DaySet, Month, Summary};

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
        DaySet(self.checked.0 | self.frozen.0)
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Checked,
    MadeUp,
    Frozen,
    Missed,
    Open,
    Future,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Checked => "checked",
            Self::MadeUp => "made_up",
            Self::Frozen => "frozen",
            Self::Missed => "missed",
            Self::Open => "open",
            Self::Future => "future",
        }
    }

    pub fn is_checked(self) -> bool {
        matches!(self, Self::Checked | Self::MadeUp)
    }

    pub fn is_in_run(self) -> bool {
        self.is_checked() || self == Self::Frozen
    }
}

/// A user's days: a summary of the old months, then the *open* months in full.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    summary: Summary,
    /// Oldest first, and none before `summary.until`.
    months: Vec<(Month, Marks)>,
}

impl History {
    /// Months that the summary already holds are left out.
    pub fn new(summary: Summary, months: impl IntoIterator<Item = (Month, Marks)>) -> Self {
        let mut history = Self {
            summary,
            months: Vec::new(),
        };
        for (month, marks) in months
            .into_iter()
            .filter(|(month, _)| *month >= summary.until)
        {
            *history.marks_mut(month) = marks;
        }
        history
    }

    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// The open months that have ever held a mark, oldest first.
    pub fn months(&self) -> &[(Month, Marks)] {
        &self.months
    }

    pub fn is_open(&self, month: Month) -> bool {
        month >= self.summary.until
    }

    /// Empty for a month that is not open.
    pub fn marks(&self, month: Month) -> Marks {
        self.position(month)
            .map_or_else(|_| Marks::default(), |found| self.months[found].1)
    }

    pub fn status(&self, day: Day, today: Day) -> Status {
        self.marks(day.month()).status(day, today)
    }

    /// Moves the months before `until` into the summary. No streak changes.
    pub fn fold(&mut self, until: Month) {
        let count = self.months.partition_point(|(month, _)| *month < until);
        self.summary = self.summary.with(self.months.drain(..count));
        self.summary.skip_to(until);
    }

    pub(crate) fn is_checked(&self, day: Day) -> bool {
        self.marks(day.month()).checked.contains(day.offset())
    }

    pub(crate) fn is_covered(&self, day: Day) -> bool {
        self.marks(day.month()).covered().contains(day.offset())
    }

    pub(crate) fn last_covered(&self) -> Option<Day> {
        self.months
            .iter()
            .rev()
            .find_map(|(month, marks)| month.day_at(marks.covered().last_offset()?))
    }

    pub(crate) fn set(&mut self, day: Day, status: Status) {
        let (marks, offset) = (self.marks_mut(day.month()), day.offset());
        if marks.checked.contains(offset) && !status.is_checked() {
            marks.revoked.set(offset, true);
        }
        marks.checked.set(offset, status.is_checked());
        marks.made_up.set(offset, status == Status::MadeUp);
        marks.frozen.set(offset, status == Status::Frozen);
    }

    fn marks_mut(&mut self, month: Month) -> &mut Marks {
        let position = self.position(month).unwrap_or_else(|gap| {
            self.months.insert(gap, (month, Marks::default()));
            gap
        });
        &mut self.months[position].1
    }

    fn position(&self, month: Month) -> Result<usize, usize> {
        self.months
            .binary_search_by_key(&month, |(month, _)| *month)
    }
}
