//! Dates as people and their programs write them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use anyhow::bail;
use daybit_shared::Day;
use regex::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum When {
    Day(Day),
    /// A time on the user's own clock, in seconds from 1970.
    Wall(i64),
    /// `offset` is the one that it was written with.
    Instant {
        unix: i64,
        offset: i32,
    },
}

/// How to read a date like 04/11/26, whose year does not come first in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Order {
    /// Day first
    Dmy,
    /// Month first
    Mdy,
    /// A two-digit year first
    Ymd,
}

const ORDERS: [Order; 3] = [Order::Dmy, Order::Mdy, Order::Ymd];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Spreadsheets count days from 30 December 1899.
const SERIAL_OF_1970: f64 = 25_569.0;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are well formed")
}

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?:[t,\s]|at)* (上午|下午)? \s* ([0-9]{1,2}) [:时] ([0-9]{2}) 分? (?: :? ([0-9]{2}) 秒? (?:[.,][0-9]+)? )? \s*
          (?: ([ap]) \.?m\.? )? \s* (z|utc|gmt)? \s* (?: ([+-]) ([0-9]{1,2}) :? ([0-9]{2})? (?: \s+[a-z]{2,5} | \[.*\] )? )? (?:\s*\(.*\))? $",
    )
});
static WEEKDAY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(星期|周)[一二三四五六日天]")
});
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let (part, gap) = (
        r"([0-9]{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?",
        r"(?:[-/.,\s年月]|of)+",
    );
    pattern(&format!(
        r"^[.,\s]*{part}{gap}{part}{gap}{part}[日号.,\s()（）]*$"
    ))
});

/// What a cell means in each order. Most mean the same in all three.
#[derive(Clone, Copy)]
pub(super) struct Readings([Option<When>; 3]);

impl Readings {
    /// `None` if it is no date in any order.
    pub(super) fn of(cell: &str) -> Option<Self> {
        if let Some(when) = cell
            .parse()
            .ok()
            .map(When::Day)
            .or_else(|| bare_number(cell))
        {
            return Some(Self([Some(when); 3]));
        }
        let narrow = |letter| {
            if ('！'..='～').contains(&letter) {
                char::from((letter as u32 - 0xFEE0) as u8)
            } else {
                letter
            }
        };
        let text = cell.chars().map(narrow).collect::<String>().to_lowercase();
        let text = WEEKDAY.replace_all(&text, " ");
        let time = TIME.captures(&text);
        let date = &text[..time
            .as_ref()
            .map_or(text.len(), |time| time.get_match().start())];
        let days = match bare_number(date) {
            Some(When::Day(day)) => [Some(day); 3],
            _ => days(DATE.captures(date)?.extract().1),
        };
        let readings = days.map(|day| {
            time.as_ref()
                .map_or(Some(When::Day(day?)), |time| at_time(day?, time))
        });
        readings
            .iter()
            .any(Option::is_some)
            .then_some(Self(readings))
    }

    pub(super) fn read(self, order: Order) -> Option<When> {
        self.0[order as usize]
    }
}

/// `20260411`, Unix seconds or milliseconds, or a spreadsheet's count of days.
fn bare_number(text: &str) -> Option<When> {
    let whole = text
        .split('.')
        .next()
        .filter(|whole| whole.bytes().all(|byte| byte.is_ascii_digit()))?;
    let (number, digits) = (text.parse::<f64>().ok()?, whole.parse::<u64>().ok()?);
    match whole.len() {
        5 if number.fract() == 0.0 => Day::from_index(
            u32::try_from(digits)
                .ok()?
                .checked_sub(SERIAL_OF_1970 as u32)?,
        )
        .map(When::Day),
        5 if number >= SERIAL_OF_1970 => Some(When::Wall(
            ((number - SERIAL_OF_1970) * 86_400.0).round() as i64,
        )),
        8 => Day::new(
            (digits / 10_000) as u32,
            (digits / 100 % 100) as u32,
            (digits % 100) as u32,
        )
        .map(When::Day),
        10 => Some(When::Instant {
            unix: number as i64,
            offset: 0,
        }),
        13 => Some(When::Instant {
            unix: (number / 1000.0) as i64,
            offset: 0,
        }),
        _ => None,
    }
}

