use serde::{Deserialize, Serialize};

use crate::{Day, DayRange};

/// What each day's activities have added up to, earliest day first.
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
    /// The goal that the day keeps. If it is null, the current goal applies.
    pub goal: Option<u32>,
}

impl DayAmounts {
    pub fn all(&self) -> &[DayAmount] {
        &self.0
    }

    pub fn get(&self, day: Day) -> Option<DayAmount> {
        Some(self.0[self.position(day).ok()?])
    }

    pub fn on(&self, day: Day) -> u32 {
        self.get(day).map_or(0, |entry| entry.amount)
    }

    /// Those of the days that have an amount.
    pub fn within(&self, days: DayRange) -> impl Iterator<Item = DayAmount> {
        let start = self.0.partition_point(|entry| entry.day < days.from);
        let entries = self.0[start..].iter().copied();
        entries
            .take_while(move |entry| entry.day <= days.to)
            .filter(|entry| entry.amount > 0)
    }

    /// Replaces the day's entry.
    pub fn set(&mut self, entry: DayAmount) {
        match self.position(entry.day) {
            Ok(found) => self.0[found] = entry,
            Err(gap) => self.0.insert(gap, entry),
        }
    }

    /// Adds to the day's amount, and replaces its goal.
    pub fn add(&mut self, added: DayAmount) {
        let amount = self.on(added.day).saturating_add(added.amount);
        self.set(DayAmount { amount, ..added });
    }

    pub(crate) fn clear(&mut self, day: Day) {
        self.0.retain(|entry| entry.day != day);
    }

    pub fn forget_before(&mut self, first: Day) {
        self.0.retain(|entry| entry.day >= first);
    }

    /// The day's index or, as the error, the index at which to insert it.
    fn position(&self, day: Day) -> Result<usize, usize> {
        self.0.binary_search_by_key(&day, |entry| entry.day)
    }
}

impl FromIterator<DayAmount> for DayAmounts {
    fn from_iter<Entries: IntoIterator<Item = DayAmount>>(entries: Entries) -> Self {
        let mut amounts = Self::default();
        for entry in entries {
            amounts.set(entry);
        }
        amounts
    }
}
