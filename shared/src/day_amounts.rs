use serde::{Deserialize, Serialize};

use crate::Day;

/// An activity can be a week late, and a first zone can move today back two days more.
const DAYS_KEPT: i64 = 9;

/// What activities have added up to on the last few days.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DayAmounts(Vec<DayAmount>);

/// One day's progress towards a track's goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DayAmount {
    /// The date.
    pub day: Day,
    /// The sum of that day's activities.
    pub amount: u32,
    /// The goal that the day had at its first activity. If it is null, the track's goal applies.
    pub goal: Option<u32>,
}

impl DayAmounts {
    pub fn all(&self) -> &[DayAmount] {
        &self.0
    }

    pub fn get(&self, day: Day) -> Option<DayAmount> {
        self.0.iter().copied().find(|entry| entry.day == day)
    }

    pub fn on(&self, day: Day) -> u32 {
        self.get(day).map_or(0, |entry| entry.amount)
    }

    pub fn keep_goal(&mut self, day: Day, goal: u32) {
        for entry in self.0.iter_mut().filter(|entry| entry.day == day) {
            entry.goal = Some(goal);
        }
    }

    pub(crate) fn clear(&mut self, day: Day) {
        self.0.retain(|entry| entry.day != day);
    }

    /// Drops the days that are too long before this one to get any more.
    pub fn add(&mut self, added: DayAmount) {
        let day = added.day;
        let amount = self.on(day).saturating_add(added.amount);
        let is_kept = |other: Day| other != day && day.days_since(other) <= DAYS_KEPT;
        self.0.retain(|entry| is_kept(entry.day));
        self.0.push(DayAmount { amount, ..added });
    }
}

impl From<Vec<DayAmount>> for DayAmounts {
    fn from(entries: Vec<DayAmount>) -> Self {
        Self(entries)
    }
}
