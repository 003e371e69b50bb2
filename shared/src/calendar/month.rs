use std::{fmt, iter, str::FromStr};

use super::text_form::{numbers, text_form, write_numbers};
use crate::{Day, DayRange, ParseError};

/// A calendar month from 1970-01 to 9999-12.
///
/// ```
/// # use daybit_shared::Month;
/// let december: Month = "2027-12".parse().unwrap();
/// assert_eq!(december.plus(2).to_string(), "2028-02");
/// assert_eq!(december.plus(2).length(), 29);
/// assert_eq!(Month::new(2100, 2).unwrap().length(), 28);
/// assert_eq!(Month::LAST.length(), 31);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Month(u32);

impl Month {
    pub const FIRST: Self = Self(0);
    pub const LAST: Self = Self((9999 - 1970) * 12 + 11);

    pub fn new(year: u32, number: u32) -> Option<Self> {
        Day::new(year, number, 1).map(Day::month)
    }

    pub fn from_index(index: u32) -> Option<Self> {
        (index <= Self::LAST.0).then_some(Self(index))
    }

    /// Months since 1970-01.
    pub fn index(self) -> u32 {
        self.0
    }

    pub fn year(self) -> u32 {
        1970 + self.0 / 12
    }

    /// January is 1.
    pub fn number(self) -> u32 {
        self.0 % 12 + 1
    }

    /// Moves by whole months, stopping at the ends of the calendar.
    pub fn plus(self, months: i32) -> Self {
        Self(self.0.saturating_add_signed(months).min(Self::LAST.0))
    }

    pub fn first_day(self) -> Day {
        Day::new(self.year(), self.number(), 1).unwrap_or_default()
    }

    pub fn last_day(self) -> Day {
        if self == Self::LAST {
            Day::LAST
        } else {
            self.plus(1).first_day().plus(-1)
        }
    }

    /// The number of days in it.
    pub fn length(self) -> u32 {
        match self.number() {
            2 => self.last_day().number(),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }

    /// The 1st is at offset 0.
    pub fn day_at(self, offset: u32) -> Option<Day> {
        Day::new(self.year(), self.number(), offset.checked_add(1)?)
    }

    pub fn range(self) -> DayRange {
        DayRange {
            from: self.first_day(),
            to: self.last_day(),
        }
    }

    pub fn days(self) -> impl Iterator<Item = Day> + Clone {
        self.first_day().through(self.last_day())
    }

    /// This month and those after it, up to and including `last`.
    pub fn through(self, last: Self) -> impl Iterator<Item = Self> + Clone {
        iter::successors(Some(self), |month| Self::from_index(month.0 + 1))
            .take_while(move |month| *month <= last)
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_numbers(f, &[self.year(), self.number()], b'-', &[4, 2])
    }
}

impl FromStr for Month {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        numbers(text, b'-', [4, 2])
            .and_then(|[year, number]| Self::new(year, number))
            .ok_or_else(|| ParseError::new(text, "a month from 1970 on, written like 2026-08"))
    }
}

text_form!(
    Month,
    "^[0-9]{4}-(0[1-9]|1[0-2])$",
    "2026-08",
    "A year and a month."
);
