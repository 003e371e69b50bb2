//! Whether anything has happened. Hosted Redis bills for commands, so an idle server sends few.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::{Redis, Shard};

/// Two that are equal show that this process has committed nothing, found no outbox entry and made
/// no connection in between.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Activity(u64);

#[derive(Default)]
pub(super) struct ActivityCounter(AtomicU64);

/// Hands out the shards in turn, for a cluster, where no one command can look at them all.
#[derive(Default)]
pub(crate) struct Rota(AtomicUsize);

impl ActivityCounter {
    pub(super) fn note(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

impl Rota {
    pub(super) fn next(&self) -> Shard {
        let turn = self.0.fetch_add(1, Ordering::Relaxed);
        let shard = Shard::all().nth(turn % Shard::COUNT);
        shard.expect("it is below their count")
    }
}

impl Redis {
    pub(crate) fn activity(&self) -> Activity {
        Activity(self.activity.0.load(Ordering::Relaxed))
    }
}
