use std::{fmt, str::FromStr};

use super::text_form;
use crate::ParseError;

pub(crate) const DAYS_PER_WEEK: u32 = 7;

const NAMES: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/// A day of the week. As a number, Monday is 0 and Sunday 6.
///
/// ```
/// # use daybit_shared::Weekday;
/// assert_eq!(Weekday::from_index(6), Some(Weekday::SUNDAY));
/// assert_eq!(Weekday::from_index(7), None);
/// assert_eq!("sat".parse(), Ok(Weekday::SATURDAY));
/// assert_eq!(Weekday::SUNDAY.plus(1), Weekday::MONDAY);
/// assert_eq!(Weekday::MONDAY.days_since(Weekday::SATURDAY), 2);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Weekday(u32);

impl Weekday {
    pub const MONDAY: Self = Self(0);
    pub(super) const THURSDAY: Self = Self(3);
    pub const SATURDAY: Self = Self(5);
    pub const SUNDAY: Self = Self(6);

    pub fn from_index(number: u32) -> Option<Self> {
        (number < DAYS_PER_WEEK).then_some(Self(number))
    }

    pub fn index(self) -> u32 {
        self.0
    }

    pub fn plus(self, days: u32) -> Self {
        Self((self.0 + days % DAYS_PER_WEEK) % DAYS_PER_WEEK)
    }

    /// From 0 to 6. In a grid whose weeks begin on `first`, it is this day's column.
    pub fn days_since(self, first: Self) -> u32 {
        (self.0 + DAYS_PER_WEEK - first.0) % DAYS_PER_WEEK
    }

    /// The days of a week that begins on this one.
    pub fn week(self) -> impl Iterator<Item = Self> {
        (0..DAYS_PER_WEEK).map(move |days| self.plus(days))
    }
}

impl fmt::Display for Weekday {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[self.0 as usize])
    }
}

impl FromStr for Weekday {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_named = |weekday: &Self| NAMES[weekday.0 as usize] == text;
        let weekday = Self::MONDAY.week().find(is_named);
        weekday.ok_or_else(|| ParseError::new(text, "one of mon, tue, wed, thu, fri, sat and sun"))
    }
}

text_form!(
    Weekday,
    "^(mon|tue|wed|thu|fri|sat|sun)$",
    "sat",
    "A day of the week."
);
