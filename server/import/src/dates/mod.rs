//! Dates as people and their programs write them.

mod date;
mod number;
mod order;
mod spelling;
mod time;

use std::sync::LazyLock;

use daybit_shared::{Day, DayStart, Timestamp, UtcOffset};
use regex::Regex;
use serde::{Deserialize, Serialize};

use self::date::WrittenDate;
pub(super) use self::order::{DateOrder, OrderDetector};
pub(super) use self::spelling::{is_day_without_year, names_day, spells};
use self::time::TimeOfDay;

static WEEKDAY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(星期|周)[一二三四五六日天]")
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are well formed")
}

/// What a source says about when a user checked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum When {
    /// A date with no time. It is the same day in every zone.
    Day(Day),
    /// A time with no offset, taken as the user's local time. It is stored as if it were UTC.
    LocalTime(Timestamp),
    /// A time with an offset, or a Unix time.
    Instant {
        at: Timestamp,
        written_offset: UtcOffset,
    },
}

impl When {
    /// The date as the source wrote it.
    pub(crate) fn written_day(self) -> Day {
        let midnight = DayStart::default();
        match self {
            Self::Day(day) => day,
            Self::LocalTime(time) => midnight.day_at(time, UtcOffset::UTC),
            Self::Instant { at, written_offset } => midnight.day_at(at, written_offset),
        }
    }
}

/// A date cell, parsed in each of the three orders. The order is known only once the whole file
/// has been read. Most cells mean the same in all three.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ParsedDate {
    day_first: Option<When>,
    month_first: Option<When>,
    year_first: Option<When>,
}

impl ParsedDate {
    /// `None` if it is no date in any order.
    pub(super) fn parse(cell: &str) -> Option<Self> {
        if let Ok(day) = cell.parse() {
            return Some(Self::of(day));
        }
        if let Some(when) = number::read(cell) {
            return Self::by_order(|_| Some(when));
        }
        let text = simplified(cell);
        let Some(found) = time::find(&text) else {
            let date = WrittenDate::parse(&text)?;
            return Self::by_order(|order| Some(When::Day(date.day(order)?)));
        };
        let date = WrittenDate::parse(&text[..found.get_match().start()])?;
        let time = TimeOfDay::read(&found)?;
        Self::by_order(|order| Some(time.on(date.day(order)?)))
    }

    pub(super) fn of(day: Day) -> Self {
        let when = Some(When::Day(day));
        Self {
            day_first: when,
            month_first: when,
            year_first: when,
        }
    }

    /// The same, where a time with no offset is known to be in UTC.
    pub(super) fn in_utc(self) -> Option<Self> {
        Self::by_order(|order| match self.in_order(order)? {
            When::LocalTime(at) => Some(When::Instant {
                at,
                written_offset: UtcOffset::UTC,
            }),
            other => Some(other),
        })
    }

    /// The date as it was written, in each order that fits.
    pub(super) fn written_days(self) -> impl Iterator<Item = Day> {
        let readings = [self.day_first, self.month_first, self.year_first];
        readings.into_iter().flatten().map(When::written_day)
    }

    fn by_order(read: impl Fn(DateOrder) -> Option<When>) -> Option<Self> {
        let parsed = Self {
            day_first: read(DateOrder::Dmy),
            month_first: read(DateOrder::Mdy),
            year_first: read(DateOrder::Ymd),
        };
        let is_date = DateOrder::ALL
            .into_iter()
            .any(|order| parsed.in_order(order).is_some());
        is_date.then_some(parsed)
    }

    pub(super) fn in_order(self, order: DateOrder) -> Option<When> {
        match order {
            DateOrder::Dmy => self.day_first,
            DateOrder::Mdy => self.month_first,
            DateOrder::Ymd => self.year_first,
        }
    }
}

/// Whether the cell is a date that could not be taken for an id or an amount.
pub(super) fn is_written_date(cell: &str) -> bool {
    cell.parse::<f64>().is_err() && ParsedDate::parse(cell).is_some()
}

/// The cell in lower case, with ASCII for full-width forms, and without a day of the week.
fn simplified(cell: &str) -> String {
    let text: String = cell.chars().map(narrow).collect();
    WEEKDAY.replace_all(&text.to_lowercase(), " ").into_owned()
}

