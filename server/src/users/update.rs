use chrono::{DateTime, Utc};
use daybit_shared::wire::{Event, UserId};
use daybit_shared::{History, Turn};

use super::events::{Note, new_event};
use super::transact::Decision;
use crate::store::{Cause, Record, redis::Step};

/// A decided change to a user's record. The commit works out the bitmaps and the revision.
pub(crate) struct Update {
    pub(crate) record: Record,
    pub(crate) events: Vec<Event>,
    pub(crate) cause: Cause,
    /// The days before the change, if it reaches archived months that the snapshot does not hold.
    pub(crate) reopened: Option<History>,
    pub(crate) extra_steps: Vec<Step>,
}

impl Update {
    /// Stores what a turn did, with an event for each of its changes.
    pub(crate) fn of_turn(
        user: &UserId,
        old: &Record,
        turn: &Turn<'_>,
        note: Note<'_>,
        at: DateTime<Utc>,
    ) -> Self {
        let events = turn
            .changes()
            .iter()
            .map(|change| new_event(user, change, note, at));
        Self {
            record: Record {
                user: turn.user().clone(),
                ..*old
            },
            events: events.collect(),
            cause: Cause::Ordinary,
            reopened: None,
            extra_steps: Vec::new(),
        }
    }

    /// For a turn that began with every month open. Those before the first one that it changed
    /// stay archived.
    pub(super) fn after_reopening(mut self, old: &Record, reopened: History) -> Self {
        let history = &mut self.record.user.history;
        let mut first_open = old.user.history.summary().until;
        let mut months = history.months().iter();
        if let Some(&(first_changed, _)) =
            months.find(|(month, marks)| *marks != reopened.marks(*month))
        {
            first_open = first_open.min(first_changed);
        }
        history.fold(first_open);
        self.reopened = Some(reopened);
        self
    }
}

impl From<Update> for Decision {
    fn from(update: Update) -> Self {
        Self::Update(Box::new(update))
    }
}
