//! Boosts multiply the points of a check-in or a make-up, and nothing else.

use serde::{Deserialize, Serialize};

use crate::{Day, Timestamp, WallClock};

/// From 100, which changes nothing, to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Percent(u32);

impl Percent {
    pub(crate) const WHOLE: Self = Self(100);

    pub fn get(self) -> u32 {
        self.0
    }
}

impl TryFrom<u32> for Percent {
    type Error = &'static str;

    fn try_from(percent: u32) -> Result<Self, Self::Error> {
        match percent {
            100..=1000 => Ok(Self(percent)),
            _ => Err("a boost is from 100 to 1000 percent"),
        }
    }
}

/// A boost for everyone, on the days from `from` to `to`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DatedBoost {
    /// The first day of the boost.
    pub from: Day,
    /// The last day of the boost.
    pub to: Day,
    /// The multiplier, in percent. 200 doubles the points.
    #[cfg_attr(feature = "wire", schema(value_type = u32))]
    pub percent: Percent,
}

/// A boost for one user. It goes by when they act, and not by the day that they check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UserBoost {
    pub percent: Percent,
    /// `None` lasts until it is changed.
    pub until: Option<Timestamp>,
}

impl UserBoost {
    pub(crate) fn is_on(self, clock: &dyn WallClock) -> bool {
        self.until.is_none_or(|until| !clock.has_reached(until))
    }
}

/// The two boosts that apply to one check-in or make-up.
#[derive(Clone, Copy)]
pub(crate) struct Multiplier {
    pub(crate) of_day: Percent,
    pub(crate) of_user: Percent,
}

impl Multiplier {
    /// It rounds down once, after both.
    pub(crate) fn apply(self, points: i64) -> i64 {
        let both = i64::from(self.of_day.0 * self.of_user.0);
        points.saturating_mul(both) / 10_000
    }
}
