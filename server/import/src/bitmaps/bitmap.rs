//! One key and its bits, as a user and their days.

use std::fmt;

use anyhow::ensure;
use daybit_shared::{Day, Month, wire::UserId};

use super::pattern::{KeyParts, Layout, Pattern};
use super::scan::Entry;
use crate::options::BitmapOptions;

pub(super) struct Bitmap {
    pub(super) user: UserId,
    pub(super) days: Vec<Day>,
    pub(super) has_bit_0: bool,
    /// Whether the bit after the last day is set, as it is by an app that counts from 1.
    pub(super) has_bit_after_last: bool,
    /// A message about the first set bit that is no real day, such as 31 April. The key's other
    /// days can still be imported.
    pub(super) impossible_bit: Option<String>,
}

impl Bitmap {
    pub(super) fn read(
        entry: Entry,
        pattern: &Pattern,
        options: &BitmapOptions,
    ) -> anyhow::Result<Self> {
        let bytes = entry.value?;
        ensure!(
            bytes.len() <= longest_bitmap(pattern.layout),
            "it is too long to be a bitmap of days"
        );
        let parts = pattern.split(&entry.key)?;
        ensure!(
            options.colons_in_ids || !parts.user().contains(':'),
            "it may be another kind of key. \
             If the user id really holds a colon, pass --colons-in-ids"
        );
        let period = Period::named_by(&parts, pattern.layout, options)?;
        let user = parts.user().parse()?;

        let first_bit = options.first_bit.unwrap_or_default();
        let first_day = period.first_day();
        let last_offset = period.last_day().days_since(first_day);
        let mut days = Vec::new();
        let mut impossible_bit = None;
        for bit in set_bits(&bytes) {
            let offset = bit - i64::from(first_bit);
            if (0..=last_offset).contains(&offset) {
                days.push(first_day.plus(offset));
            } else if impossible_bit.is_none() {
                let number = offset + 1;
                let hint = first_bit_hint(first_bit);
                impossible_bit = Some(format!(
                    "bit {bit} would be day {number} of {period}, which is impossible. {hint}"
                ));
            }
        }
        Ok(Self {
            user,
            days,
            has_bit_0: set_bits(&bytes).next() == Some(0),
            has_bit_after_last: set_bits(&bytes).any(|bit| bit == last_offset + 1),
            impossible_bit,
        })
    }
}

/// In bytes. A year and its first bit fit in 46, and all the days since 1970 in 4,096.
pub(super) fn longest_bitmap(layout: Layout) -> usize {
    if layout == Layout::User { 4096 } else { 64 }
}

/// Numbered as Redis does: 0 is the high bit of the first byte.
pub(super) fn set_bits(bytes: &[u8]) -> impl Iterator<Item = i64> {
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
    From(Day),
}

impl Period {
    fn named_by(
        key: &KeyParts<'_>,
        layout: Layout,
        options: &BitmapOptions,
    ) -> anyhow::Result<Self> {
        Ok(match (options.first_day, layout) {
            (Some(first_day), _) => Self::From(first_day),
            (None, Layout::UserAndYear) => Self::Year {
                january: key.month()?,
            },
            (None, _) => Self::Month(key.month()?),
        })
    }

    fn first_day(self) -> Day {
        match self {
            Self::Month(month) => month.first_day(),
            Self::Year { january } => january.first_day(),
            Self::From(day) => day,
        }
    }

    fn last_day(self) -> Day {
        match self {
            Self::Month(month) => month.last_day(),
            Self::Year { january } => january.plus(11).last_day(),
            Self::From(_) => Day::LAST,
        }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Month(month) => write!(f, "{month}"),
            Self::Year { january } => write!(f, "{}", january.year()),
            Self::From(day) => write!(f, "the days from {day}"),
        }
    }
}
