//! How much was done, and the ways in which people write that.

use std::{fmt, str::FromStr, sync::LazyLock};

use anyhow::Context;
use regex::Regex;
use serde::{Deserialize, Serialize};

const MILLIONTHS: f64 = 1e6;

static WITH_POINT: LazyLock<Regex> = LazyLock::new(|| number_pattern(',', '.'));
static WITH_COMMA: LazyLock<Regex> = LazyLock::new(|| number_pattern('.', ','));

/// A count of millionths, so that 0.1 and 0.7 add up to exactly 0.8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Amount(i64);

/// What stands before a number's fraction. The other sign may then group its thousands.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DecimalMark {
    /// 1,500 is fifteen hundred
    Point,
    /// 1,500 is one and a half
    Comma,
}

impl Amount {
    pub(crate) const ZERO: Self = Self(0);

    fn of(number: f64) -> Self {
        Self((number * MILLIONTHS).round() as i64)
    }

    pub(crate) fn whole(number: u32) -> Self {
        Self::of(number.into())
    }

    /// `None` if it has a fraction.
    pub(crate) fn as_whole(self) -> Option<i64> {
        let unit = MILLIONTHS as i64;
        (self.0 % unit == 0).then_some(self.0 / unit)
    }

    pub(crate) fn in_thousands(self) -> Self {
        Self(self.0 / 1000)
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// Whether a day with this sum is checked. No day is checked for doing nothing.
    pub fn reaches(self, least: Self) -> bool {
        self > Self::ZERO && self >= least
    }
}

impl FromStr for Amount {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let number = text.parse().ok();
        let number = number.filter(|number: &f64| number.is_finite() && *number >= 0.0);
        number
            .map(Self::of)
            .context("write an amount of 0 or more, such as 20 or 2.5")
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 as f64 / MILLIONTHS).fmt(f)
    }
}

impl DecimalMark {
    /// `None` unless the cell is a number that is written with this mark, or with none.
    pub(crate) fn read(self, cell: &str) -> Option<Amount> {
        self.number(cell).map(Amount::of)
    }

    /// The same, for a number that may be too large for an [`Amount`].
    pub(crate) fn number(self, cell: &str) -> Option<f64> {
        let (pattern, mark) = match self {
            Self::Point => (&WITH_POINT, '.'),
            Self::Comma => (&WITH_COMMA, ','),
        };
        if !pattern.is_match(cell) {
            return None;
        }
        let mut plain = cell.to_owned();
        plain.retain(|letter| letter.is_ascii_digit() || "-eE".contains(letter) || letter == mark);
        plain.replace(mark, ".").parse().ok()
    }

    /// This mark decides only if the cell is a number with either.
    pub(crate) fn read_either(self, cell: &str) -> Option<Amount> {
        self.number_with_either(cell).map(Amount::of)
    }

    pub(crate) fn number_with_either(self, cell: &str) -> Option<f64> {
        let other = match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        };
        self.number(cell).or_else(|| other.number(cell))
    }
}

fn number_pattern(thousands: char, mark: char) -> Regex {
    let grouped = format!(r"[1-9][0-9]{{0,2}}([{thousands}'’\s][0-9]{{3}})+");
    let exponent = "([eE][-+]?[0-9]{1,2})?";
    let pattern = format!(r"^[-+]?(({grouped}|[0-9]+)([{mark}][0-9]+)?|[{mark}][0-9]+){exponent}$");
    Regex::new(&pattern).expect("it is well formed")
}
