//! Where a history starts. The days before that were not missed.

use serde::{Deserialize, Serialize};

use crate::{Day, DayRange, History, Month, MonthMarks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum HistoryStart {
    /// No day has ever had a mark.
    #[default]
    NotYet,
    /// The month that holds the first mark.
    In(Month),
    /// The retention limit has dropped the months before `until`.
    Forgotten { until: Month },
}

/// Why a day has no mark, other than that it was missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankReason {
    BeforeFirstDay,
    Forgotten,
    /// The track did not run on it, or will not.
    OutsideDates,
}

impl BlankReason {
    pub fn name(self) -> &'static str {
        match self {
            Self::BeforeFirstDay => "before_first_day",
            Self::Forgotten => "forgotten",
            Self::OutsideDates => "outside_dates",
        }
    }
}

impl HistoryStart {
    /// In `whole`, every month that is still kept must be open.
    pub fn of(whole: &History) -> Self {
        let until = whole.summary().until;
        if until > Month::FIRST {
            return Self::Forgotten { until };
        }
        Self::NotYet.including(whole)
    }

    /// Moved back to the first open month with a day of the user's own, if that is earlier.
    pub fn including(self, history: &History) -> Self {
        // Undoing an import leaves its months in the history, with nothing in them.
        let has_own_days = |(_, marks): &&(Month, MonthMarks)| {
            !marks
                .marked()
                .union(marks.revoked)
                .union(marks.excuses.paused)
                .is_empty()
        };
        let Some(&(first_open, _)) = history.months().iter().find(has_own_days) else {
            return self;
        };
        match self {
            Self::NotYet => Self::In(first_open),
            Self::In(month) => Self::In(month.min(first_open)),
            Self::Forgotten { .. } => self,
        }
    }

    /// Why a whole month has no marks, if it lies before the start.
    pub fn blank_month(self, month: Month) -> Option<BlankReason> {
        match self {
            Self::NotYet => Some(BlankReason::BeforeFirstDay),
            Self::In(first) => (month < first).then_some(BlankReason::BeforeFirstDay),
            Self::Forgotten { until } => (month < until).then_some(BlankReason::Forgotten),
        }
    }

    /// Like [`HistoryStart::blank`], in a track that runs on `dates`.
    pub fn blank_within(
        self,
        dates: DayRange,
        day: Day,
        marks: MonthMarks,
        today: Day,
    ) -> Option<BlankReason> {
        if !dates.contains(day) && !marks.marked().contains(day.offset()) {
            return Some(BlankReason::OutsideDates);
        }
        self.blank(day, marks, today)
    }

    /// `marks` are those of the day's month.
    ///
    /// ```
    /// # use daybit_shared::*;
    /// let day = |number| Day::new(2026, 8, number).unwrap();
    /// let third = MonthMarks { checked: DaySet::from_iter([2]), ..MonthMarks::default() };
    /// let history_start = HistoryStart::In(day(3).month());
    /// let today = day(7);
    /// assert_eq!(history_start.blank(day(2), third, today), Some(BlankReason::BeforeFirstDay));
    /// assert_eq!(history_start.blank(day(3), third, today), None);
    /// assert_eq!(history_start.blank(day(4), third, today), None);
    /// assert_eq!(HistoryStart::NotYet.blank(today, MonthMarks::default(), today), None);
    /// ```
    pub fn blank(self, day: Day, marks: MonthMarks, today: Day) -> Option<BlankReason> {
        if day >= today {
            return None;
        }
        if self != Self::In(day.month()) {
            return self.blank_month(day.month());
        }
        let first_offset = marks.marked().union(marks.revoked).offsets().next();
        let is_before = first_offset.is_none_or(|first| day.offset() < first);
        is_before.then_some(BlankReason::BeforeFirstDay)
    }
}
