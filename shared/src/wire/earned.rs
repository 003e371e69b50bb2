//! What each event counts for as points earned. A price is not taken off, and an undo is.

use std::collections::HashMap;

use crate::{Day, Event, EventDetails, TrackId, UndoneWrite};

/// Points that were earned for a day, or taken back from it.
#[derive(Clone, Copy)]
pub struct Earning {
    pub track: TrackId,
    pub day: Day,
    pub points: i64,
}

/// Follows one user's events, oldest first.
#[derive(Default)]
pub struct Earned {
    /// The make-ups and repairs so far, by their ids. The points of their undos include a refund.
    bought: HashMap<String, BoughtDay>,
}

struct BoughtDay {
    day: Day,
    cost: i64,
}

impl Earned {
    /// Whether the event counts only if this has also been given the earlier ones.
    pub fn needs_past(event: &Event) -> bool {
        use UndoneWrite::{MakeUp, StreakRepair};
        matches!(
            event.details,
            EventDetails::Undone {
                write: MakeUp { .. } | StreakRepair { .. },
                ..
            }
        )
    }

    pub fn by(&mut self, event: &Event) -> Option<Earning> {
        let details = &event.details;
        let points = event.amounts.points;
        let (day, points) = match details {
            EventDetails::Undone {
                write: UndoneWrite::CheckIn { day, .. },
                ..
            } => (*day, points),
            EventDetails::Undone { undoes, .. } => {
                let BoughtDay { day, cost } = self.bought.remove(undoes)?;
                (day, points - cost)
            }
            EventDetails::MadeUp { .. } | EventDetails::StreakRepaired { .. } => {
                let (day, cost) = (details.day()?, i64::from(details.cost()));
                self.bought
                    .insert(event.id.clone(), BoughtDay { day, cost });
                (day, points + cost)
            }
            _ => (details.earnings().and(details.day())?, points),
        };
        let track = event.track.unwrap_or_default();
        Some(Earning { track, day, points })
    }
}
