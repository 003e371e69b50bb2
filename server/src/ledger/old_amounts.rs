//! Release 0.2 kept only the last few days' amounts in a user's record. Their events have the rest.

use std::collections::BTreeMap;

use daybit_shared::wire::Event;
use daybit_shared::{Day, DayAmount, EventDetails, Status, TrackId};

use crate::records::Record;

/// Each day's sum of activities. Give it a user's events, oldest first.
#[derive(Default)]
pub(crate) struct OldAmounts(BTreeMap<(TrackId, Day), u32>);

impl OldAmounts {
    pub(crate) fn of(events: &[Event]) -> Self {
        let mut amounts = Self::default();
        amounts.add(events);
        amounts
    }

    pub(super) fn add(&mut self, events: &[Event]) {
        for event in events {
            let track = event.track.unwrap_or_default();
            match event.details() {
                EventDetails::ActivityAdded { day, amount } => {
                    let sum = self.0.entry((track, day)).or_default();
                    *sum = sum.saturating_add(amount);
                }
                EventDetails::Corrected {
                    days,
                    status: Status::Missed,
                    ..
                } => {
                    for day in days {
                        self.0.remove(&(track, day));
                    }
                }
                _ => {}
            }
        }
    }

    /// Gives the record the amounts of the days for which it has none.
    pub(crate) fn fill(self, record: &mut Record) {
        for ((track, day), amount) in self.0 {
            if let Some(kept) = record.tracks.get_mut(&track)
                && kept.history.is_open(day.month())
                && kept.activity.get(day).is_none()
            {
                let goal = None;
                kept.activity.set(DayAmount { day, amount, goal });
            }
        }
    }
}
