use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Amounts, Month, Revision, Table, TrackId};

use super::redis::{EntryId, Shard};
use super::{BitNumber, Epoch, Incarnation, Standing, Version};

/// What one commit tells SQL. The commit writes it, and the drain reads it.
#[derive(Debug, PartialEq)]
pub(crate) struct OutboxEntry {
    pub(crate) user: UserId,
    pub(crate) incarnation: Incarnation,
    pub(crate) revision: Revision,
    /// An entry of format 1 has none.
    pub(crate) lineage: Option<Lineage>,
    pub(crate) effect: Effect,
}

/// Which record a commit wrote, and which it replaced. It shows SQL a forked history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lineage {
    pub(crate) version: Version,
    /// `None` for an incarnation's first commit.
    pub(crate) parent: Option<Parent>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Parent {
    pub(crate) version: Version,
    pub(crate) revision: Revision,
}

/// An entry, with what Redis added when it took it.
pub(crate) struct Committed {
    pub(crate) entry: OutboxEntry,
    pub(super) shard: Shard,
    pub(super) id: EntryId,
    /// An entry of format 1 has none.
    pub(super) stamp: Option<Stamp>,
}

/// What only the commit script knows.
#[derive(Debug, PartialEq)]
pub(crate) struct Stamp {
    pub(super) epoch: Epoch,
    pub(super) bit: BitNumber,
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
    /// In each of these tracks, the archived months before that one are to be dropped.
    Forgetting { before: Table<TrackId, Month> },
    /// The user is taken as Redis has them, although the ledger does not lead there.
    Adopted {
        /// What the ledger lacks of their balances.
        carried: Amounts,
        /// The ledger has no event from before this revision.
        gap_until: Revision,
    },
    /// The events come from an export, and fill the gap of a user who was adopted.
    PastRestored { upload: Option<String> },
}

impl OutboxEntry {
    pub(super) fn upload(&self) -> Option<&str> {
        match &self.effect {
            Effect::Updated {
                cause: Cause::Restore { upload, .. } | Cause::PastRestored { upload },
                ..
            } => upload.as_deref(),
            _ => None,
        }
    }

    pub(super) fn is_restore(&self) -> bool {
        matches!(
            self.effect,
            Effect::Updated {
                cause: Cause::Restore { .. } | Cause::PastRestored { .. },
                ..
            }
        )
    }

    pub(crate) fn events(&self) -> &[Event] {
        match &self.effect {
            Effect::Updated { events, .. } => events,
            Effect::Erased { event } => std::slice::from_ref(event),
        }
    }
}
