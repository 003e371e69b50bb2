use serde::{Deserialize, Serialize};

use crate::{Day, Marks, Month};

/// All that streaks need to know about the months before `until`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Summary {
    pub until: Month,
    pub total: u32,
    pub longest: u32,
    /// The length of the run that holds the day before `until`.
    pub open_run: u32,
    pub last_checked: Option<Day>,
}

impl Summary {
    /// Passes over months that hold no marks. They end any run.
    pub(super) fn skip_to(&mut self, month: Month) {
        if month > self.until {
            self.until = month;
            self.open_run = 0;
        }
    }

    /// Months must be added oldest first.
    pub(super) fn add(&mut self, month: Month, marks: Marks) {
        self.skip_to(month);
        let last_offset = month.length() - 1;
        let carried_in = self.open_run;
        self.open_run = 0;

        for run in marks.covered().runs() {
            let mut length = run.intersection(marks.checked).count();
            if run.contains(0) {
                length += carried_in;
            }
            self.longest = self.longest.max(length);
            if run.contains(last_offset) {
                self.open_run = length;
            }
        }

        self.total += marks.checked.count();
        if let Some(offset) = marks.checked.last_offset()
            && let Some(day) = month.day_at(offset)
        {
            self.last_checked = Some(day);
        }
        self.until = month.plus(1);
    }
}
