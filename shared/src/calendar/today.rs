//! From instants to days. An instant is Unix seconds; an offset is seconds east of UTC.

use std::{fmt, str::FromStr};

use super::text_form::{numbers, text_form};
use crate::{Day, ParseError};

const DAY: i64 = 86_400;

/// More than any zone's offset from UTC.
const WIDEST_OFFSET: i64 = 16 * 3600;

/// The wall-clock time at which a user's day begins, from 00:00 to 12:00.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct DayStart(u32);

impl DayStart {
    pub const LATEST: Self = Self(12 * 60);

    pub fn from_index(minutes: u32) -> Option<Self> {
        (minutes <= Self::LATEST.0).then_some(Self(minutes))
    }

    /// Minutes after midnight.
    pub fn index(self) -> u32 {
        self.0
    }

    /// The day that an instant belongs to.
    ///
    /// ```
    /// # use daybit_shared::DayStart;
    /// let (evening, shanghai) = (1_788_192_000, 8 * 3600); // 2026-08-31T16:00:00Z
    /// assert_eq!(DayStart::default().day_at(evening - 1, shanghai).to_string(), "2026-08-31");
    /// assert_eq!(DayStart::default().day_at(evening, shanghai).to_string(), "2026-09-01");
    /// assert_eq!("03:00".parse::<DayStart>().unwrap().day_at(evening, shanghai).to_string(), "2026-08-31");
    /// ```
    pub fn day_at(self, instant: i64, offset: i32) -> Day {
        Day::FIRST.plus((instant + i64::from(offset) - self.seconds()).div_euclid(DAY))
    }

    /// The first instant after `now` that belongs to a day later than `day`.
    pub fn end_of(self, day: Day, now: i64, offset_at: impl Fn(i64) -> i32) -> i64 {
        let wall_end = (i64::from(day.index()) + 1) * DAY + self.seconds();
        let mut before = now.max(wall_end - WIDEST_OFFSET);
        let old_offset = offset_at(before);
        let mut after = wall_end - i64::from(old_offset);
        let new_offset = offset_at(after);
        if new_offset == old_offset {
            return after;
        }
        // The clocks change first, and may jump over the end of the day: find that moment.
        while after - before > 1 {
            let middle = before.midpoint(after);
            if offset_at(middle) == old_offset {
                before = middle
            } else {
                after = middle
            }
        }
        after.max(wall_end - i64::from(new_offset))
    }

    fn seconds(self) -> i64 {
        i64::from(self.0) * 60
    }
}

/// One instant, seen from any zone.
pub trait WallClock {
    fn day_in(&self, zone: &str, day_start: DayStart) -> Day;
}

/// The browser has no zone tables. Its clock is the day that the server named.
impl WallClock for Day {
    fn day_in(&self, _: &str, _: DayStart) -> Day {
        *self
    }
}

impl fmt::Display for DayStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl FromStr for DayStart {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        numbers(text, b':', [2, 2])
            .filter(|[_, minutes]| *minutes < 60)
            .and_then(|[hours, minutes]| Self::from_index(hours * 60 + minutes))
            .ok_or_else(|| ParseError::new(text, "a time from 00:00 to 12:00"))
    }
}

text_form!(DayStart, "^((0[0-9]|1[01]):[0-5][0-9]|12:00)$", "03:00");