fn days([first, second, third]: [&str; 3]) -> [Option<Day>; 3] {
    let named = |text: &str| {
        MONTHS
            .iter()
            .zip(1..)
            .find(|(name, _)| name.starts_with(text))
            .map(|(_, number)| number)
    };
    let day = |year: &str, month: &str, day: &str| {
        let year = match (year.len(), year.parse::<u32>().ok()?) {
            (4, year) => year,
            (2, year) => year + if year < 70 { 2000 } else { 1900 },
            _ => return None,
        };
        Day::new(
            year,
            month.parse().ok().or_else(|| named(month))?,
            day.parse().ok().filter(|_| day.len() <= 2)?,
        )
    };
    let by_order = [
        day(third, second, first),
        day(third, first, second),
        day(first, second, third),
    ];
    // A full year in front, or a month's name, settles the order.
    match (
        first.len() == 4 && named(first).is_none(),
        named(first),
        named(second),
    ) {
        (true, ..) => [by_order[2]; 3],
        (_, Some(_), _) => [by_order[1]; 3],
        (_, _, Some(_)) => [by_order[0]; 3],
        _ => by_order,
    }
}

fn at_time(day: Day, time: &regex::Captures<'_>) -> Option<When> {
    let number = |group| {
        time.get(group)
            .map_or(Some(0), |digits| digits.as_str().parse::<i64>().ok())
    };
    let hour = match time.get(1).or(time.get(5)).map(|half| half.as_str()) {
        Some("p" | "下午") => number(2)? % 12 + 12,
        Some(_) => number(2)? % 12,
        None => number(2)?,
    };
    let (minute, second, offset) = (number(3)?, number(4)?, number(8)? * 3600 + number(9)? * 60);
    if hour > 23 || minute > 59 || second > 60 || offset > 16 * 3600 {
        return None;
    }
    let wall = i64::from(day.index()) * 86_400 + hour * 3600 + minute * 60 + second.min(59);
    let offset = if time.get(7).is_some_and(|sign| sign.as_str() == "-") {
        -offset
    } else {
        offset
    };
    Some(match time.get(6).or(time.get(7)) {
        Some(_) => When::Instant {
            unix: wall - offset,
            offset: offset as i32,
        },
        // A date column of a database or a spreadsheet comes out with this time.
        None if wall % 86_400 == 0 => When::Day(day),
        None => When::Wall(wall),
    })
}

/// Finds the order that fits a whole file.
#[derive(Default)]
pub(super) struct OrderSurvey {
    /// For each order, the first line that it does not fit.
    misfits: [Option<u64>; 3],
    /// Orders with the same digest read every date alike.
    digests: [DefaultHasher; 3],
}

impl OrderSurvey {
    pub(super) fn add(&mut self, line: u64, Readings(readings): Readings) {
        for (index, reading) in readings.iter().enumerate() {
            reading.hash(&mut self.digests[index]);
            self.misfits[index] = self.misfits[index].or(reading.is_none().then_some(line));
        }
    }

    pub(super) fn order(&self) -> anyhow::Result<Order> {
        let fitting: Vec<_> = ORDERS
            .into_iter()
            .filter(|order| self.misfits[*order as usize].is_none())
            .collect();
        let digest = |order: &Order| self.digests[*order as usize].finish();
        match (fitting.first(), self.misfits) {
            (Some(first), _) if fitting.iter().all(|other| digest(other) == digest(first)) => {
                Ok(*first)
            }
            (None, [Some(day_first), Some(month_first), _]) => bail!(
                "the dates are in mixed orders: line {day_first} is not day-first, and line {month_first} is not month-first. \
                 Mend them, or pass --date-order"
            ),
            _ => {
                let names: Vec<_> = fitting
                    .iter()
                    .map(|order| {
                        ["dmy (day-first)", "mdy (month-first)", "ymd (year-first)"]
                            [*order as usize]
                    })
                    .collect();
                bail!(
                    "the dates can be read in more than one order. Say which with --date-order {}",
                    names.join(" or ")
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const NOON: i64 = 1_775_908_800; // 2026-04-11T12:00:00Z

    fn only_reading(cell: &str) -> When {
        let Readings(readings) = Readings::of(cell).expect(cell);
        assert!(
            readings.iter().all(|reading| *reading == readings[0]),
            "{cell}: {readings:?}"
        );
        readings[0].unwrap()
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
                only_reading(cell),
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
        ] {
            assert_eq!(only_reading(cell), When::Wall(NOON), "{cell}");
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
                only_reading(cell),
                When::Instant {
                    unix: NOON,
                    offset: hours * 3600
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
            assert!(Readings::of(cell).is_none(), "{cell}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(2), ..ProptestConfig::default() })]

        #[test]
        fn any_cell_is_refused_or_is_within_the_calendar(cell in "([0-9]{1,13}|[-/.:T +年月日e]|Apr|PM|Z|下午|\\PC){0,14}") {
            for when in Readings::of(&cell).into_iter().flat_map(|Readings(readings)| readings).flatten() {
                if let When::Wall(seconds) | When::Instant { unix: seconds, .. } = when {
                    prop_assert!((-86_400..=(i64::from(Day::LAST.index()) + 2) * 86_400).contains(&seconds));
                }
            }
        }
    }
}
