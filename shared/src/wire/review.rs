//! A range of dates in review, such as a year.

use serde::Serialize;
use utoipa::ToSchema;

use super::Earned;
use crate::{DayAmounts, DayRange, Event, History, TrackId};

/// What a user did in one track on a range of dates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct DaysSummary {
    /// How many of the days are checked.
    pub checked: u32,
    /// The length of the longest streak, counting only these days. It is in weeks on a weekly track.
    pub longest: u32,
    /// The sum of the days' activities.
    pub amount: u64,
    /// The points that the days earned, less any that an undo took back. Prices are not taken off.
    pub points: i64,
}

impl DaysSummary {
    pub fn new(history: &History, amounts: &DayAmounts, earned: &PointsEarned) -> Self {
        let totals = history.within(earned.days).totals();
        let amounts = amounts.within(earned.days);
        Self {
            checked: totals.total,
            longest: totals.longest,
            amount: amounts.map(|entry| u64::from(entry.amount)).sum(),
            points: earned.points,
        }
    }
}

/// Adds up what some days have earned. Give it the user's events, oldest first.
pub struct PointsEarned {
    track: TrackId,
    days: DayRange,
    points: i64,
    earned: Earned,
}

impl PointsEarned {
    pub fn new(track: TrackId, days: DayRange) -> Self {
        Self {
            track,
            days,
            points: 0,
            earned: Earned::default(),
        }
    }

    pub fn add(&mut self, event: Event) {
        if let Some(earning) = self.earned.by(&event)
            && earning.track == self.track
            && self.days.contains(earning.day)
        {
            self.points += earning.points;
        }
    }
}
