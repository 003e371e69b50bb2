//! A time on the wall clock, and the instant at which a zone's clocks first show it.

use std::{fmt, str::FromStr};

use super::text_form::{numbers, text_form, write_numbers};
use super::timestamp::SECONDS_PER_DAY;
use super::today::first_instant_showing;
use crate::{Day, DayStart, ParseError, Timestamp, UtcOffset};

/// From 00:00 to 23:59.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TimeOfDay(u32);

impl TimeOfDay {
    pub fn from_index(minutes: u32) -> Option<Self> {
        (minutes < 24 * 60).then_some(Self(minutes))
    }

    /// Minutes after midnight.
    pub fn index(self) -> u32 {
        self.0
    }

    /// When the day first reaches this time. A time before the day's start is on the next date.
    pub fn on(
        self,
        day: Day,
        day_start: DayStart,
        offset_at: impl Fn(Timestamp) -> UtcOffset,
    ) -> Timestamp {
        let mut wall = day.utc_start().plus_seconds(i64::from(self.0) * 60);
        if self.0 < day_start.index() {
            wall = wall.plus_seconds(SECONDS_PER_DAY);
        }
        first_instant_showing(wall, wall.plus_seconds(-SECONDS_PER_DAY), offset_at)
    }
}

impl From<DayStart> for TimeOfDay {
    fn from(start: DayStart) -> Self {
        Self(start.index())
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_numbers(f, &[self.0 / 60, self.0 % 60], b':', &[2, 2])
    }
}

impl FromStr for TimeOfDay {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        numbers(text, b':', [2, 2])
            .filter(|[_, minutes]| *minutes < 60)
            .and_then(|[hours, minutes]| Self::from_index(hours * 60 + minutes))
            .ok_or_else(|| ParseError::new(text, "a time from 00:00 to 23:59"))
    }
}

text_form!(
    TimeOfDay,
    "^([01][0-9]|2[0-3]):[0-5][0-9]$",
    "20:00",
    "A time on a user's own clock."
);
