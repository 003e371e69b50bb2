//! Events say what was earned and charged, and read the same wherever they are found.

use serde_json::Value;

use crate::harness::*;

const RULES: &str = "
    make_up.cost = 50
    rewards.milestones = { 4 = 50 }
    rewards.every = { 2 = 5, 4 = 7 }
    freezes.earn_every = 4
";

fn daily_part() -> Value {
    json!({ "rule": "daily", "points": 10, "freezes": 0 })
}

#[tokio::test]
async fn a_check_in_names_each_rule_that_paid_in_order() {
    let daybit = Daybit::start(RULES).await;
    let user = daybit.user("42");
    let fourth = user.daily("2026-08-01..2026-08-04").await.ok();

    let parts = json!([
        daily_part(),
        { "rule": "milestones", "days": 4, "points": 50, "freezes": 0 },
        { "rule": "every", "days": 2, "points": 5, "freezes": 0 },
        { "rule": "every", "days": 4, "points": 7, "freezes": 0 },
        { "rule": "earn_every", "days": 4, "points": 0, "freezes": 1 },
    ]);
    assert_eq!(fourth["reward"]["parts"], parts);

    let ledger = user.ledger().await;
    assert_eq!(ledger[0]["parts"], json!([daily_part()]));
    assert_eq!(ledger[3]["parts"], parts);
    let totals = json!({ "version": 1, "points": 72, "freezes": 1, "cost": 0 });
    assert!(holds(&ledger[3], &totals), "{}", ledger[3]);

    let repeat = user.check_in().await.is(200);
    repeat.has(json!({ "reward": { "parts": [] } }));
}

#[tokio::test]
async fn a_rule_that_pays_nothing_is_left_out() {
    let rules = "
        rewards = { daily = [10, 0], milestones = { 2 = 0 }, every = { 2 = 0 } }
        freezes = { earn_every = 1, max_held = 1 }
    ";
    let daybit = Daybit::start(rules).await;
    let user = daybit.user("42");
    let second = user.daily("2026-08-01..2026-08-02").await;
    second.has(json!({ "reward": { "parts": [] } }));

    user.ledger_has(json!([
        { "parts": [{ "rule": "daily" }, { "rule": "earn_every" }] },
        { "parts": [], "milestones": [2], "points": 0 },
    ]))
    .await;
}

#[tokio::test]
async fn a_make_up_that_cost_what_it_earned_shows_both() {
    let daybit = Daybit::start("make_up.cost = 50\nrewards.milestones = { 3 = 50 }").await;
    let user = daybit.user("42");
    user.daily("2026-08-05 2026-08-07").await;
    user.adjust(json!({ "points": 30, "cards": 1 })).await.ok();

    let milestone = json!({ "rule": "milestones", "days": 3, "points": 50, "freezes": 0 });
    let paid = user.make_up("2026-08-06").await;
    paid.has(json!({ "cost": 50, "reward": { "parts": [milestone] } }));
    user.make_up("2026-08-04").await.is(201);
    user.make_up("2026-08-03").await.is(201);

    user.ledger_has(json!([
        { "type": "day.checked" },
        { "type": "day.checked" },
        { "type": "balance.adjusted" },
        { "points": 0, "cost": 50, "parts": [milestone] },
        { "points": -50, "cost": 50, "parts": [] },
        { "points": 0, "cards": -1, "cost": 0, "parts": [] },
    ]))
    .await;
}

/// Leaves one event of each kind but an erasure, on both sides of a month's end.
async fn write_every_kind(daybit: &Api) -> User {
    let user = daybit.user("42");
    user.daily("2026-07-29..2026-07-30").await;
    user.adjust(json!({ "points": 100, "freezes": 1 }))
        .await
        .ok();

    daybit.noon("2026-08-01").await;
    let from_calendar = json!({ "source": "calendar" });
    user.check_in_with(from_calendar).await.is(201);
    user.make_up("2026-07-28").await.is(201);
    user.correct("2026-07-27", "checked").await.ok();
    user.import("2026-07-25..2026-07-26").await.ok();
    user.settings(json!({ "name": "A" })).await.ok();
    user
}

#[tokio::test]
async fn every_kind_has_the_streak_after_the_write_and_its_months_count() {
    let daybit = Daybit::start(RULES).await;
    let user = write_every_kind(&daybit).await;

    user.ledger_has(json!([
        { "type": "day.checked", "current": 1, "month_count": 1, "cost": 0 },
        { "type": "day.checked", "current": 2, "month_count": 2, "cost": 0 },
        { "type": "balance.adjusted", "current": 2, "month_count": 2, "cost": 0, "parts": [] },
        { "type": "day.frozen", "current": 3, "month_count": 2, "cost": 0, "parts": [] },
        { "type": "day.checked", "current": 3, "month_count": 1, "cost": 0 },
        { "type": "day.made_up", "current": 4, "month_count": 3, "cost": 50, "streak_length": 1 },
        { "type": "day.corrected", "current": 5, "month_count": 4, "cost": 0, "parts": [] },
        { "type": "days.imported", "current": 7, "month_count": 1, "cost": 0, "parts": [] },
        { "type": "settings.changed", "current": 7, "month_count": 1, "cost": 0, "parts": [] },
    ]))
    .await;
}

