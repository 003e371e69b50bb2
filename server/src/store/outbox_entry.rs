use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Amounts, Month, Revision};

use super::{Incarnation, Standing};

/// What one commit tells SQL. The commit writes it, and the drain reads it.
#[derive(Debug, PartialEq)]
pub(crate) struct OutboxEntry {
    pub(crate) user: UserId,
    pub(crate) incarnation: Incarnation,
    pub(crate) revision: Revision,
    pub(crate) effect: Effect,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    Updated {
        standing: Standing,
        events: Vec<Event>,
        cause: Cause,
    },
    Erased {
        event: Event,
    },
}

/// Why a user was updated, with what else SQL must then do.
#[derive(Debug, Default, PartialEq)]
pub(crate) enum Cause {
    /// An action, or an archive pass that forgot nothing.
    #[default]
    Ordinary,
    /// The events come from an export, and fire no webhooks.
    Restore {
        /// The sum of those that the export no longer had.
        carried: Amounts,
        /// Names the events, if they were sent ahead and wait in SQL.
        upload: Option<String>,
    },
    /// The archived months before this one are to be dropped.
    Forgetting { before: Month },
}

impl OutboxEntry {
    pub(super) fn upload(&self) -> Option<&str> {
        match &self.effect {
            Effect::Updated {
                cause: Cause::Restore { upload, .. },
                ..
            } => upload.as_deref(),
            _ => None,
        }
    }

    pub(super) fn events(&self) -> &[Event] {
        match &self.effect {
            Effect::Updated { events, .. } => events,
            Effect::Erased { event } => std::slice::from_ref(event),
        }
    }
}
