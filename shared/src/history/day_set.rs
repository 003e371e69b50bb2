use serde::{Deserialize, Serialize};

use crate::Month;

/// Days of one month. Offset `n` is the bit worth `2^n`, so that shifts walk the calendar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DaySet(pub u32);

impl DaySet {
    pub const EMPTY: Self = Self(0);

    /// Reads a Redis bitmap, whose offset 0 is the high bit of the first byte. Bits past the month's end are not days.
    ///
    /// ```
    /// # use daybit_shared::{DaySet, Month};
    /// let [february, august] = [2, 8].map(|number| Month::new(2026, number).unwrap());
    /// let bytes = [0xC0, 0x80, 0x00, 0x02];
    /// assert_eq!(DaySet::from_redis(&bytes, august).numbers(), [1, 2, 9, 31]);
    /// assert_eq!(DaySet::from_redis(&bytes, february).numbers(), [1, 2, 9]);
    /// assert_eq!(DaySet::from_redis(&[], august).count(), 0);
    /// ```
    pub fn from_redis(bytes: &[u8], month: Month) -> Self {
        let mut padded = [0; 4];
        padded
            .iter_mut()
            .zip(bytes)
            .for_each(|(to, from)| *to = *from);
        Self(u32::from_be_bytes(padded).reverse_bits() & Self::whole(month).0)
    }

    /// The bytes that one `SETBIT` for each day leaves in Redis.
    ///
    /// ```
    /// # use daybit_shared::DaySet;
    /// assert_eq!(DaySet::from_iter([0]).to_redis(), [0x80]);
    /// assert_eq!(DaySet::from_iter([0, 1, 8, 30]).to_redis(), [0xC0, 0x80, 0x00, 0x02]);
    /// ```
    pub fn to_redis(self) -> Vec<u8> {
        let length = (32 - self.0.leading_zeros()).div_ceil(8);
        self.0.reverse_bits().to_be_bytes()[..length as usize].to_vec()
    }

    pub fn whole(month: Month) -> Self {
        Self((1 << month.length()) - 1)
    }

    pub fn contains(self, offset: u32) -> bool {
        self.0 >> offset & 1 == 1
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

    /// The days that are in one set, but not in both.
    pub fn symmetric_difference(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn offsets(self) -> impl Iterator<Item = u32> {
        (0..31).filter(move |offset| self.contains(*offset))
    }

    /// The days as people number them: the 1st is 1.
    pub fn numbers(self) -> Vec<u32> {
        self.offsets().map(|offset| offset + 1).collect()
    }

    pub(crate) fn last_offset(self) -> Option<u32> {
        self.0.checked_ilog2()
    }
}

/// Collects offsets, each below 31.
impl FromIterator<u32> for DaySet {
    fn from_iter<I: IntoIterator<Item = u32>>(offsets: I) -> Self {
        Self(
            offsets
                .into_iter()
                .fold(0, |bits, offset| bits | 1 << offset),
        )
    }
}
