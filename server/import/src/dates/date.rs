//! The date in a cell, apart from any time.

use std::sync::LazyLock;

use daybit_shared::Day;
use regex::Regex;

use super::{DateOrder, When, number, pattern};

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

static THREE_PARTS: LazyLock<Regex> = LazyLock::new(|| {
    let part = r"([0-9]{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?";
    let gap = r"(?:[-/.,\s年月]|of)+";
    pattern(&format!(
        r"^[.,\s]*{part}{gap}{part}{gap}{part}[日号.,\s()（）]*$"
    ))
});

pub(super) enum WrittenDate<'t> {
    /// One number, like `20260411`.
    Number(Day),
    /// A year, a month and a day, in an order that is yet to be found.
    Parts([&'t str; 3]),
}

impl<'t> WrittenDate<'t> {
    /// `text` is in lower case.
    pub(super) fn parse(text: &'t str) -> Option<Self> {
        if let Some(When::Day(day)) = number::read(text) {
            return Some(Self::Number(day));
        }
        let (_whole, parts) = THREE_PARTS.captures(text)?.extract();
        Some(Self::Parts(parts))
    }

    /// `order` counts only if the date does not show its own.
    pub(super) fn day(&self, order: DateOrder) -> Option<Day> {
        let [first, second, third] = match *self {
            Self::Number(day) => return Some(day),
            Self::Parts(parts) => parts,
        };
        match evident_order(first, second).unwrap_or(order) {
            DateOrder::Dmy => Day::new(year(third)?, month(second)?, day_number(first)?),
            DateOrder::Mdy => Day::new(year(third)?, month(first)?, day_number(second)?),
            DateOrder::Ymd => Day::new(year(first)?, month(second)?, day_number(third)?),
        }
    }
}

/// A month's name, or a full year in front, settles the order.
fn evident_order(first: &str, second: &str) -> Option<DateOrder> {
    if named_month(first).is_some() {
        Some(DateOrder::Mdy)
    } else if first.len() == 4 {
        Some(DateOrder::Ymd)
    } else if named_month(second).is_some() {
        Some(DateOrder::Dmy)
    } else {
        None
    }
}

fn year(text: &str) -> Option<u32> {
    let number = text.parse().ok()?;
    match text.len() {
        4 => Some(number),
        2 if number < 70 => Some(2000 + number),
        2 => Some(1900 + number),
        _ => None,
    }
}

fn month(text: &str) -> Option<u32> {
    text.parse().ok().or_else(|| named_month(text))
}

/// The name may be cut short.
pub(super) fn named_month(text: &str) -> Option<u32> {
    let index = MONTHS.iter().position(|name| name.starts_with(text))?;
    Some(index as u32 + 1)
}

fn day_number(text: &str) -> Option<u32> {
    if text.len() > 2 {
        return None;
    }
    text.parse().ok()
}
