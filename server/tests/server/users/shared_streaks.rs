//! The streak that friends have together.

use crate::harness::*;

const SHARED: &str = "POST /v1/streaks/shared";

#[tokio::test]
async fn a_thousand_days_are_found_in_the_archive() {
    let daybit = Daybit::start("").await;
    daybit.user("a").import("2023-01-01..2026-08-07").await.ok();
    daybit.user("b").import("2023-11-11..2026-08-06").await.ok();
    daybit.cli(&["archive"]).await;

    daybit
        .send(SHARED, json!({ "users": ["a", "b"] }))
        .await
        .has(json!({ "current": 1000, "waiting_for": ["b"] }));
    daybit.user("b").check_in().await.is(201);
    daybit
        .send(
            SHARED,
            json!({ "users": ["a", "b"], "since": "2026-08-01" }),
        )
        .await
        .has(json!({ "current": 7, "waiting_for": [] }));
}

#[tokio::test]
async fn it_takes_two_users_or_more_of_a_daily_track() {
    let daybit = Daybit::start("tracks.gym.days_per_week = 2").await;
    for request in [
        json!({ "users": ["a"] }),
        json!({ "users": ["a", "b"], "track": "gym" }),
    ] {
        daybit
            .send(SHARED, request)
            .await
            .refused(400, "invalid_request");
    }
}
