//! The first start on a large installation of format 2.

#[expect(dead_code, reason = "the tests use all of it")]
#[path = "../../tests/server/upgrade/answers.rs"]
mod answers;
#[path = "../../tests/server/upgrade/changelog.rs"]
mod changelog;
#[path = "../../tests/server/upgrade/crowd.rs"]
mod crowd;
#[expect(dead_code, reason = "the tests use all of it")]
#[path = "../../tests/server/upgrade/files.rs"]
mod files;
#[expect(dead_code, reason = "the tests use all of it")]
#[path = "../../tests/server/upgrade/sample.rs"]
mod sample;

use std::time::{Duration, Instant};

use self::{files::Format, sample::Sample};
use crate::databases::Kind;
use crate::harness::Daybit;
use crate::resident::peak_megabytes;

const USERS: usize = 1_000_000;

/// Asking too often would slow the work that is being timed.
const POLL_PAUSE: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_mins(30);

pub(crate) async fn million_users() {
    println!(
        "| {USERS} users | Seconds until ready | The server's peak MB by then \
         | Seconds until Redis is filled | Peak MB by then |"
    );
    println!("|---|--:|--:|--:|--:|");
    for kind in Kind::BOTH {
        measure(kind).await;
    }
}

async fn measure(kind: Kind) {
    let sample = Sample::load_into(Format::Two, kind.start().await).await;
    crowd::join(&sample, USERS).await;
    if let Kind::Postgres = kind {
        // As a database that has been in use would be: with statistics, and no writes to finish.
        sample.database.run("VACUUM ANALYZE").await;
        sample.database.run("CHECKPOINT").await;
    }

    let started = Instant::now();
    let mut daybit = sample.setup_without_webhooks().spawn();
    let is_ready = async |daybit: &Daybit| daybit.is_ready().await;
    let ready = cells_once(&mut daybit, started, is_ready).await;
    daybit.at(sample::CLOCK).await;
    let is_filled = async |daybit: &Daybit| daybit.process.log().contains("Redis has been filled");
    let filled = cells_once(&mut daybit, started, is_filled).await;
    println!("| {} | {ready} | {filled} |", kind.name());

    let wanted = daybit.user(crowd::MODEL).state().await.ok();
    let found = daybit.user(&crowd::id(USERS - 1)).state().await.ok();
    assert_eq!(found["streak"], wanted["streak"]);
}

/// The seconds and the peak memory, at the time when `holds` first does.
async fn cells_once(
    daybit: &mut Daybit,
    started: Instant,
    holds: impl AsyncFn(&Daybit) -> bool,
) -> String {
    while !holds(daybit).await {
        assert!(daybit.process.exit_status().is_none(), "daybit exited");
        assert!(started.elapsed() < PATIENCE, "gave up waiting");
        tokio::time::sleep(POLL_PAUSE).await;
    }
    let peak = peak_megabytes(daybit.process.id()).unwrap_or(f64::NAN);
    format!("{:.1} | {peak:.0}", started.elapsed().as_secs_f64())
}
