//! The most check-ins that the ledger can take. All writes to it share one lock, so no number of
//! servers or of Redis nodes can pass this rate for long.

use crate::databases::Kind;
use crate::harness::*;
use crate::outbox::{catch_up, outbox_entries};
use crate::{crowd, load, requests};

const USERS: usize = 200_000;
const BATCH: usize = 1000;

pub(crate) async fn ledger_rates() {
    println!("| Database | Servers | Check-ins a second |");
    println!("|---|--:|--:|");
    for kind in Kind::BOTH {
        let redis = RedisServer::start(&[]).await;
        let daybit = kind.setup(&redis.url()).await.start().await;
        crowd::check_in(&daybit, 0..USERS).await;

        let rate = drain_a_backlog(&daybit, "2026-08-08").await;
        println!("| {} | 1 | {rate:.0} |", kind.name());
        if let Kind::Postgres = kind {
            let _second = daybit.sibling("", &redis.url()).start().await;
            let rate = drain_a_backlog(&daybit, "2026-08-09").await;
            println!("| {} | 2 | {rate:.0} |", kind.name());
        }
    }
}

/// Everyone checks in while the lock is held, in scattered order. Then only the drain runs.
async fn drain_a_backlog(daybit: &Daybit, today: &str) -> f64 {
    daybit.noon(today).await;
    let holder = daybit.database().hold_writes().await;
    let batch = |number: usize| {
        let places = number * BATCH..(number + 1) * BATCH;
        let users = places.map(|place| requests::scattered(place, USERS));
        (number < USERS / BATCH).then(|| requests::batch(users, ""))
    };
    load::drive(daybit.port, load::BATCH_CONNECTIONS, 200, batch).await;
    holder.close().await.unwrap();

    let has_begun = async || outbox_entries(daybit).await < USERS as f64;
    until("the drain has begun", has_begun).await;
    let backlog = catch_up(daybit).await;
    backlog.entries / backlog.seconds
}
