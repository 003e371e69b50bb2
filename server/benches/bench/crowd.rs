//! Many users, for the parts that measure background work.

use std::cell::Cell;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::harness::Daybit;
use crate::load::{self, Run};
use crate::{outbox::catch_up, requests};

const USERS_PER_BATCH: usize = 1000;

/// The ledger catches up after each round, so the outbox stays small.
const USERS_PER_ROUND: usize = 100_000;
const NEWCOMERS_FOR_BASELINE: usize = 100_000;

/// Checks in the users with these numbers, which are whole thousands.
pub(crate) async fn check_in(daybit: &Daybit, users: Range<usize>) {
    for first in users.clone().step_by(USERS_PER_ROUND) {
        let end = users.end.min(first + USERS_PER_ROUND);
        let batch = |number: usize| {
            let start = first + number * USERS_PER_BATCH;
            (start < end).then(|| requests::batch(start..start + USERS_PER_BATCH, ""))
        };
        load::drive(daybit.port, load::BATCH_CONNECTIONS, 200, batch).await;
        catch_up(daybit).await;
    }
}

/// Each id sorts before all earlier ones. Otherwise a walk over the users would chase the load,
/// which adds them faster than any real site does.
fn newcomer(number: usize) -> String {
    const FIRST_ID: usize = 99_999_999;
    requests::check_in(format!("-new-{}", FIRST_ID - number))
}

/// Check-ins at full speed, with nothing else going on.
pub(crate) async fn undisturbed(daybit: &Daybit) -> Run {
    let run = load::each(daybit.port, NEWCOMERS_FOR_BASELINE, 201, newcomer).await;
    catch_up(daybit).await;
    run
}

/// Waits for as long as the field of `/v1/operations` tells of work.
pub(crate) async fn wait_for_work(daybit: &Daybit, field: &str) {
    const LONGEST: Duration = Duration::from_mins(20);
    let started = Instant::now();
    loop {
        tokio::time::sleep(Duration::from_secs(2)).await;
        assert!(started.elapsed() < LONGEST, "the work does not end");
        if daybit.get("/v1/operations").await.ok()[field].is_null() {
            return;
        }
    }
}

/// Check-ins at full speed, until that work is done.
pub(crate) async fn beside_work(daybit: &Daybit, field: &str) -> Run {
    let is_done = Cell::new(false);
    let next = |number| (!is_done.get()).then(|| newcomer(NEWCOMERS_FOR_BASELINE + number));
    let watching = async {
        wait_for_work(daybit, field).await;
        is_done.set(true);
    };
    let checking_in = load::drive(daybit.port, load::CONNECTIONS, 201, next);
    let (run, ()) = tokio::join!(checking_in, watching);
    run
}

/// How long the work took, and what it cost the check-ins.
pub(crate) fn print_cost(before: &Run, during: &Run) {
    println!("| Seconds | Check-ins a second before | Meanwhile | Share |");
    println!("|--:|--:|--:|--:|");
    println!(
        "| {:.0} | {:.0} | {:.0} | {:.2} |",
        during.seconds,
        before.rate(),
        during.rate(),
        during.rate() / before.rate()
    );
}
