//! Lets all of a server's connections leave a former primary together.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

/// A period during which one node is taken to be the primary. A connection is used only in the
/// generation in which it was opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Generation(u64);

/// Clones share one count.
#[derive(Clone, Default)]
pub(super) struct Generations(Arc<AtomicU64>);

impl Generations {
    pub(super) fn current(&self) -> Generation {
        Generation(self.0.load(SeqCst))
    }

    pub(super) fn begin_next(&self) {
        self.0.fetch_add(1, SeqCst);
    }

    /// Ends the generation unless it has ended already, so that a late error does not close newer
    /// connections.
    pub(super) fn end(&self, generation: Generation) {
        self.0.fetch_max(generation.0 + 1, SeqCst);
    }
}
