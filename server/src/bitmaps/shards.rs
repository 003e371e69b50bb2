//! What this server knows about each shard, from which it decides whether the shard may be read.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use super::redis::{RebuildId, Shard, ShardCursor};
use crate::db::Position;

pub(super) struct Shards {
    states: [Mutex<ShardState>; Shard::COUNT],
    /// Set when Redis was not as expected. The replicator then polls even if SQL has nothing new.
    is_poll_requested: AtomicBool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct ShardState {
    /// `None` until the replicator has found a cursor that SQL knows, and again after any failure.
    pub(super) progress: Option<ShardProgress>,
    /// The last batch that this server could not write through.
    pub(super) failed_write: Option<Position>,
    pub(super) repair: Option<Repair>,
    pub(super) is_rebuilding: bool,
}

/// How far a shard has been replicated. While its cursor has `rebuild_id` and is at
/// `cursor_position` or later, the shard has every batch through `through`. The two positions
/// differ because a cursor is not moved for batches that do not touch its shard.
#[derive(Clone, Copy)]
pub(super) struct ShardProgress {
    pub(super) rebuild_id: RebuildId,
    pub(super) cursor_position: Position,
    pub(super) through: Position,
    /// Whether `through` covers all that SQL had a second ago.
    pub(super) is_recent: bool,
}

/// Work that a shard needs from the rebuilder.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repair {
    /// The whole shard must be rebuilt. `replaced` is the id in its present cursor, if it has one.
    Everything {
        replaced: Option<RebuildId>,
    },
    DayBitmaps,
}

impl ShardProgress {
    pub(super) fn holds_for(&self, cursor: &ShardCursor) -> bool {
        cursor.rebuild_id == self.rebuild_id && cursor.batch.position >= self.cursor_position
    }
}

impl ShardState {
    fn current(&self) -> Option<ShardProgress> {
        let is_current =
            |progress: &ShardProgress| progress.is_recent && self.failed_write.is_none();
        self.progress.filter(is_current)
    }
}

impl Shards {
    pub(super) fn new() -> Self {
        Self {
            states: std::array::from_fn(|_| Mutex::default()),
            is_poll_requested: AtomicBool::new(false),
        }
    }

    pub(super) fn state(&self, shard: Shard) -> MutexGuard<'_, ShardState> {
        let state = self.states[shard.index()].lock();
        state.expect("nothing panics under it")
    }

    pub(super) fn is_replicated(&self, shard: Shard) -> bool {
        self.state(shard).progress.is_some()
    }

    pub(super) fn is_current(&self, shard: Shard) -> bool {
        self.state(shard).current().is_some()
    }

    /// Whether data that was read together with this cursor can be trusted.
    pub(super) fn accepts(&self, shard: Shard, cursor: Option<&ShardCursor>) -> bool {
        let both = self.state(shard).current().zip(cursor);
        both.is_some_and(|(progress, cursor)| progress.holds_for(cursor))
    }

    pub(super) fn count_behind(&self) -> usize {
        Shard::all()
            .filter(|shard| !self.is_current(*shard))
            .count()
    }

    pub(super) fn is_any_rebuilding(&self) -> bool {
        Shard::all().any(|shard| self.state(shard).is_rebuilding)
    }

    pub(super) fn mark_stale(&self, shard: Shard) {
        self.state(shard).progress = None;
    }

    pub(super) fn note_failed_write(&self, shard: Shard, batch: Position) {
        let mut state = self.state(shard);
        state.failed_write = state.failed_write.max(Some(batch));
    }

    pub(super) fn request_poll(&self) {
        self.is_poll_requested.store(true, Ordering::Relaxed);
    }

    pub(super) fn take_poll_request(&self) -> bool {
        self.is_poll_requested.swap(false, Ordering::Relaxed)
    }
}
