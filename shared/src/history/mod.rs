//! Which days a user has marked, and the streaks that follow from them.

mod day_set;
mod marks;
mod status;
mod streak;
mod summary;

pub use day_set::DaySet;
pub use marks::Marks;
pub use status::Status;
pub use streak::{Streak, StreakBreak};
pub use summary::Summary;

use serde::{Deserialize, Serialize};

use crate::{Day, Month};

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
        for (month, marks) in months {
            if history.is_open(month) {
                *history.marks_mut(month) = marks;
            }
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
        let Ok(position) = self.position(month) else {
            return Marks::default();
        };
        let (_, marks) = self.months[position];
        marks
    }

    pub fn status(&self, day: Day, today: Day) -> Status {
        self.marks(day.month()).status(day, today)
    }

    /// Moves the months before `until` into the summary. No streak changes.
    pub fn fold(&mut self, until: Month) {
        let count = self.months.partition_point(|(month, _)| *month < until);
        for (month, marks) in self.months.drain(..count) {
            self.summary.add(month, marks);
        }
        self.summary.skip_to(until);
    }

    pub(crate) fn first_open_day(&self) -> Day {
        self.summary.until.first_day()
    }

    pub(crate) fn is_revoked(&self, day: Day) -> bool {
        self.marks(day.month()).revoked.contains(day.offset())
    }

    pub(crate) fn is_checked(&self, day: Day) -> bool {
        self.marks(day.month()).checked.contains(day.offset())
    }

    /// Whether the day is checked or frozen.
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
        self.marks_mut(day.month()).set(day, status);
    }

    fn marks_mut(&mut self, month: Month) -> &mut Marks {
        let position = match self.position(month) {
            Ok(found) => found,
            Err(gap) => {
                self.months.insert(gap, (month, Marks::default()));
                gap
            }
        };
        let (_, marks) = &mut self.months[position];
        marks
    }

    /// Where the month is or, as the error, where it belongs.
    fn position(&self, month: Month) -> Result<usize, usize> {
        self.months
            .binary_search_by_key(&month, |(month, _)| *month)
    }
}
