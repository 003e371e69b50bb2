//! A change of the default zone or day start acts as each user's own change would.

use serde_json::Value;

use crate::harness::*;

const NOTICES: &str = "notices = { remind_at = '20:00', streak_lost = true }";

async fn restart_with(daybit: &mut Daybit, config: &str, now: &str) {
    daybit.file("config.toml", config);
    daybit.restart(now).await;
}

/// `default` follows the default clock, and `own` has set the same one for themselves. Both have a
/// streak up to 6 August, and a freeze.
async fn two_users(zone: &str) -> Daybit {
    let daybit = Daybit::start(&format!("zone = '{zone}'")).await;
    daybit.noon("2026-08-01").await;
    let own = json!({ "zone": zone });
    daybit.user("own").settings(own).await.ok();
    for user in ["default", "own"].map(|id| daybit.user(id)) {
        user.adjust(json!({ "freezes": 1 })).await.ok();
        user.import("2026-08-01").await.ok();
    }
    for day in days("2026-08-02..2026-08-06") {
        daybit.user("default").daily(&day).await;
        daybit.user("own").daily(&day).await;
    }
    daybit
}

async fn assert_both_have(daybit: &Api, wanted: Value) {
    for user in ["default", "own"] {
        daybit.user(user).state().await.has(wanted.clone());
    }
}

#[tokio::test]
async fn a_day_that_is_jumped_over_is_frozen_for_nothing() {
    let mut daybit = two_users("America/Lima").await;
    let now = "2026-08-07T18:00:00Z";

    restart_with(&mut daybit, "zone = 'Asia/Tokyo'", now).await;
    daybit
        .user("own")
        .settings(json!({ "zone": "Asia/Tokyo" }))
        .await
        .ok();

    let kept = json!({
        "today": "2026-08-08", "streak": { "current": 6 }, "freezes": 1, "month": { "frozen": [7] },
    });
    assert_both_have(&daybit, kept).await;
    daybit.noon("2026-08-09").await;
    let later = json!({ "streak": { "current": 6 }, "freezes": 0, "month": { "frozen": [7, 8] } });
    assert_both_have(&daybit, later).await;
    let alive = json!({ "entries": [{ "value": 6 }, { "value": 6 }] });
    until("the boards agree", async || {
        holds(&daybit.get("/v1/leaderboard").await.json, &alive)
    })
    .await;
    daybit.user("default").check_in().await.is(201);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn today_does_not_go_back_except_for_those_who_join_afterwards() {
    let mut daybit = two_users("Europe/Rome").await;
    let now = "2026-08-06T23:00:00Z";

    restart_with(
        &mut daybit,
        "zone = 'America/Lima'\nday_start = '04:00'",
        now,
    )
    .await;
    let moved = json!({ "zone": "America/Lima", "day_start": "04:00" });
    daybit.user("own").settings(moved).await.ok();

    let held = json!({ "today": "2026-08-07", "today_ends_at": "2026-08-08T09:00:00Z" });
    assert_both_have(&daybit, held).await;
    let newcomer = daybit.user("new");
    newcomer
        .check_in()
        .await
        .has(json!({ "day": "2026-08-06" }));
    newcomer.check_in().await.is(200);
}

#[tokio::test]
async fn locking_everyone_to_the_default_zone_is_such_a_change_too() {
    let mut daybit = Daybit::start("zone = 'Asia/Tokyo'").await;
    let user = daybit.user("42");
    user.settings(json!({ "zone": "America/Lima" })).await.ok();
    user.check_in().await.is(201);

    let locked = "zone = 'Asia/Tokyo'\nuser_zones = false";
    restart_with(&mut daybit, locked, "2026-08-08T18:00:00Z").await;

    user.state()
        .await
        .has(json!({ "today": "2026-08-09", "streak": { "current": 1 } }));
}

#[tokio::test]
async fn a_reminder_that_the_change_moves_into_the_past_is_still_sent() {
    for later in ["2026-08-07T19:00:00Z", "2026-08-07T20:00:00Z"] {
        let mut daybit = Daybit::start(NOTICES).await;
        daybit.user("42").daily("2026-08-06").await;

        let config = format!("zone = 'Europe/Rome'\n{NOTICES}");
        restart_with(&mut daybit, &config, "2026-08-07T19:00:00Z").await;
        daybit.at(later).await;

        let sent = json!({ "events": [{ "user": "42", "day": "2026-08-07" }] });
        until("the reminder is sent", async || {
            holds(
                &daybit.get("/v1/events?type=reminder.due").await.json,
                &sent,
            )
        })
        .await;
    }
}

#[tokio::test]
async fn a_start_without_a_file_keeps_the_zone() {
    let (first, redis) = Daybit::with_redis("zone = 'Asia/Tokyo'").await;

    let daybit = first
        .sibling("", &redis.url())
        .without("CONFIG")
        .start()
        .await;

    daybit
        .user("42")
        .state()
        .await
        .has(json!({ "zone": "Asia/Tokyo" }));
}
