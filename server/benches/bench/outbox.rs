use std::time::{Duration, Instant};

use crate::harness::{Api, Reply, until};

/// The entries in the outbox now, and the seconds until it is empty.
pub(crate) async fn catch_up(daybit: &Api) -> (f64, f64) {
    let waiting = async || {
        let Reply { text, .. } = daybit.get("/metrics").await;
        text.lines()
            .find_map(|line| {
                line.strip_prefix("daybit_outbox_entries ")?
                    .parse::<f64>()
                    .ok()
            })
            .unwrap()
    };
    let (started, entries) = (Instant::now(), waiting().await);
    until("the ledger has caught up", async || {
        tokio::time::sleep(Duration::from_millis(30)).await;
        waiting().await == 0.0
    })
    .await;
    (entries, started.elapsed().as_secs_f64())
}
