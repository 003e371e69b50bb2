use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::calendar::DAYS_PER_WEEK;
use crate::{DaySet, Month, Weekday};

const WHOLE_WEEK: u32 = (1 << DAYS_PER_WEEK) - 1;

/// Multiplying a week's bits by this lays them down five times over.
const FIVE_WEEKS: u32 = 1 | 1 << 7 | 1 << 14 | 1 << 21 | 1 << 28;

/// The days of the week that need no check-in. Monday is the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RestDays(u32);

impl RestDays {
    pub fn contains(self, weekday: Weekday) -> bool {
        (self.0 >> weekday.index()) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn is_every_day(self) -> bool {
        self.0 == WHOLE_WEEK
    }

    pub fn weekdays(self) -> impl Iterator<Item = Weekday> {
        let week = Weekday::MONDAY.week();
        week.filter(move |weekday| self.contains(*weekday))
    }

    /// ```
    /// # use daybit_shared::{Month, RestDays, Weekday};
    /// let weekend = RestDays::from_iter([Weekday::SATURDAY, Weekday::SUNDAY]);
    /// let may = Month::new(2026, 5).unwrap();
    /// assert_eq!(weekend.in_month(may).numbers(), [2, 3, 9, 10, 16, 17, 23, 24, 30, 31]);
    /// ```
    pub fn in_month(self, month: Month) -> DaySet {
        if self.is_empty() {
            return DaySet::EMPTY;
        }
        let two_weeks = self.0 | self.0 << DAYS_PER_WEEK;
        let first_week = (two_weeks >> month.first_day().weekday().index()) & WHOLE_WEEK;
        DaySet(first_week.wrapping_mul(FIVE_WEEKS)).intersection(DaySet::whole(month))
    }
}

impl FromIterator<Weekday> for RestDays {
    fn from_iter<I: IntoIterator<Item = Weekday>>(weekdays: I) -> Self {
        let bits = weekdays.into_iter().map(|weekday| 1 << weekday.index());
        Self(bits.fold(0, |all, bit| all | bit))
    }
}

impl Serialize for RestDays {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            to.collect_seq(self.weekdays())
        } else {
            to.serialize_u32(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for RestDays {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Vec::<Weekday>::deserialize(from).map(Self::from_iter)
        } else {
            u32::deserialize(from).map(Self)
        }
    }
}
