use std::iter;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Day, DayRange, Month};

/// Days of one month. Offset `n` is the bit worth `2^n`, so that shifts walk the calendar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DaySet(pub u32);

impl DaySet {
    pub const EMPTY: Self = Self(0);

    /// Reads a Redis bitmap, whose offset 0 is the high bit of the first byte. Bits past the
    /// month's end are not days.
    ///
    /// ```
    /// # use daybit_shared::{DaySet, Month};
    /// let february = Month::new(2026, 2).unwrap();
    /// let august = Month::new(2026, 8).unwrap();
    /// let bytes = [0xC0, 0x80, 0x00, 0x02];
    /// assert_eq!(DaySet::from_redis(&bytes, august).numbers(), [1, 2, 9, 31]);
    /// assert_eq!(DaySet::from_redis(&bytes, february).numbers(), [1, 2, 9]);
    /// assert_eq!(DaySet::from_redis(&[], august).count(), 0);
    /// ```
    pub fn from_redis(bytes: &[u8], month: Month) -> Self {
        let mut padded = [0; 4];
        let length = bytes.len().min(padded.len());
        padded[..length].copy_from_slice(&bytes[..length]);
        let bits = u32::from_be_bytes(padded).reverse_bits();
        Self(bits).intersection(Self::whole(month))
    }

    /// The bytes that one `SETBIT` for each day leaves in Redis.
    ///
    /// ```
    /// # use daybit_shared::DaySet;
    /// assert_eq!(DaySet::from_iter([0]).to_redis(), [0x80]);
    /// assert_eq!(DaySet::from_iter([0, 1, 8, 30]).to_redis(), [0xC0, 0x80, 0x00, 0x02]);
    /// ```
    pub fn to_redis(self) -> Vec<u8> {
        let Some(last_offset) = self.last_offset() else {
            return Vec::new();
        };
        let bytes = self.0.reverse_bits().to_be_bytes();
        bytes[..=last_offset as usize / 8].to_vec()
    }

    pub fn whole(month: Month) -> Self {
        Self((1 << month.length()) - 1)
    }

    /// Those of the range's days that are in the month.
    pub fn of_range(range: DayRange, month: Month) -> Self {
        let Some(inside) = range.overlap(month.range()) else {
            return Self::EMPTY;
        };
        let first = inside.from.offset();
        Self::of_offsets(first..first + inside.length())
    }

    pub(super) fn of_offsets(offsets: Range<u32>) -> Self {
        Self(((1 << (offsets.end - offsets.start)) - 1) << offsets.start)
    }

    /// The month's days before `end`.
    pub fn before(end: Day, month: Month) -> Self {
        DayRange::before(end).map_or(Self::EMPTY, |range| Self::of_range(range, month))
    }

    pub fn contains(self, offset: u32) -> bool {
        (self.0 >> offset) & 1 == 1
    }

    pub fn insert(&mut self, offset: u32) {
        self.0 |= 1 << offset;
    }

    pub fn remove(&mut self, offset: u32) {
        self.0 &= !(1 << offset);
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn offsets(self) -> impl DoubleEndedIterator<Item = u32> {
        (0..31).filter(move |offset| self.contains(*offset))
    }

    /// The days as people number them: the 1st is 1.
    pub fn numbers(self) -> Vec<u32> {
        self.offsets().map(|offset| offset + 1).collect()
    }

    pub(super) fn last_offset(self) -> Option<u32> {
        self.0.checked_ilog2()
    }

    /// How many of the days have these offsets.
    pub(super) fn count_within(self, offsets: Range<u32>) -> u32 {
        self.intersection(Self::of_offsets(offsets)).count()
    }

    /// The offsets of the unbroken stretch that ends with `last`. Empty without that day.
    pub(super) fn stretch_ending_at(self, last: u32) -> Range<u32> {
        let end = last + 1;
        let length = (self.0 << (u32::BITS - end)).leading_ones();
        end - length..end
    }

    /// The offsets of the unbroken stretch that starts with `first`. Empty without that day.
    pub(super) fn stretch_starting_at(self, first: u32) -> Range<u32> {
        let length = (self.0 >> first).trailing_ones();
        first..first + length
    }

    /// Each unbroken stretch of days, earliest first.
    pub(super) fn runs(self) -> impl Iterator<Item = Self> {
        let mut rest = self;
        iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let lowest_bit = 1 << rest.0.trailing_zeros();
            // Adding that bit carries through the lowest run, and so clears it.
            let run = rest.without(Self(rest.0.wrapping_add(lowest_bit)));
            rest = rest.without(run);
            Some(run)
        })
    }
}

/// Collects offsets, each below 31.
impl FromIterator<u32> for DaySet {
    fn from_iter<I: IntoIterator<Item = u32>>(offsets: I) -> Self {
        let mut days = Self::EMPTY;
        for offset in offsets {
            days.insert(offset);
        }
        days
    }
}
