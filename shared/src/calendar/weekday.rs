use serde::{Deserialize, Serialize};

const DAYS_PER_WEEK: u32 = 7;

/// A day of the week. As a number, Monday is 0 and Sunday 6.
///
/// ```
/// # use daybit_shared::Weekday;
/// assert_eq!(Weekday::from_number(6), Some(Weekday::SUNDAY));
/// assert_eq!(Weekday::from_number(7), None);
/// assert_eq!(Weekday::SUNDAY.plus(1), Weekday::MONDAY);
/// assert_eq!(Weekday::MONDAY.days_since(Weekday::SATURDAY), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weekday(u32);

impl Weekday {
    pub const MONDAY: Self = Self(0);
    pub(super) const THURSDAY: Self = Self(3);
    pub const SATURDAY: Self = Self(5);
    pub const SUNDAY: Self = Self(6);

    pub fn from_number(number: u32) -> Option<Self> {
        (number < DAYS_PER_WEEK).then_some(Self(number))
    }

    pub fn number(self) -> u32 {
        self.0
    }

    pub fn plus(self, days: u32) -> Self {
        Self((self.0 + days % DAYS_PER_WEEK) % DAYS_PER_WEEK)
    }

    /// From 0 to 6. In a grid whose weeks begin on `first`, it is this day's column.
    pub fn days_since(self, first: Self) -> u32 {
        (self.0 + DAYS_PER_WEEK - first.0) % DAYS_PER_WEEK
    }

    /// The days of a week that begins on this one.
    pub fn week(self) -> impl Iterator<Item = Self> {
        (0..DAYS_PER_WEEK).map(move |days| self.plus(days))
    }
}