#[tokio::test]
async fn an_erasure_says_nothing_about_the_user() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    user.erase().await.is(204);

    let [erasure] = daybit.all_events("/v1/events").await.try_into().unwrap();
    assert_eq!(erasure["type"], "user.erased");
    for field in ["parts", "cost", "current", "month_count"] {
        assert_eq!(erasure.get(field), None, "{erasure}");
    }
}

#[tokio::test]
async fn feed_ledger_webhooks_export_and_a_restored_copy_all_agree() {
    let receiver = Receiver::new();
    receiver.listen().await;
    let source = Daybit::start(&(RULES.to_string() + &receiver.config())).await;
    let user = write_every_kind(&source).await;

    let feed = source.all_events("/v1/events").await;
    assert_eq!(user.ledger().await, feed);
    assert_eq!(receiver.events(feed.len()).await, feed);
    let line = user.get("/export").await.has(json!({ "version": 1 })).ok();
    assert_eq!(line["events"], json!(feed));

    let export = source.cli(&["export"]).await;
    assert_eq!(exported_users(&export), [line]);

    let target = Daybit::start(RULES).await;
    let backup = target.file("backup.jsonl", &export);
    target.cli(&["import", backup]).await;
    assert_eq!(target.all_events("/v1/events").await, feed);
    assert_eq!(target.cli(&["export"]).await, export);
    target.cli(&["verify"]).await;
}

/// A row of integers has to give back whatever a restore accepted.
#[tokio::test]
async fn unusual_events_read_as_they_were_restored() {
    let oddities = [
        json!({ "id": "evt_01A2B1FB1E202BC28F7A67225330" }),
        json!({ "id": "evt_ffffffffffffffffffffffffffff" }),
        json!({ "id": "evt_1" }),
        json!({ "id": "evt_01" }),
        json!({ "id": "z".repeat(64) }),
        json!({ "at": "1969-12-31T23:59:59Z" }),
        json!({ "at": "2026-08-01T12:00:00.250Z" }),
        json!({ "points": 1_000_000_000_000_000_i64, "freezes": 10_000, "cards": 1_000_000 }),
        json!({ "points": -1_000_000_000_000_000_i64, "freezes": -10_000, "cards": -1_000_000 }),
        json!({ "source": "calendar", "reason": "补偿 \"it's\" \\ 100%", "key": "k" }),
        json!({ "source": "Calendar" }),
        json!({ "type": "day.checked", "day": "1970-01-01", "status": "frozen" }),
        json!({ "type": "day.checked", "day": "9999-12-31", "streak_length": u32::MAX }),
        json!({ "type": "days.imported", "days": ["2026-02-02", "2026-02-01"] }),
        json!({ "milestones": [30, 7] }),
        json!({ "parts": [], "cost": 0, "current": 0, "month_count": 0 }),
        json!({ "parts": [daily_part()], "cost": 9, "current": 40_000, "month_count": 31 }),
    ];
    let ledger = LongLedger {
        user: "42",
        length: oddities.len(),
    };
    let mut line = ledger.line();
    for (index, oddity) in oddities.iter().enumerate() {
        for (field, value) in oddity.as_object().unwrap() {
            line["events"][index][field] = value.clone();
        }
    }

    let daybit = Daybit::start("").await;
    let restore = json!({ "users": [line] });
    daybit.send("POST /v1/restore", restore).await.ok();

    let found = daybit.user("42").ledger().await;
    for (found, wanted) in found.iter().zip(line["events"].as_array().unwrap()) {
        assert_eq!(found, wanted);
    }
    assert_eq!(found.len(), oddities.len());
}

#[tokio::test]
async fn a_part_that_daybit_could_not_have_written_is_refused() {
    let daybit = Daybit::start("").await;
    let ledger = LongLedger {
        user: "42",
        length: 1,
    };
    for part in [
        json!({ "rule": "luck", "points": 1, "freezes": 0 }),
        json!({ "rule": "every", "days": -1, "points": 1, "freezes": 0 }),
    ] {
        let mut line = ledger.line();
        let event = &mut line["events"][0];
        event["parts"] = json!([part]);
        for field in ["cost", "current", "month_count"] {
            event[field] = 0.into();
        }
        daybit
            .send("POST /v1/restore", json!({ "users": [line] }))
            .await
            .refused(400, "invalid_request");
    }
}
