//! What a delivery costs, against the length of its user's backlog.

use std::time::Instant;

use crate::harness::*;

const TIMED_DELIVERIES: usize = 1000;

pub(crate) async fn backlogs() {
    println!("| One user's backlog | ms for each delivery |\n|--:|--:|");
    for backlog in [1_001, 100_000] {
        let receiver = Receiver::new();
        let (daybit, _redis) = Daybit::with_redis(&receiver.config()).await;
        let user = daybit.user("42");
        for _ in 0..backlog {
            user.adjust(json!({ "points": 1 })).await.is(200);
        }

        receiver.listen().await;
        receiver.events(1).await;
        let started = Instant::now();
        receiver.events(1 + TIMED_DELIVERIES).await;
        let millis = started.elapsed().as_secs_f64() * 1000.0 / TIMED_DELIVERIES as f64;
        println!("| {backlog} | {millis:.1} |");
    }
}
