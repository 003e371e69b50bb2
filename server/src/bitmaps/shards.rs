//! What this server knows of each shard, and so whether it may be read.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use super::redis::{RebuildId, Shard, ShardCursor};
use crate::db::Position;

pub(super) struct Shards {
    states: [Mutex<ShardState>; Shard::COUNT],
    /// Something was not as expected, so the follower is to look although SQL has nothing new.
    is_poll_requested: AtomicBool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct ShardState {
    /// `None` until the follower has found a mark that SQL knows, and again after any failure.
    pub(super) progress: Option<ShardProgress>,
    /// The last batch that this server could not write through.
    pub(super) failed_write: Option<Position>,
    pub(super) repair: Option<Repair>,
    pub(super) is_rebuilding: bool,
}

/// A mark of this fill, at `marked` or later, has every batch through `through`. The two differ
/// because a mark is not written for batches that leave its shard alone.
#[derive(Clone, Copy)]
pub(super) struct ShardProgress {
    pub(super) rebuild_id: RebuildId,
    pub(super) cursor_position: Position,
    pub(super) through: Position,
    /// Whether that is all that SQL had a second ago.
    pub(super) is_recent: bool,
}

/// Work for the filler.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repair {
    /// Nothing in the shard counts. It has a mark of this fill, or none.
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

    /// Whether what was read together with this mark may be believed.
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
