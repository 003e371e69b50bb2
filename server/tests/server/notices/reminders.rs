//! Reminders and lost streaks. 2026-08-07 is a Friday.

use serde_json::Value;

use crate::harness::*;

const REMINDERS: &str = "notices.remind_at = '20:00'\n";
const LOSSES: &str = "notices.streak_lost = true\n";
const FEED: &str = "/v1/events?type=reminder.due,streak.lost";

/// Moves the clock, and gives every notice so far as its type, its day and its streak.
async fn notices_at(daybit: &Api, now: &str) -> Vec<String> {
    daybit.at(now).await;
    daybit.notices_done().await;
    let feed = daybit.get(FEED).await.ok();
    let line = |event: &Value| {
        let (kind, day) = (&event["type"], &event["day"]);
        format!("{kind} {day} {}", event["streak_length"]).replace('"', "")
    };
    feed["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

async fn checked_in_utc(daybit: &Api, spans: &str) -> User {
    daybit.noon("2026-08-01").await;
    let user = daybit.user("42").in_utc().await;
    user.daily(spans).await;
    user
}

#[tokio::test]
async fn a_reminder_comes_once_on_the_users_clock_and_is_in_no_ledger() {
    let daybit = Daybit::start(REMINDERS).await;
    let user = daybit.user("42");
    user.check_in_with(json!({ "zone": "Asia/Shanghai" }))
        .await
        .is(201);

    assert!(notices_at(&daybit, "2026-08-08T11:59:59Z").await.is_empty());
    let once = ["reminder.due 2026-08-08 1"];
    assert_eq!(notices_at(&daybit, "2026-08-08T12:00:00Z").await, once);
    daybit.get(FEED).await.has(json!({ "events": [{
        "user": "42", "track": "default", "at_risk": true, "expires_at": "2026-08-08T16:00:00Z",
    }] }));
    daybit
        .get("/metrics")
        .await
        .says(r#"daybit_notices_total{type="reminder.due"} 1"#);

    user.settings(json!({ "zone": "Europe/London" })).await.ok();
    assert_eq!(notices_at(&daybit, "2026-08-08T19:00:00Z").await, once);
    assert!(!texts(&user.ledger().await, "type").contains(&"reminder.due".into()));
    let export = daybit.user("42").get("/export").await.is(200);
    assert!(!export.text.contains("reminder.due"));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_new_zone_that_jumps_over_the_time_brings_the_reminder_at_once() {
    let daybit = Daybit::start(REMINDERS).await;
    let user = checked_in_utc(&daybit, "2026-08-06").await;
    daybit.at("2026-08-07T13:00:00Z").await;
    user.settings(json!({ "zone": "Asia/Shanghai" })).await.ok();
    assert_eq!(
        notices_at(&daybit, "2026-08-07T13:00:00Z").await,
        ["reminder.due 2026-08-07 1"]
    );
}

#[tokio::test]
async fn a_time_that_the_clocks_skip_or_repeat_comes_once() {
    for (time, checked, before, due, later) in [
        (
            "02:30",
            "2026-03-07",
            "2026-03-08T06:59:59Z",
            "2026-03-08T07:00:00Z",
            "2026-03-08T07:30:00Z",
        ),
        (
            "01:30",
            "2026-10-31",
            "2026-11-01T05:29:59Z",
            "2026-11-01T05:30:00Z",
            "2026-11-01T06:30:00Z",
        ),
    ] {
        let config = format!("zone = 'America/New_York'\nnotices.remind_at = '{time}'");
        let daybit = Daybit::start(&config).await;
        daybit.user("42").daily(checked).await;
        assert_eq!(notices_at(&daybit, before).await.len(), 0);
        assert_eq!(notices_at(&daybit, due).await.len(), 1);
        assert_eq!(notices_at(&daybit, later).await.len(), 1);
    }
}

#[tokio::test]
async fn a_time_before_the_day_starts_is_on_the_next_date() {
    let daybit = Daybit::start("day_start = '04:00'\nnotices.remind_at = '01:00'").await;
    checked_in_utc(&daybit, "2026-08-06").await;
    assert!(notices_at(&daybit, "2026-08-08T00:59:00Z").await.is_empty());
    assert_eq!(
        notices_at(&daybit, "2026-08-08T01:00:00Z").await,
        ["reminder.due 2026-08-07 1"]
    );
}

#[tokio::test]
async fn a_user_moves_their_reminder_and_a_backup_keeps_it() {
    let daybit = Daybit::start(REMINDERS).await;
    let user = checked_in_utc(&daybit, "2026-08-06").await;
    user.settings(json!({ "remind_at": "07:30" }))
        .await
        .has(json!({ "remind_at": "07:30" }));
    assert_eq!(notices_at(&daybit, "2026-08-07T07:30:00Z").await.len(), 1);

    user.check_in().await.is(201);
    user.settings(json!({ "remind_at": "off" })).await.ok();
    assert_eq!(notices_at(&daybit, "2026-08-08T21:00:00Z").await.len(), 1);
    let restored = Daybit::start("").await;
    restored.noon("2026-08-09").await;
    let backup = restored.file("backup.jsonl", daybit.cli(&["export"]).await);
    restored.cli(&["import", backup]).await;
    restored
        .user("42")
        .state()
        .await
        .has(json!({ "remind_at": "off" }));

    user.check_in().await.is(201);
    user.settings(json!({ "remind_at": null }))
        .await
        .has(json!({ "remind_at": null }));
    assert_eq!(notices_at(&daybit, "2026-08-09T20:00:00Z").await.len(), 2);
    user.settings(json!({ "remind_at": "24:00" }))
        .await
        .refused(400, "invalid_request");
}

#[tokio::test]
async fn a_lapsed_user_is_reminded_for_some_days_but_not_on_a_rest_day() {
    let config = format!("rest_days = ['sun']\n{REMINDERS}notices.remind_for_days = 3");
    let daybit = Daybit::start(&config).await;
    checked_in_utc(&daybit, "2026-08-07").await;
    let mut seen = Vec::new();
    for day in days("2026-08-08..2026-08-12") {
        seen = notices_at(&daybit, &format!("{day}T20:00:00Z")).await;
    }
    assert_eq!(
        seen,
        ["reminder.due 2026-08-08 1", "reminder.due 2026-08-10 0"]
    );
    assert_eq!(
        daybit
            .database()
            .count("alarms WHERE due_at IS NOT NULL")
            .await,
        0
    );
}

#[tokio::test]
async fn a_week_has_reminders_only_on_days_that_it_cannot_spare() {
    let daybit = Daybit::start(&format!("days_per_week = 2\n{REMINDERS}{LOSSES}")).await;
    let user = checked_in_utc(&daybit, "2026-08-01..2026-08-03").await;
    for day in days("2026-08-03..2026-08-09") {
        notices_at(&daybit, &format!("{day}T20:00:00Z")).await;
    }
    assert_eq!(
        notices_at(&daybit, "2026-08-10T00:00:00Z").await,
        ["reminder.due 2026-08-09 1", "streak.lost 2026-08-09 1"]
    );
    user.state()
        .await
        .has(json!({ "streak": { "current": 0 } }));
}

#[tokio::test]
async fn a_week_that_is_lost_has_no_more_reminders() {
    let daybit = Daybit::start(&format!("days_per_week = 3\n{REMINDERS}")).await;
    let user = checked_in_utc(&daybit, "2026-08-01..2026-08-02").await;
    user.import("2026-07-31").await.ok();
    let mut notices = Vec::new();
    for day in days("2026-08-03..2026-08-09") {
        notices = notices_at(&daybit, &format!("{day}T20:00:00Z")).await;
    }
    assert_eq!(notices, ["reminder.due 2026-08-07 1"]);
}

#[tokio::test]
async fn a_freeze_is_stored_when_its_day_ends_and_the_loss_follows_the_last() {
    let daybit = Daybit::start(&format!("{REMINDERS}{LOSSES}")).await;
    let user = checked_in_utc(&daybit, "2026-08-01..2026-08-03").await;
    user.adjust(json!({ "freezes": 1 })).await.ok();
    notices_at(&daybit, "2026-08-04T20:00:00Z").await;
    daybit
        .get(FEED)
        .await
        .has(json!({ "events": [{ "at_risk": false }] }));

    daybit.at("2026-08-05T00:00:00Z").await;
    let frozen = json!({ "events": [{ "day": "2026-08-04", "freezes": -1 }] });
    until("the freeze is stored", async || {
        holds(
            &daybit.get("/v1/events?type=day.frozen").await.ok(),
            &frozen,
        )
    })
    .await;
    // The reminder of the 5th is no longer true by now.
    assert_eq!(
        notices_at(&daybit, "2026-08-06T00:00:00Z").await,
        ["reminder.due 2026-08-04 3", "streak.lost 2026-08-05 3"]
    );
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_loss_waits_for_late_check_ins_and_outlives_a_new_streak() {
    let daybit = Daybit::start(&format!("late_minutes = 120\n{LOSSES}")).await;
    let user = checked_in_utc(&daybit, "2026-08-01").await;
    assert!(notices_at(&daybit, "2026-08-03T01:00:00Z").await.is_empty());
    user.check_in_with(json!({ "at": "2026-08-02T23:30:00Z" }))
        .await
        .is(201);
    assert!(notices_at(&daybit, "2026-08-04T00:30:00Z").await.is_empty());
    user.check_in().await.is(201);
    assert_eq!(
        notices_at(&daybit, "2026-08-04T02:00:00Z").await,
        ["streak.lost 2026-08-03 2"]
    );
}

#[tokio::test]
async fn a_loss_waits_two_days_for_a_first_zone_and_is_dropped_a_day_overdue() {
    let daybit = Daybit::start(LOSSES).await;
    daybit.user("no-zone").daily("2026-08-01").await;
    daybit
        .user("in-utc")
        .in_utc()
        .await
        .check_in()
        .await
        .is(201);
    assert!(notices_at(&daybit, "2026-08-04T23:59:00Z").await.is_empty());
    assert_eq!(
        notices_at(&daybit, "2026-08-05T00:00:00Z").await,
        ["streak.lost 2026-08-02 1"]
    );
    daybit
        .get(FEED)
        .await
        .has(json!({ "events": [{ "user": "no-zone" }] }));
}

#[tokio::test]
async fn the_end_of_a_campaign_is_no_loss() {
    let config = "[tracks.sale]\nends = '2026-08-08'\n".to_string() + REMINDERS + LOSSES;
    let daybit = Daybit::start(&config).await;
    let user = daybit.user("42").in_utc().await.track("sale");
    user.check_in().await.is(201);
    notices_at(&daybit, "2026-08-08T20:00:00Z").await;
    user.check_in().await.is(201);
    notices_at(&daybit, "2026-08-09T20:00:00Z").await;
    assert_eq!(
        notices_at(&daybit, "2026-08-10T00:00:00Z").await,
        ["reminder.due 2026-08-08 1"]
    );
    daybit
        .get(FEED)
        .await
        .has(json!({ "events": [{ "track": "sale" }] }));
}

#[tokio::test]
async fn turning_them_on_reaches_existing_users_with_nothing_about_the_past() {
    let daybit = Daybit::start("").await;
    daybit
        .user("lost")
        .in_utc()
        .await
        .import("2026-08-05")
        .await
        .ok();
    daybit
        .user("alive")
        .in_utc()
        .await
        .import("2026-08-05..2026-08-06")
        .await
        .ok();
    assert_eq!(daybit.database().count("alarms").await, 0);

    daybit.at("2026-08-07T21:00:00Z").await;
    let notices = json!({ "notices": { "remind_at": "20:00", "streak_lost": true } });
    daybit.send("PUT /v1/tracks/default", notices).await.ok();
    daybit.scan_done().await;
    assert!(notices_at(&daybit, "2026-08-07T21:00:00Z").await.is_empty());
    assert_eq!(
        notices_at(&daybit, "2026-08-08T00:00:00Z").await,
        ["streak.lost 2026-08-07 2"]
    );
}

#[tokio::test]
async fn they_go_with_an_erasure_or_after_thirty_days() {
    let daybit = Daybit::start(REMINDERS).await;
    daybit.check_in_many(2).await;
    assert_eq!(notices_at(&daybit, "2026-08-08T20:00:00Z").await.len(), 2);
    daybit.user("0").erase().await.ok();
    assert_eq!(notices_at(&daybit, "2026-09-07T20:00:00Z").await.len(), 1);
    assert_eq!(daybit.database().count("alarms").await, 1);

    until("the old one is dropped", async || {
        notices_at(&daybit, "2026-09-07T20:00:01Z").await.is_empty()
    })
    .await;
    let kept = daybit.all_events("/v1/events").await;
    assert_eq!(texts(&kept, "type"), ["day.checked", "user.erased"]);
}
