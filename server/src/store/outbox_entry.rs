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
        event: Box<Event>,
    },
}

/// Why a user was updated, with what else SQL must then do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    /// An action, or an archive pass that forgot nothing.
    Ordinary,
    /// The events come from an export, and fire no webhooks. `carried` sums those that it lacked.
    Restore { carried: Amounts },
    /// The archived months before this one are to be dropped.
    Forgetting { before: Month },
}

impl OutboxEntry {
    pub(super) fn events(&self) -> &[Event] {
        match &self.effect {
            Effect::Updated { events, .. } => events,
            Effect::Erased { event } => std::slice::from_ref(event),
        }
    }
}
