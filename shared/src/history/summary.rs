use serde::{Deserialize, Serialize};

use crate::calendar::DAYS_PER_WEEK;
use crate::{Day, DayCount, DaySet, Month, MonthMarks, PeriodStatus, WeekSummary};

/// A summary of a user's days before the month `until`. Streaks carry on from it, so they do not
/// need those days.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Summary {
    /// The first month that the summary does not include.
    pub until: Month,
    /// How many days were checked before `until`.
    pub total: u32,
    /// The length of the longest streak before `until`.
    pub longest: u32,
    /// The length of the streak that was still alive when `until` began, or 0 if there was none. On
    /// a weekly track, it counts only weeks that had ended by then.
    pub open_run: u32,
    /// The last day that was checked before `until`.
    pub last_checked: Option<Day>,
    /// How weeks are counted, and how far the last one had got. Only a weekly track has it.
    #[serde(default)]
    pub week: Option<WeekSummary>,
}

impl Summary {
    /// Both must end with the same month.
    pub fn higher_of_each(self, other: Self) -> Self {
        let with_longer_run = if (other.open_run, other.total) > (self.open_run, self.total) {
            other
        } else {
            self
        };
        Self {
            total: self.total.max(other.total),
            longest: self.longest.max(other.longest),
            last_checked: self.last_checked.max(other.last_checked),
            ..with_longer_run
        }
    }

    /// Passes over months that hold no marks. They end any run.
    pub(super) fn skip_to(&mut self, month: Month) {
        if month > self.until {
            self.until = month;
            self.end_run();
        }
    }

    pub(super) fn end_run(&mut self) {
        self.open_run = 0;
        if let Some(week) = &mut self.week {
            week.begun = DayCount::default();
        }
    }

    /// Months must be added oldest first.
    pub(super) fn add(&mut self, month: Month, marks: MonthMarks) {
        self.skip_to(month);
        match self.week {
            Some(week) => self.add_weeks(week, month, marks),
            None => self.add_days(month, marks),
        }
        self.total += marks.checked.count();
        // With no checked day there is no run, and the summary is the same by any unit.
        if self.total == 0 {
            self.end_run();
        }
        if let Some(offset) = marks.checked.last_offset()
            && let Some(day) = month.day_at(offset)
        {
            self.last_checked = Some(day);
        }
        self.until = month.plus(1);
    }

    fn add_days(&mut self, month: Month, marks: MonthMarks) {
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
    }

    fn add_weeks(&mut self, mut week: WeekSummary, month: Month, marks: MonthMarks) {
        let month_length = month.length();
        let mut start = 0;
        let mut end = DAYS_PER_WEEK - month.first_day().weekday().days_since(week.rule.start);
        while start < month_length {
            let days = DaySet::of_offsets(start..end.min(month_length));
            week.begun.add(marks, days);
            let status = week.begun.status(week.rule.goal);
            let length = self.open_run + u32::from(status == PeriodStatus::Met);
            self.longest = self.longest.max(length);
            if end <= month_length {
                self.open_run = if status == PeriodStatus::Short {
                    0
                } else {
                    length
                };
                week.begun = DayCount::default();
            }
            start = end;
            end += DAYS_PER_WEEK;
        }
        self.week = Some(week);
    }
}
