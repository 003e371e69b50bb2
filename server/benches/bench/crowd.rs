//! Many users, for the parts that measure background work.

use std::cell::Cell;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::harness::Daybit;
use crate::load::{self, Run};
use crate::{backlog::catch_up, requests};

const USERS_PER_BATCH: usize = 1000;
const USUAL_RUN: Duration = Duration::from_secs(5);

/// Checks in the users with these numbers, which are whole thousands.
pub(crate) async fn check_in(daybit: &Daybit, users: Range<usize>) {
    let batch = |number: usize| {
        let start = users.start + number * USERS_PER_BATCH;
        (start < users.end).then(|| requests::batch(start..start + USERS_PER_BATCH, ""))
    };
    load::drive(daybit.port, load::BATCH_CONNECTIONS, 200, batch).await;
    catch_up(daybit).await;
}

/// Waits for as long as the field of `/v1/operations` tells of work.
pub(crate) async fn wait_for_work(daybit: &Daybit, field: &str) {
    const LONGEST: Duration = Duration::from_mins(30);
    let started = Instant::now();
    loop {
        tokio::time::sleep(Duration::from_secs(2)).await;
        assert!(started.elapsed() < LONGEST, "the work does not end");
        if daybit.get("/v1/operations").await.ok()[field].is_null() {
            return;
        }
    }
}

/// New users, who check in at full speed.
pub(crate) struct Newcomers<'a> {
    daybit: &'a Daybit,
    /// Each id sorts before all earlier ones. Otherwise a walk over the users would chase the load,
    /// which adds them faster than any real site does.
    last_id: Cell<u32>,
}

impl<'a> Newcomers<'a> {
    pub(crate) fn at(daybit: &'a Daybit) -> Self {
        let last_id = Cell::new(99_999_999);
        Self { daybit, last_id }
    }

    /// One row under [`print_heading`]: their check-ins as usual, and then during the work.
    pub(crate) async fn print_cost(&self, name: &str, work: impl Future<Output = ()>) {
        let usual = self
            .check_in_during(async { tokio::time::sleep(USUAL_RUN).await })
            .await;
        catch_up(self.daybit).await;
        let during = self.check_in_during(work).await;
        println!(
            "| {name} | {:.1} | {:.0} | {:.0} | {:.1} | {:.1} | {:.1} |",
            during.seconds,
            usual.rate(),
            during.rate(),
            usual.p99_ms(),
            during.p99_ms(),
            during.p99_ms() / usual.p99_ms(),
        );
    }

    async fn check_in_during(&self, work: impl Future<Output = ()>) -> Run {
        let is_done = Cell::new(false);
        let next = |_| (!is_done.get()).then(|| self.next_check_in());
        let working = async {
            work.await;
            is_done.set(true);
        };
        let checking_in = load::drive(self.daybit.port, load::CONNECTIONS, 201, next);
        let (run, ()) = tokio::join!(checking_in, working);
        run
    }

    fn next_check_in(&self) -> String {
        self.last_id.update(|id| id - 1);
        requests::check_in(format!("-new-{}", self.last_id.get()))
    }
}

pub(crate) fn print_heading() {
    println!(
        "| Work | Seconds | Check-ins a second, as usual | Meanwhile \
         | p99 ms, as usual | Meanwhile | Times the usual |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
}
