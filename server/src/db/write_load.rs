//! Tells whether this server's requests could use all of the writer's time.
//!
//! The writer's busy time does not show that, because it commits as soon as one request is waiting.
//! The size of its batches does: they grow only while requests come faster than transactions end.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

const SATURATED_BATCH_SIZE: usize = 8;
/// This is longer than a checkpoint of SQLite's log, during which no batch begins.
const SATURATED_FOR: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(crate) struct WriteLoad(Mutex<RecentBatches>);

#[derive(Default)]
struct RecentBatches {
    /// A moving average of their sizes.
    size: usize,
    last_began: Option<Instant>,
}

impl WriteLoad {
    pub(crate) fn note_batch(&self, requests: usize) {
        let mut recent = self.recent();
        recent.size = (3 * recent.size + requests) / 4;
        recent.last_began = Some(Instant::now());
    }

    pub(crate) fn is_saturated(&self) -> bool {
        let recent = self.recent();
        let goes_on = recent
            .last_began
            .is_some_and(|last| last.elapsed() < SATURATED_FOR);
        goes_on && recent.size >= SATURATED_BATCH_SIZE
    }

    fn recent(&self) -> MutexGuard<'_, RecentBatches> {
        self.0.lock().expect("nothing panics under it")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_one_large_batch_after_a_pause_is_soon_forgotten() {
        let load = WriteLoad::default();
        load.note_batch(64);
        assert!(load.recent().size >= SATURATED_BATCH_SIZE);
        for _ in 0..5 {
            load.note_batch(1);
        }
        assert!(!load.is_saturated());
    }
}
