//! What the ledger costs: SQL for each event, and memory while a long one is exported.

use std::{cell::Cell, time::Instant};

use futures_util::future::join_all;

use crate::databases::Kind;
use crate::harness::*;
use crate::resident::{megabytes, peak_megabytes};
use crate::{crowd, load, requests};

const USERS: usize = 10_000;
const DAYS: &str = "2026-07-09..2026-08-07";

const EXPORTS: usize = 12;
const EXPORTED: LongLedger = LongLedger {
    user: "long",
    length: 100_000,
};

pub(crate) async fn size_and_exports() {
    println!("| Database | Check-ins | Bytes for each, indexes included |");
    println!("|---|--:|--:|");
    for kind in Kind::BOTH {
        measure_size(kind).await;
    }

    println!(
        "\n| {EXPORTS} exports at once, of {} events | Seconds | The server's MB before \
         | Its peak MB | Others' check-ins meanwhile | Slowest ms |",
        EXPORTED.length
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for kind in Kind::BOTH {
        measure_exports(kind).await;
    }
}

async fn measure_size(kind: Kind) {
    let (daybit, _redis) = kind.serve().await;
    for day in days(DAYS) {
        daybit.noon(&day).await;
        crowd::check_in(&daybit, 0..USERS).await;
    }

    let events = daybit.database().count("events").await;
    let bytes = daybit.database().bytes_per_event().await;
    println!("| {} | {events} | {bytes:.1} |", kind.name());
}

async fn measure_exports(kind: Kind) {
    let (mut daybit, _redis) = kind.serve().await;
    let line = EXPORTED.line().to_string();
    let file = daybit.file("long.jsonl", &line);
    daybit.cli(&["import", file]).await;

    // A new process, whose peak owes nothing to the restore.
    daybit.restart(NOW).await;
    let before = megabytes(daybit.process.id()).unwrap_or(f64::NAN);

    let is_over = Cell::new(false);
    let export = async {
        let started = Instant::now();
        for length in join_all((0..EXPORTS).map(|_| export_length(&daybit))).await {
            assert_eq!(length, line.len());
        }
        is_over.set(true);
        started.elapsed().as_secs_f64()
    };
    let check_in = |user| (!is_over.get()).then(|| requests::check_in(user));
    let (seconds, others) = tokio::join!(export, load::drive(daybit.port, 1, 201, check_in));

    let peak = peak_megabytes(daybit.process.id()).unwrap_or(f64::NAN);
    println!(
        "| {} | {seconds:.1} | {before:.0} | {peak:.0} | {} | {:.0} |",
        kind.name(),
        others.latencies.len(),
        others.slowest_ms()
    );
}

/// Reads an export to its end, and keeps none of it.
async fn export_length(daybit: &Api) -> usize {
    let route = format!("GET /v1/users/{}/export", EXPORTED.user);
    let request = daybit.request(&route).bearer_auth(KEY);
    let mut response = request.send().await.unwrap();
    assert_eq!(response.status(), 200);

    let mut length = 0;
    while let Some(chunk) = response.chunk().await.unwrap() {
        length += chunk.len();
    }
    length
}