/// East Asian keyboards type ASCII in full-width forms, which Unicode keeps in the same order.
fn narrow(letter: char) -> char {
    if !('！'..='～').contains(&letter) {
        return letter;
    }
    let place = u32::from(letter) - u32::from('！');
    char::from(b'!' + place as u8)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const NOON: Timestamp = Timestamp::from_seconds(1_775_908_800); // 2026-04-11T12:00:00Z

    fn in_every_order(cell: &str) -> When {
        let parsed = ParsedDate::parse(cell).expect(cell);
        let parsed = DateOrder::ALL.map(|order| parsed.in_order(order));
        assert!(
            parsed.iter().all(|when| *when == parsed[0]),
            "{cell}: {parsed:?}"
        );
        parsed[0].unwrap()
    }

    #[test]
    fn a_date_is_the_same_however_it_is_spelled() {
        for cell in [
            "2026-04-11",
            "2026/4/11",
            "2026.04.11",
            "2026. 4. 11.",
            "20260411",
            "2026年4月11日",
            "2026年04月11号 星期六",
            "２０２６／４／１１",
            "11 Apr 2026",
            "11-APR-26",
            "April 11, 2026",
            "Saturday, April 11th, 2026",
            "Sat Apr 11 2026",
            "11th of April 2026",
            "46123",
            "2026-04-11 00:00:00",
            "2026-Apr-11",
        ] {
            assert_eq!(
                in_every_order(cell),
                When::Day(Day::new(2026, 4, 11).unwrap()),
                "{cell}"
            );
        }
    }

    #[test]
    fn a_time_is_on_the_users_clock_unless_it_has_an_offset() {
        for cell in [
            "2026-04-11 12:00",
            "2026-04-11 Sat 12:00",
            "2026-04-11T12:00:00.250",
            "Apr 11, 2026 at 12:00 PM",
            "2026/4/11 下午12:00",
            "46123.5",
            "20260411120000",
        ] {
            assert_eq!(in_every_order(cell), When::LocalTime(NOON), "{cell}");
        }
        for (cell, hours) in [
            ("2026-04-11T12:00:00Z", 0),
            ("2026-04-11 12:00:00 UTC", 0),
            ("1775908800", 0),
            ("2026-04-11 20:00:00 +0800 CST", 8),
            ("2026-04-11T20:00+08:00[Asia/Shanghai]", 8),
            ("1775908800000", 0),
            ("2026-04-11T20:00:00+08:00", 8),
            ("2026-04-11 05:00:00-07", -7),
            ("Sat Apr 11 2026 20:00:00 GMT+0800 (China Standard Time)", 8),
        ] {
            assert_eq!(
                in_every_order(cell),
                When::Instant {
                    at: NOON,
                    written_offset: UtcOffset::from_seconds_east(hours * 3600)
                },
                "{cell}"
            );
        }
    }

    #[test]
    fn what_is_no_date_is_refused() {
        for cell in [
            "2026-02-30",
            "1969-12-31",
            "4/11",
            "13/13/2026",
            "2026-04-11 25:00",
            "soon",
            "12",
            "2026-04-11 to 2026-04-13",
        ] {
            assert!(ParsedDate::parse(cell).is_none(), "{cell}");
        }
    }

    /// Pieces of dates and times, and any other character, in any order.
    const JUMBLE: &str = r"([0-9]{1,13}|[-/.:T +年月日e]|Apr|PM|Z|下午|\PC){0,14}";

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000,
            rng_seed: RngSeed::Fixed(2),
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_cell_is_refused_or_is_within_the_calendar(cell in JUMBLE) {
            let earliest = Day::FIRST.utc_start().plus_seconds(-86_400);
            let latest = Day::LAST.utc_start().plus_seconds(2 * 86_400);
            let parsed = ParsedDate::parse(&cell);
            for order in DateOrder::ALL {
                let when = parsed.and_then(|parsed| parsed.in_order(order));
                if let Some(When::LocalTime(at) | When::Instant { at, .. }) = when {
                    prop_assert!((earliest..=latest).contains(&at));
                }
            }
        }
    }
}
