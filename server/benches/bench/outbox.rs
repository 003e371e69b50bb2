//! How far the ledger is behind.

use std::time::{Duration, Instant};

use crate::harness::{Api, until};

pub(crate) struct Backlog {
    /// How many entries were in the outbox.
    pub(crate) entries: f64,
    /// How long it took to empty.
    pub(crate) seconds: f64,
}

/// Waits until the outbox is empty.
pub(crate) async fn catch_up(daybit: &Api) -> Backlog {
    let started = Instant::now();
    let entries = outbox_entries(daybit).await;
    until("the ledger has caught up", async || {
        // Asking too often would slow the drain that is being timed.
        tokio::time::sleep(Duration::from_millis(30)).await;
        outbox_entries(daybit).await == 0.0
    })
    .await;

    Backlog {
        entries,
        seconds: started.elapsed().as_secs_f64(),
    }
}

pub(crate) async fn outbox_entries(daybit: &Api) -> f64 {
    let metrics = daybit.get("/metrics").await.text;
    let entries = metrics
        .lines()
        .find_map(|line| line.strip_prefix("daybit_outbox_entries "));
    entries.unwrap().parse().unwrap()
}
