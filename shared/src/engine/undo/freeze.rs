//! Follows a user's ledger, to tell whether a checked day is frozen again once it is undone.

use crate::{Day, Event, EventDetails, Status};

#[derive(Clone, Debug, Default)]
pub(super) struct FreezeTrail(Option<Freeze>);

/// The event that froze the day. It still stands, although the day may have been checked since.
#[derive(Clone, Debug)]
struct Freeze {
    event: String,
    /// All that it froze, which on a weekly track can be several days.
    days: Vec<Day>,
    is_free: bool,
}

impl FreezeTrail {
    pub(super) fn add(&mut self, day: Day, event: &Event) {
        if let EventDetails::Undone { undoes, .. } = &event.details {
            self.0.take_if(|freeze| freeze.event == *undoes);
            return;
        }
        // A refund lists only the days that were still frozen.
        let thawed = event.details.thawed();
        self.0
            .take_if(|freeze| freeze.days.iter().any(|day| thawed.contains(day)));

        let statuses = event.details.statuses();
        match statuses.iter().rfind(|(other, _)| *other == day) {
            Some((_, Status::Frozen)) => {
                self.0 = Some(Freeze {
                    event: event.id.clone(),
                    days: statuses.iter().map(|(day, _)| *day).collect(),
                    is_free: event.amounts.freezes >= 0,
                });
            }
            Some((_, status)) if !status.is_checked() => self.0 = None,
            _ => {}
        }
    }

    pub(super) fn was_frozen(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn was_frozen_free(&self) -> bool {
        self.0.as_ref().is_some_and(|freeze| freeze.is_free)
    }
}
