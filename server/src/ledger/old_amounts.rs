//! Release 0.2 kept only the last few days' amounts in a user's record. Their events have the rest.

use std::collections::BTreeMap;

use daybit_shared::wire::Event;
use daybit_shared::{Day, DayAmount, EventDetails, Status, TrackId};

use crate::records::Record;

/// Gives the record the amounts of the days for which it has none. `events` are oldest first.
pub(crate) fn add_old_amounts<'e>(record: &mut Record, events: impl Iterator<Item = &'e Event>) {
    let mut sums = BTreeMap::<(TrackId, Day), u32>::new();
    for event in events {
        let track = event.track.unwrap_or_default();
        match event.details() {
            EventDetails::ActivityAdded { day, amount } => {
                let sum = sums.entry((track, day)).or_default();
                *sum = sum.saturating_add(amount);
            }
            EventDetails::Corrected {
                days,
                status: Status::Missed,
                ..
            } => {
                for day in days {
                    sums.remove(&(track, day));
                }
            }
            _ => {}
        }
    }
    for ((track, day), amount) in sums {
        if let Some(kept) = record.tracks.get_mut(&track)
            && kept.history.is_open(day.month())
            && kept.activity.get(day).is_none()
        {
            let goal = None;
            kept.activity.set(DayAmount { day, amount, goal });
        }
    }
}
