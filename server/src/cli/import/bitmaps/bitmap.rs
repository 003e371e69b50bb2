//! One key and its bits, as a user and their days.

use std::fmt;

use anyhow::{Context, ensure};
use daybit_shared::{Day, Month, wire::UserId};

use super::Options;
use super::pattern::{KeyParts, Pattern};
use super::scan::{Entry, LONGEST_BITMAP};

pub(super) struct Bitmap {
    pub(super) user: UserId,
    pub(super) days: Vec<Day>,
    /// Describes the first bit that can be no day. The days beside it can still be imported.
    pub(super) impossible_bit: Option<String>,
}

impl Bitmap {
    pub(super) fn read(entry: Entry, pattern: &Pattern, options: &Options) -> anyhow::Result<Self> {
        let bytes = entry.value?;
        let key = str::from_utf8(&entry.key)?;
        ensure!(
            bytes.len() <= LONGEST_BITMAP,
            "it is too long to be a bitmap of days"
        );
        let parts = pattern.split(key).context("it does not fit the pattern")?;
        ensure!(
            options.colons_in_ids || !parts.user.contains(':'),
            "it may be another kind of key. \
             If the user id really holds a colon, pass --colons-in-ids"
        );
        let period = Period::named_by(&parts)?;
        let user = parts.user.parse()?;

        let first_day = period.first_day();
        let last_offset = period.last_day().days_since(first_day);
        let mut days = Vec::new();
        let mut impossible_bit = None;
        for bit in set_bits(&bytes) {
            let offset = bit - i64::from(options.first_bit);
            if (0..=last_offset).contains(&offset) {
                days.push(first_day.plus(offset));
            } else if impossible_bit.is_none() {
                let number = offset + 1;
                let hint = first_bit_hint(options.first_bit);
                impossible_bit = Some(format!(
                    "bit {bit} would be day {number} of {period}, which is impossible. {hint}"
                ));
            }
        }
        Ok(Self {
            user,
            days,
            impossible_bit,
        })
    }
}

/// Numbered as Redis does: 0 is the high bit of the first byte.
fn set_bits(bytes: &[u8]) -> impl Iterator<Item = i64> {
    let is_set = |bit: &usize| bytes[bit / 8] & (0x80 >> (bit % 8)) != 0;
    (0..bytes.len() * 8).filter(is_set).map(|bit| bit as i64)
}

fn first_bit_hint(first_bit: u8) -> &'static str {
    if first_bit == 0 {
        "If the days were written at offset `day` and not `day - 1`, pass --first-bit 1"
    } else {
        "If the days were written at offset `day - 1`, leave out --first-bit 1"
    }
}

/// The days that one key has room for.
#[derive(Clone, Copy)]
enum Period {
    Month(Month),
    Year { january: Month },
}

impl Period {
    fn named_by(key: &KeyParts<'_>) -> anyhow::Result<Self> {
        let year = key.year.parse()?;
        let period = match key.month {
            Some(number) => Month::new(year, number.parse()?).map(Self::Month),
            None => Month::new(year, 1).map(|january| Self::Year { january }),
        };
        period.context("it names no month from 1970 on")
    }

    fn first_day(self) -> Day {
        match self {
            Self::Month(month) => month.first_day(),
            Self::Year { january } => january.first_day(),
        }
    }

    fn last_day(self) -> Day {
        match self {
            Self::Month(month) => month.last_day(),
            Self::Year { january } => january.plus(11).last_day(),
        }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Month(month) => write!(f, "{month}"),
            Self::Year { january } => write!(f, "{}", january.year()),
        }
    }
}
