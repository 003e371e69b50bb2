//! From a turn's changes to the ledger's events.

use chrono::{DateTime, Utc};
use daybit_shared::Change;
use daybit_shared::wire::{Event, UserId};

use crate::clock::RealTime;
use crate::error::{Result, require};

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

pub(super) fn new_event(
    user: &UserId,
    change: &Change,
    note: Note<'_>,
    at: DateTime<Utc>,
) -> Event {
    // A freeze is spent by time passing, not by the request that happens to store it.
    let note = match change {
        Change::Frozen { .. } => Note::default(),
        _ => note,
    };
    // Real time first, so that the ledger's index of ids grows at its end.
    let millis = RealTime::now().unix_millis();
    let id = format!("evt_{millis:012x}{:016x}", rand::random::<u64>());
    Event {
        source: note.source.map(String::from),
        reason: note.reason.map(String::from),
        key: note.key.map(String::from),
        ..Event::new(id, user, change, at)
    }
}
