//! Streaks by bit operations. A *run* is a stretch of checked or frozen days; its length counts the checked ones.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Day, History, Month, Summary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Streak {
    pub current: u32,
    pub longest: u32,
    pub total: u32,
}

/// Where a streak ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreakBreak {
    /// The day that ended it.
    pub missed: Day,
    /// How long it had grown.
    pub length: u32,
}

impl History {
    /// The summary of every day, open months included.
    pub fn totals(&self) -> Summary {
        self.summary().with(self.months().iter().copied())
    }

    /// ```
    /// # use daybit_shared::*;
    /// let month = |text: &str, offsets: &[u32]| {
    ///     (text.parse().unwrap(), Marks { checked: offsets.iter().copied().collect(), ..Marks::default() })
    /// };
    /// let new_year = History::new(Summary::default(), [month("2025-12", &[29, 30]), month("2026-01", &[0])]);
    /// let current = |today: &str| new_year.streak(today.parse().unwrap()).current;
    /// assert_eq!([current("2026-01-01"), current("2026-01-02"), current("2026-01-03")], [3, 3, 0]);
    /// ```
    pub fn streak(&self, today: Day) -> Streak {
        let Summary { longest, total, .. } = self.totals();
        Streak {
            current: self.current(today),
            longest,
            total,
        }
    }

    pub(crate) fn current(&self, today: Day) -> u32 {
        if self.is_covered(today) {
            self.streak_as_of(today)
        } else {
            self.run_before(today)
        }
    }

    /// The checked days in this day's run, up to and including it. The day's month must be open.
    pub fn streak_as_of(&self, day: Day) -> u32 {
        let (mut month, mut days, mut length) = (day.month(), day.number(), 0);
        while self.is_open(month) {
            let marks = self.marks(month);
            let span = (marks.covered().0 << (32 - days)).leading_ones();
            length += (marks.checked.0 >> (days - span) & low_bits(span)).count_ones();
            if span < days || month == Month::FIRST {
                return length;
            }
            month = month.plus(-1);
            days = month.length();
        }
        length + self.summary().open_run
    }

    /// The length of the part of a run that ends on the day before this one.
    pub(crate) fn run_before(&self, day: Day) -> u32 {
        day.previous()
            .map_or(0, |yesterday| self.streak_as_of(yesterday))
    }

    /// The length of the part of a run that starts on the day after this one.
    pub(crate) fn run_after(&self, day: Day) -> u32 {
        let (mut month, mut skipped, mut length) = (day.month(), day.number(), 0);
        loop {
            let marks = self.marks(month);
            let span = (marks.covered().0 >> skipped).trailing_ones();
            length += (marks.checked.0 >> skipped & low_bits(span)).count_ones();
            if skipped + span < month.length() || month == Month::LAST {
                return length;
            }
            (month, skipped) = (month.plus(1), 0);
        }
    }

    /// The run that holds this day, as far as the open months reach.
    pub fn run_around(&self, day: Day) -> Option<RangeInclusive<Day>> {
        let edge = |step: fn(Day) -> Option<Day>| {
            std::iter::successors(Some(day), |day| step(*day))
                .take_while(|day| self.is_covered(*day))
                .last()
        };
        Some(edge(Day::previous)?..=edge(Day::next)?)
    }

    /// Where a streak last ended. Looks at open months only.
    pub fn last_break(&self, today: Day) -> Option<StreakBreak> {
        let covered_days = self.months().iter().rev().flat_map(|(month, marks)| {
            (0..31)
                .rev()
                .filter(|offset| marks.covered().contains(*offset))
                .filter_map(|offset| month.day_at(offset))
        });
        covered_days
            .filter_map(Day::next)
            .filter(|next| *next < today && !self.is_covered(*next))
            .map(|missed| StreakBreak {
                missed,
                length: self.run_before(missed),
            })
            .find(|found| found.length > 0)
    }
}

fn low_bits(count: u32) -> u32 {
    (1 << count) - 1
}
