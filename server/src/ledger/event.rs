//! What can happen to a user. The flat [`wire::Event`] is made from this, for JSON and for its row.

use chrono::{DateTime, Utc};
use daybit_shared::wire::{self, UserId};
use daybit_shared::{
    Change, Day, EventType, Reminder, Revision, RulesEngine, StreakBreak, Timestamp, TrackId,
};

use super::event_id::EventId;
use crate::support::actor::Actor;
use crate::support::error::{Result, require};

pub(crate) enum Event<'a> {
    /// The rules have changed a user.
    Changed {
        change: &'a Change,
        /// The user as of today, once the whole write is made.
        after: &'a RulesEngine<'a>,
        note: &'a Note,
    },
    Erased {
        by: Actor,
    },
    ReminderDue {
        track: TrackId,
        day: Day,
        reminder: Reminder,
        expires_at: Timestamp,
    },
    StreakLost {
        track: TrackId,
        lost: StreakBreak,
    },
}

/// What a request says about itself.
#[derive(Clone, Default)]
pub(crate) struct Note {
    pub(crate) actor: Actor,
    pub(crate) source: Option<String>,
    pub(crate) reason: Option<String>,
    pub(crate) key: Option<String>,
    pub(crate) happened_at: Option<Timestamp>,
}

impl Note {
    pub(crate) fn by(actor: Actor) -> Self {
        Self {
            actor,
            ..Self::default()
        }
    }

    /// An operator has to say why.
    pub(crate) fn with_required_reason(self, reason: &str) -> Result<Self> {
        require!(!reason.trim().is_empty(), "`reason` must not be empty");
        Ok(Self {
            reason: Some(reason.into()),
            ..self
        })
    }

    fn added_to(&self, event: wire::Event) -> wire::Event {
        // The check-in that an activity leads to is not what the key stands for.
        let is_keyed = EventType::KEYED.contains(&event.kind);
        wire::Event {
            source: self.source.clone(),
            reason: self.reason.clone(),
            happened_at: self.happened_at.map(Timestamp::to_date_time),
            key: self.key.clone().filter(|_| is_keyed),
            api_key: self.actor.key_name(),
            ..event
        }
    }
}

impl Event<'_> {
    /// It gets a new id, from the revision of the write that makes it.
    pub(crate) fn into_wire(
        self,
        user: &UserId,
        at: DateTime<Utc>,
        revision: Revision,
    ) -> wire::Event {
        let id = EventId::new(revision).to_string();
        match self {
            Self::Changed {
                change,
                after,
                note,
            } => {
                let event = wire::Event::new(id, user, change, after, at);
                if change.is_from_settling() {
                    event
                } else {
                    note.added_to(event)
                }
            }
            Self::Erased { by } => wire::Event {
                api_key: by.key_name(),
                ..wire::Event::erasure(id, user, at)
            },
            Self::ReminderDue {
                track,
                day,
                reminder,
                expires_at,
            } => wire::Event {
                track: Some(track),
                day: Some(day),
                streak_length: Some(reminder.streak_length),
                at_risk: Some(reminder.at_risk),
                expires_at: Some(expires_at.to_date_time()),
                ..wire::Event::bare(id, EventType::ReminderDue, user.clone(), at)
            },
            Self::StreakLost { track, lost } => wire::Event {
                track: Some(track),
                day: Some(lost.missed),
                streak_length: Some(lost.length),
                ..wire::Event::bare(id, EventType::StreakLost, user.clone(), at)
            },
        }
    }
}
