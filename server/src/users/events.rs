//! From a turn's changes to the ledger's events.

use chrono::{DateTime, Utc};
use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Change, Revision, Turn};

use super::UserView;
use crate::error::{Result, require};
use crate::store::EventId;

/// What a request says about itself, for its event.
#[derive(Clone, Copy, Default)]
pub(crate) struct Note<'a> {
    pub(super) source: Option<&'a str>,
    pub(super) reason: Option<&'a str>,
    pub(super) key: Option<&'a str>,
}

impl<'a> Note<'a> {
    /// An operator has to say why.
    pub(super) fn with_required_reason(reason: &'a str) -> Result<Self> {
        require!(!reason.trim().is_empty(), "`reason` must not be empty");
        Ok(Self {
            reason: Some(reason),
            ..Self::default()
        })
    }
}

/// The events of one commit, short of the changes that they tell of.
#[derive(Clone, Copy)]
pub(crate) struct Occasion<'a> {
    pub(crate) user: &'a UserId,
    pub(crate) at: DateTime<Utc>,
    pub(crate) note: Note<'a>,
    /// The user as of today, once the commit is made.
    pub(crate) after: &'a Turn<'a>,
}

impl Occasion<'_> {
    pub(super) fn event(&self, change: &Change, revision: Revision) -> Event {
        // A freeze is spent by time passing, not by the request that happens to store it.
        let note = match change {
            Change::Frozen { .. } => Note::default(),
            _ => self.note,
        };
        let id = EventId::new(revision).to_string();
        Event {
            source: note.source.map(String::from),
            reason: note.reason.map(String::from),
            key: note.key.map(String::from),
            ..Event::new(id, self.user, change, self.after, self.at)
        }
    }
}

impl UserView<'_> {
    /// The freezes that time has spent and the user's next write will store, oldest first.
    pub(crate) fn unstored_freezes(&self) -> Vec<Event> {
        let occasion = Occasion {
            user: &self.user,
            at: self.moment.now,
            note: Note::default(),
            after: &self.turn,
        };
        let changes = self.turn.changes().iter();
        changes
            .map(|change| occasion.event(change, Revision::default()))
            .collect()
    }
}
