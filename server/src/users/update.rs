use daybit_shared::wire::Event;
use daybit_shared::{Amounts, History, Turn};

use super::Decision;
use super::events::Occasion;
use crate::store::{Cause, Record, redis::Step};

/// A decided change to a user's record. The commit works out the bitmaps.
pub(crate) struct Update {
    pub(crate) record: Record,
    pub(crate) events: Vec<Event>,
    pub(crate) cause: Cause,
    /// The days of the track in focus before the change, if it reaches archived months that the
    /// snapshot does not hold.
    pub(crate) reopened: Option<History>,
    pub(crate) extra_steps: Vec<Step>,
}

impl Update {
    /// Stores what a turn did, with an event for each of its changes.
    pub(crate) fn of_turn(old: &Record, turn: &Turn<'_>, occasion: &Occasion<'_>) -> Self {
        let record = old.followed_by(turn.user().clone());
        let events = turn
            .changes()
            .iter()
            .map(|change| occasion.event(change, record.revision));
        Self {
            events: events.collect(),
            record,
            cause: Cause::Ordinary,
            reopened: None,
            extra_steps: Vec::new(),
        }
    }

    /// Adds what settling did in one track of the same user, which `track` has in focus.
    pub(crate) fn take_settled(&mut self, track: Record, events: Vec<Event>) {
        self.record.take_progress(track);
        for event in &events {
            let for_wallet = Amounts {
                freezes: 0,
                ..event.amounts()
            };
            self.record.user.account.balances.add(&for_wallet);
        }
        self.events.extend(events);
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
