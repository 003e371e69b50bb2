use serde::{Deserialize, Serialize};

use crate::{Day, Marks, Month};

/// All that streaks need to know about the months before `until`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub until: Month,
    pub total: u32,
    pub longest: u32,
    /// The length of the run that holds the day before `until`.
    pub open_run: u32,
    pub last_checked: Option<Day>,
}

impl Summary {
    /// Adds later months, oldest first.
    pub(crate) fn with(mut self, months: impl Iterator<Item = (Month, Marks)>) -> Self {
        for (month, marks) in months {
            self.skip_to(month);
            self.add(marks);
        }
        self
    }

    pub(crate) fn skip_to(&mut self, month: Month) {
        if month > self.until {
            (self.until, self.open_run) = (month, 0);
        }
    }

    fn add(&mut self, marks: Marks) {
        let month = self.until;
        let last_bit = 1 << (month.length() - 1);
        let carried = std::mem::take(&mut self.open_run);
        let mut rest = marks.covered().0;
        while rest != 0 {
            // Adding the lowest set bit carries through the lowest run, and clears it.
            let later = rest & rest.wrapping_add(rest & rest.wrapping_neg());
            let run = rest ^ later;
            let length =
                (run & marks.checked.0).count_ones() + if run & 1 == 1 { carried } else { 0 };
            self.longest = self.longest.max(length);
            if run & last_bit != 0 {
                self.open_run = length;
            }
            rest = later;
        }
        self.total += marks.checked.count();
        self.last_checked = marks
            .checked
            .last_offset()
            .and_then(|last| month.day_at(last))
            .or(self.last_checked);
        self.until = month.plus(1);
    }
}
