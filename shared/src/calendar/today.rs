//! From instants to days.

use std::{fmt, str::FromStr};

use super::text_form::text_form;
use super::timestamp::SECONDS_PER_DAY;
use crate::{Day, ParseError, TimeOfDay, Timestamp, UtcOffset};

/// More than any zone's offset from UTC.
const WIDEST_OFFSET_SECONDS: i64 = 16 * 3600;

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
    /// # use daybit_shared::{DayStart, Timestamp, UtcOffset};
    /// let shanghai = UtcOffset::from_seconds_east(8 * 3600);
    /// let midnight = Timestamp::from_seconds(1_788_192_000); // 2026-08-31T16:00:00Z
    /// let just_before = midnight.plus_seconds(-1);
    /// assert_eq!(DayStart::default().day_at(just_before, shanghai).to_string(), "2026-08-31");
    /// assert_eq!(DayStart::default().day_at(midnight, shanghai).to_string(), "2026-09-01");
    ///
    /// let late_start: DayStart = "03:00".parse().unwrap();
    /// assert_eq!(late_start.day_at(midnight, shanghai).to_string(), "2026-08-31");
    /// ```
    pub fn day_at(self, instant: Timestamp, offset: UtcOffset) -> Day {
        let wall_seconds = instant.seconds() + i64::from(offset.seconds_east());
        let days = (wall_seconds - self.seconds()).div_euclid(SECONDS_PER_DAY);
        Day::FIRST.plus(days)
    }

    /// The first instant after `now` that belongs to a day later than `day`.
    pub fn end_of(
        self,
        day: Day,
        now: Timestamp,
        offset_at: impl Fn(Timestamp) -> UtcOffset,
    ) -> Timestamp {
        let end_in_utc = day
            .utc_start()
            .plus_seconds(SECONDS_PER_DAY + self.seconds());
        first_instant_showing(end_in_utc, now, offset_at)
    }

    fn seconds(self) -> i64 {
        i64::from(self.0) * 60
    }
}

/// The first instant after `now` at which a zone's clocks have reached what UTC's show at `wall`.
pub(super) fn first_instant_showing(
    wall: Timestamp,
    now: Timestamp,
    offset_at: impl Fn(Timestamp) -> UtcOffset,
) -> Timestamp {
    let reached_at = |offset: UtcOffset| wall.plus_seconds(-i64::from(offset.seconds_east()));
    let before = now.max(wall.plus_seconds(-WIDEST_OFFSET_SECONDS));
    let old_offset = offset_at(before);
    let expected = reached_at(old_offset);
    let new_offset = offset_at(expected);
    if new_offset == old_offset {
        return expected;
    }
    // The clocks change first, and may jump over that time.
    let has_changed = |instant| offset_at(instant) != old_offset;
    first_instant_when(before, expected, has_changed).max(reached_at(new_offset))
}

/// Bisects for the instant at which `holds` turns true. It is false at `before`, true at `after`.
fn first_instant_when(
    mut before: Timestamp,
    mut after: Timestamp,
    holds: impl Fn(Timestamp) -> bool,
) -> Timestamp {
    while after.seconds_since(before) > 1 {
        let middle = before.plus_seconds(after.seconds_since(before) / 2);
        if holds(middle) {
            after = middle;
        } else {
            before = middle;
        }
    }
    after
}

/// What decides which day it is for someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalClock<'a> {
    /// An IANA name, like `Asia/Shanghai`.
    pub zone: &'a str,
    pub day_start: DayStart,
}

/// One instant, seen from any zone.
pub trait WallClock {
    fn day_in(&self, clock: LocalClock<'_>) -> Day;

    fn has_reached(&self, instant: Timestamp) -> bool;

    /// The day that another instant belongs to.
    fn day_at(&self, instant: Timestamp, clock: LocalClock<'_>) -> Day;
}

/// The browser has no zone tables. Its clock is the day that the server named.
impl WallClock for Day {
    fn day_in(&self, _: LocalClock<'_>) -> Day {
        *self
    }

    /// The server leaves out whatever had run out when it named the day.
    fn has_reached(&self, _: Timestamp) -> bool {
        false
    }

    fn day_at(&self, instant: Timestamp, clock: LocalClock<'_>) -> Day {
        clock.day_start.day_at(instant, UtcOffset::UTC)
    }
}

impl fmt::Display for DayStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        TimeOfDay::from(*self).fmt(f)
    }
}

impl FromStr for DayStart {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let time = text.parse::<TimeOfDay>().ok();
        time.and_then(|time| Self::from_index(time.index()))
            .ok_or_else(|| ParseError::new(text, "a time from 00:00 to 12:00"))
    }
}

text_form!(
    DayStart,
    "^((0[0-9]|1[01]):[0-5][0-9]|12:00)$",
    "03:00",
    "The time at which a new day begins, from 00:00 to 12:00."
);
