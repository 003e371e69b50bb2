//! Streaks, found by walking the calendar one day at a time.

use std::collections::BTreeMap;

use daybit_shared::{Day, Status, Streak};

/// The days that are checked or frozen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Days(pub(crate) BTreeMap<Day, Status>);

impl Days {
    /// Each run's days, oldest first.
    pub(crate) fn runs(&self) -> Vec<Vec<Day>> {
        let days: Vec<Day> = self.0.keys().copied().collect();
        days.chunk_by(|day, next| next.days_since(*day) == 1)
            .map(<[Day]>::to_vec)
            .collect()
    }

    /// Only checked days count.
    pub(crate) fn length(&self, days: &[Day]) -> u32 {
        days.iter().filter(|day| self.is_checked(**day)).count() as u32
    }

    /// Empty for a day that is in no run.
    pub(crate) fn run_of(&self, day: Day) -> Vec<Day> {
        self.runs()
            .into_iter()
            .find(|run| run.contains(&day))
            .unwrap_or_default()
    }

    pub(crate) fn is_in_run(&self, day: Day) -> bool {
        self.0.contains_key(&day)
    }

    pub(crate) fn is_checked(&self, day: Day) -> bool {
        self.0.get(&day).is_some_and(|status| status.is_checked())
    }

    pub(crate) fn last_checked(&self) -> Option<Day> {
        self.0.keys().copied().rfind(|day| self.is_checked(*day))
    }

    pub(crate) fn streak_as_of(&self, day: Day) -> u32 {
        let mut run = self.run_of(day);
        run.retain(|other| *other <= day);
        self.length(&run)
    }

    pub(crate) fn streak(&self, today: Day) -> Streak {
        let latest = if self.is_in_run(today) {
            today
        } else {
            today.plus(-1)
        };
        let lengths: Vec<u32> = self.runs().iter().map(|run| self.length(run)).collect();
        Streak {
            current: self.length(&self.run_of(latest)),
            longest: lengths.iter().copied().max().unwrap_or(0),
            total: lengths.iter().sum(),
            ..Streak::default()
        }
    }
}
