//! What writes leave for the background: the day bitmaps and the boards.

use std::time::{Duration, Instant};

use crate::harness::Api;

/// Waits until they have every write, and returns how many seconds that took.
pub(crate) async fn catch_up(daybit: &Api) -> f64 {
    const LONGEST: Duration = Duration::from_mins(20);
    let started = Instant::now();
    while !daybit.has_caught_up().await {
        assert!(started.elapsed() < LONGEST, "it does not catch up");
        // Asking too often would slow the work that is being timed.
        tokio::time::sleep(Duration::from_millis(50) + started.elapsed() / 20).await;
    }
    started.elapsed().as_secs_f64()
}
