use std::{fmt, iter, str::FromStr};

use chrono::{Datelike, NaiveDate};

use super::text_form::{numbers, text_form, write_numbers};
use super::timestamp::SECONDS_PER_DAY;
use crate::{Month, ParseError, Timestamp, Weekday};

/// A civil date from 1970-01-01 to 9999-12-31.
///
/// ```
/// # use daybit_shared::Day;
/// let leap_day: Day = "2028-02-29".parse().unwrap();
/// assert_eq!(leap_day.month().to_string(), "2028-02");
/// assert_eq!(leap_day.offset(), 28);
/// assert_eq!(leap_day.plus(1).offset(), 0);
/// assert!("2027-02-29".parse::<Day>().is_err());
/// assert!("1969-12-31".parse::<Day>().is_err());
/// assert!("2026-8-7".parse::<Day>().is_err());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(u32);

/// chrono's number for 1970-01-01, counting 0001-01-01 as 1.
const EPOCH_FROM_COMMON_ERA: i32 = 719_163;

/// No two users' todays are further apart, whatever their zones and day starts.
const WIDEST_SPREAD: i64 = 2;

impl Day {
    pub const FIRST: Self = Self(0);
    pub const LAST: Self = Self(2_932_896);

    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let year = i32::try_from(year).ok()?;
        Self::from_date(NaiveDate::from_ymd_opt(year, month, day)?)
    }

    fn from_date(date: NaiveDate) -> Option<Self> {
        let since_epoch = date.num_days_from_ce() - EPOCH_FROM_COMMON_ERA;
        Self::from_index(u32::try_from(since_epoch).ok()?)
    }

    pub fn from_index(index: u32) -> Option<Self> {
        (index <= Self::LAST.0).then_some(Self(index))
    }

    /// Days since 1970-01-01.
    pub fn index(self) -> u32 {
        self.0
    }

    /// The instant at which this date begins in UTC.
    pub fn utc_start(self) -> Timestamp {
        Timestamp::from_seconds(i64::from(self.0) * SECONDS_PER_DAY)
    }

    fn date(self) -> NaiveDate {
        NaiveDate::from_num_days_from_ce_opt(self.0 as i32 + EPOCH_FROM_COMMON_ERA)
            .unwrap_or_default()
    }

    pub fn month(self) -> Month {
        let date = self.date();
        Month::FIRST.plus((date.year() - 1970) * 12 + date.month0() as i32)
    }

    /// The day's bit in its month's bitmap: the 1st is 0.
    pub fn offset(self) -> u32 {
        self.date().day0()
    }

    /// The day of the month: the 1st is 1.
    pub fn number(self) -> u32 {
        self.offset() + 1
    }

    pub fn weekday(self) -> Weekday {
        // 1970-01-01 was a Thursday.
        Weekday::THURSDAY.plus(self.0)
    }

    /// Moves by whole days, stopping at the ends of the calendar.
    pub fn plus(self, days: i64) -> Self {
        let index = i64::from(self.0).saturating_add(days);
        Self(index.clamp(0, Self::LAST.0.into()) as u32)
    }

    /// The earliest that anyone's today can be, while someone's is this day.
    pub fn earliest_elsewhere(self) -> Self {
        self.plus(-WIDEST_SPREAD)
    }

    pub fn latest_elsewhere(self) -> Self {
        self.plus(WIDEST_SPREAD)
    }

    pub fn previous(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    pub fn next(self) -> Option<Self> {
        Self::from_index(self.0 + 1)
    }

    pub fn days_since(self, earlier: Self) -> i64 {
        i64::from(self.0) - i64::from(earlier.0)
    }

    /// This day and those after it, up to and including `last`.
    pub fn through(self, last: Self) -> impl Iterator<Item = Self> + Clone {
        iter::successors(Some(self), |day| day.next()).take_while(move |day| *day <= last)
    }

    /// This day and those after it, up to but not including `end`.
    pub(crate) fn until(self, end: Self) -> impl Iterator<Item = Self> {
        (self.0..end.0).map(Self)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let date = self.date();
        let numbers = [date.year().unsigned_abs(), date.month(), date.day()];
        write_numbers(f, &numbers, b'-', &[4, 2, 2])
    }
}

impl FromStr for Day {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        numbers(text, b'-', [4, 2, 2])
            .and_then(|[year, month, day]| Self::new(year, month, day))
            .ok_or_else(|| {
                ParseError::new(text, "a real date from 1970 on, written like 2026-08-07")
            })
    }
}

text_form!(
    Day,
    "^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$",
    "2026-08-07",
    "A date on a user's own calendar."
);
