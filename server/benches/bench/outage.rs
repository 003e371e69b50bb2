//! Forgiving a day that a million users missed.

use crate::crowd::{self, Newcomers};
use crate::harness::*;

const USERS: usize = 1_000_000;

pub(crate) async fn million_users() {
    let (daybit, _redis) = Daybit::with_redis("").await;
    crowd::check_in(&daybit, 0..USERS).await;
    daybit.noon("2026-08-09").await;

    let forgive = async {
        daybit.days_off("2026-08-08", "2026-08-08").await.is(201);
        crowd::wait_for_work(&daybit, "catch_up").await;
    };
    crowd::print_heading();
    Newcomers::at(&daybit)
        .print_cost("Forgiving an outage", forgive)
        .await;

    // The list of users is filtered by what has been stored.
    let on_boards = daybit.get("/v1/users?min_streak=1&checked_today=false&limit=1");
    on_boards.await.has(json!({ "users": [{ "user": "0" }] }));
}
