//! The first start on a large installation of format 1, with check-ins going on.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::databases::Kind;
use crate::format_1::{conversion, crowd::Crowd, sample::Sample};
use crate::{load, requests::check_in, resident::peak_megabytes};

const CROWD: Crowd = Crowd {
    users: 100_000,
    days: 10,
};

/// Enough to keep the server busy, and few enough to leave the upgrade its share of the cores.
const CONNECTIONS: usize = 4;

/// Asking too often would slow the work that is being timed.
const POLL_PAUSE: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_mins(15);

pub(crate) async fn million_events() {
    println!(
        "| {} events of {} users | Seconds until ready | Until converted \
         | Check-ins meanwhile | A second | Slowest ms | The server's peak MB |",
        CROWD.event_count(),
        CROWD.users
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for kind in Kind::BOTH {
        measure(kind).await;
    }
}

async fn measure(kind: Kind) {
    let sample = Sample::load_into(kind.start().await).await;
    CROWD.join(&sample).await;
    if let Kind::Postgres = kind {
        // As a database that has been in use would be: with statistics, and no writes to finish.
        sample.database.run("VACUUM ANALYZE").await;
        sample.database.run("CHECKPOINT").await;
    }

    let started = Instant::now();
    let daybit = sample.setup_without_webhooks().start().await;
    let ready = started.elapsed().as_secs_f64();

    let is_over = Cell::new(false);
    let watch = async {
        while let Some(left) = conversion::work_left(&daybit).await {
            assert!(started.elapsed() < PATIENCE, "gave up with {left:?}");
            tokio::time::sleep(POLL_PAUSE).await;
        }
        is_over.set(true);
        started.elapsed().as_secs_f64()
    };
    let next = |number| (!is_over.get()).then(|| check_in(visitor(number)));
    let (converted, run) = tokio::join!(watch, load::drive(daybit.port, CONNECTIONS, 201, next));

    let peak = peak_megabytes(daybit.process.id()).unwrap_or(f64::NAN);
    println!(
        "| {} | {ready:.1} | {converted:.1} | {} | {:.0} | {:.0} | {peak:.0} |",
        kind.name(),
        run.latencies.len(),
        run.rate(),
        run.slowest_ms()
    );

    let last = CROWD.users - 1;
    let ledger = daybit.user(&Crowd::id(last)).ledger().await;
    assert_eq!(ledger[..CROWD.days], CROWD.ledger(last));
}

/// Each old user once, all over the key space, and then new ones.
fn visitor(number: usize) -> String {
    if number < CROWD.users {
        Crowd::id(number * 7919 % CROWD.users)
    } else {
        format!("new-{number}")
    }
}
