//! Filling a Redis that has been flushed, while the server goes on serving.

use crate::backlog::catch_up;
use crate::databases::Kind;
use crate::harness::*;
use crate::{crowd, resident::peak_megabytes};

/// The smaller size shows whether memory grows with the users.
pub(crate) async fn million_users() {
    println!("| Users | Seconds until Redis is whole | The server's peak MB |");
    println!("|--:|--:|--:|");
    let (mut daybit, redis) = Kind::Sqlite.serve().await;
    let mut users = 0;
    for size in [100_000, 1_000_000] {
        crowd::check_in(&daybit, users..size).await;
        users = size;
        // A new process, whose peak owes nothing to the check-ins.
        daybit.restart(NOW).await;

        redis.run::<()>(&["FLUSHALL"]);
        until("the flush is noticed", async || {
            !daybit.has_caught_up().await
        })
        .await;
        let seconds = catch_up(&daybit).await;
        let peak = peak_megabytes(daybit.process.id()).unwrap_or(f64::NAN);
        daybit
            .get("/v1/stats/active?from=2026-08-07&to=2026-08-07")
            .await
            .has(json!({ "any": users }));
        println!("| {users} | {seconds:.1} | {peak:.0} |");
    }
}
