//! A range of dates in review, such as a year.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::{DayAmounts, DayRange, Event, EventDetails, History, TrackId};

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
    /// The cost of each event that was counted, by its id. An undo's points include that refund.
    costs: HashMap<String, i64>,
}

impl PointsEarned {
    pub fn new(track: TrackId, days: DayRange) -> Self {
        Self {
            track,
            days,
            points: 0,
            costs: HashMap::new(),
        }
    }

    pub fn add(&mut self, event: Event) {
        let details = &event.details;
        let is_of_days = event.track.unwrap_or_default() == self.track
            && details.day().is_some_and(|day| self.days.contains(day));
        if is_of_days && details.earnings().is_some() {
            let cost = i64::from(details.cost());
            self.points += event.amounts.points + cost;
            self.costs.insert(event.id, cost);
        } else if let EventDetails::Undone { undoes, .. } = details
            && let Some(cost) = self.costs.remove(undoes)
        {
            self.points += event.amounts.points - cost;
        }
    }
}
