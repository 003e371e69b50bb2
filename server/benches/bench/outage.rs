//! Forgiving a day that a million users missed.

use std::time::Instant;

use crate::crowd;
use crate::harness::*;

const USERS: usize = 1_000_000;

pub(crate) async fn million_users() {
    let (daybit, _redis) = Daybit::with_redis("").await;
    crowd::check_in(&daybit, 0..USERS).await;
    daybit.noon("2026-08-09").await;
    let before = crowd::undisturbed(&daybit).await;

    let asked = Instant::now();
    daybit.days_off("2026-08-08", "2026-08-08").await.is(201);
    let answered_in = asked.elapsed();
    let during = crowd::beside_work(&daybit, "catch_up").await;

    // The list of users is filtered by what the boards hold.
    let on_boards = daybit.get("/v1/users?min_streak=1&checked_today=false&limit=1");
    on_boards.await.has(json!({ "users": [{ "user": "0" }] }));
    println!("The call took {} ms.\n", answered_in.as_millis());
    crowd::print_cost(&before, &during);
}
