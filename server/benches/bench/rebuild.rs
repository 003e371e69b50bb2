//! `daybit serve --rebuild-redis` on a million users.

use std::time::{Duration, Instant};

use crate::harness::*;
use crate::{crowd, resident::peak_megabytes};

/// The smaller size shows whether memory grows with the users.
pub(crate) async fn million_users() {
    println!("| Users | Seconds until it serves | Users a second | The server's peak MB |");
    println!("|--:|--:|--:|--:|");
    let (mut source, _redis) = Daybit::with_redis("").await;
    let mut users = 0;
    for size in [100_000, 1_000_000] {
        crowd::check_in(&source, users..size).await;
        users = size;
        source.process.kill();
        measure(&source, users).await;
        source.restart(NOW).await;
    }
}

async fn measure(source: &Daybit, users: usize) {
    let empty = RedisServer::start(&[]).await;
    let setup = source.sibling("", &empty.url()).with("REBUILD_REDIS", "1");

    let started = Instant::now();
    let mut daybit = setup.spawn();
    // The harness would give up before the five minutes that a rebuild may take.
    while !daybit.is_ready().await {
        assert!(daybit.process.exit_status().is_none(), "daybit exited");
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    let seconds = started.elapsed().as_secs_f64();
    let peak = peak_megabytes(daybit.process.id()).unwrap_or(f64::NAN);

    daybit.at(NOW).await;
    daybit
        .get("/v1/stats/active?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "any": users }));
    let rate = users as f64 / seconds;
    println!("| {users} | {seconds:.1} | {rate:.0} | {peak:.0} |");
}
