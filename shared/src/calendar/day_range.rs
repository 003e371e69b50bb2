use serde::{Deserialize, Serialize};

use super::DAYS_PER_WEEK;
use crate::{Day, Weekday};

/// A range of days that includes both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DayRange {
    /// The first day.
    pub from: Day,
    /// The last day.
    pub to: Day,
}

impl DayRange {
    pub fn one(day: Day) -> Self {
        Self { from: day, to: day }
    }

    /// The calendar year that holds the day.
    pub fn year_of(day: Day) -> Self {
        let month = day.month();
        let january = month.plus(1 - month.number() as i32);
        Self {
            from: january.first_day(),
            to: january.plus(11).last_day(),
        }
    }

    /// The days up to, but not including, `end`.
    pub(crate) fn before(end: Day) -> Option<Self> {
        Some(Self {
            from: Day::FIRST,
            to: end.previous()?,
        })
    }

    /// Each unbroken stretch of these days, which must be in order.
    pub fn stretches(days: &[Day]) -> impl Iterator<Item = Self> {
        let stretches = days.chunk_by(|day, next| next.days_since(*day) == 1);
        stretches.map(|stretch| Self {
            from: stretch[0],
            to: stretch[stretch.len() - 1],
        })
    }

    pub fn week_of(day: Day, week_start: Weekday) -> Self {
        let index = i64::from(day.weekday().days_since(week_start));
        Self {
            from: day.plus(-index),
            to: day.plus(i64::from(DAYS_PER_WEEK) - 1 - index),
        }
    }

    pub fn contains(self, day: Day) -> bool {
        self.from <= day && day <= self.to
    }

    /// The days that are in both.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let from = self.from.max(other.from);
        let to = self.to.min(other.to);
        (from <= to).then_some(Self { from, to })
    }

    pub fn days(self) -> impl Iterator<Item = Day> + Clone {
        self.from.through(self.to)
    }

    pub fn length(self) -> u32 {
        (self.to.index() + 1).saturating_sub(self.from.index())
    }
}
