//! Moving one user into another.

use futures_util::future::{join, join_all};

use crate::harness::*;

#[tokio::test]
async fn a_merge_joins_days_balances_and_ledgers_and_pays_nothing() {
    let config = "rewards = { daily = [10], milestones = { 4 = 100 } }\ntracks.gym = { goal = 5 }";
    let daybit = Daybit::start(config).await;
    let (old, user) = (daybit.user("old"), daybit.user("42"));
    old.settings(json!({ "name": "Old", "remind_at": "07:00" }))
        .await
        .ok();
    user.settings(json!({ "name": "New" })).await.ok();
    old.daily("2026-08-07").await;
    user.daily("2026-08-09..2026-08-10").await;
    old.make_up("2026-08-08").await.is(201);
    old.correct("2026-08-09", "frozen").await.ok();
    old.track("gym")
        .adjust(json!({ "freezes": 2, "cards": 1 }))
        .await
        .ok();
    old.track("gym")
        .activity("a", json!({ "amount": 2 }))
        .await
        .ok();
    user.track("gym")
        .activity("b", json!({ "amount": 1 }))
        .await
        .ok();
    let events_before = daybit.all_events("/v1/events").await.len();

    let merged = json!({
        "name": "New", "remind_at": "07:00", "points": 30, "cards": 1, "make_ups_left": 3,
        "streak": { "current": 4, "total": 4 }, "month": { "made_up": [8], "frozen": [] },
    });
    user.merge("old").await.has(merged.clone());
    let events_after = daybit.all_events("/v1/events").await;
    user.merge("old").await.has(merged);
    assert_eq!(daybit.all_events("/v1/events").await, events_after);

    let new_events = json!([
        { "type": "settings.changed" },
        { "type": "user.merged", "user": "42", "from": "old", "points": 0, "current": 4 },
        { "type": "user.erased", "user": "old" },
    ]);
    let mut found = events_after[events_before..].to_vec();
    found.sort_by_key(|event| event["type"] == "user.erased");
    assert!(holds(&found.clone().into(), &new_events), "{found:?}");
    assert_eq!(user.ledger().await.len(), events_before + 2);
    user.track("gym")
        .state()
        .await
        .has(json!({ "freezes": 2, "progress": { "amount": 3 } }));
    old.state()
        .await
        .has(json!({ "points": 0, "streak": { "total": 0 } }));
    user.daily("2026-08-11")
        .await
        .has(json!({ "reward": { "points": 10 } }));

    daybit.caught_up().await;
    let board = daybit.get("/v1/leaderboard?by=current").await;
    board.has(json!({ "entries": [{ "user": "42", "value": 5 }] }));
    let books = daybit
        .get("/v1/stats/points?from=2026-08-10&to=2026-08-10")
        .await;
    books.has(json!({ "outstanding": { "points": 40, "freezes": 2, "cards": 1 } }));
    daybit.cli(&["verify"]).await;

    let other = Daybit::start(config).await;
    other.noon("2026-08-11").await;
    let export = daybit.cli(&["export"]).await;
    other
        .cli(&["import", other.file("all.jsonl", export)])
        .await;
    assert_eq!(other.user("42").ledger().await, user.ledger().await);
    other.cli(&["verify"]).await;
}

#[tokio::test]
async fn codes_limits_keys_and_the_months_of_points_move_too() {
    let config = "points_expire = { after_months = 1 }\nitems.pin = { codes = true }
                  shop.pin = { price = 4, gives.items.pin = 1, per_user = 1 }";
    let daybit = Daybit::start(config).await;
    daybit
        .send("POST /v1/items/pin/codes", json!({ "codes": ["A", "B"] }))
        .await
        .ok();
    let (old, user) = (daybit.user("old"), daybit.user("42"));
    let pin = json!({ "offer": "pin" });
    old.adjust_once("gift", json!({ "points": 10 })).await.ok();
    old.buy("order", pin.clone()).await.ok();
    user.daily("2026-09-01").await;

    let held = json!({ "points": 16, "expiring": { "points": 6, "on": "2026-09-30" } });
    user.merge("old").await.has(held.clone());
    user.get("/codes")
        .await
        .has(json!({ "codes": [{ "code": "A" }] }));
    user.adjust_once("gift", json!({ "points": 10 }))
        .await
        .has(held.clone());
    user.buy("order", pin.clone()).await.has(held);
    user.buy("another", pin).await.refused(409, "limit_reached");
    let refunded = user.undo(json!({ "key": "order" })).await;
    refunded.has(json!({ "points": 20, "expiring": { "points": 10 } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_day_that_both_checked_stays_until_both_check_ins_are_undone() {
    let daybit = Daybit::start("").await;
    daybit.check_in_many(2).await;
    let user = daybit.user("0");
    user.merge("1")
        .await
        .has(json!({ "points": 20, "streak": { "total": 1 } }));
    let second = user.ledger().await[1]["id"].clone();
    user.undo(json!({ "event": second }))
        .await
        .has(json!({ "points": 10, "checked_today": true }));
    user.undo(json!({ "day": "2026-08-07" }))
        .await
        .has(json!({ "points": 0, "checked_today": false }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn today_moves_forward_to_a_day_that_the_other_has_checked() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42").in_utc().await;
    let east = json!({ "zone": "Pacific/Kiritimati" });
    daybit
        .user("old")
        .check_in_with(east)
        .await
        .has(json!({ "day": "2026-08-08" }));
    user.merge("old")
        .await
        .has(json!({ "zone": "UTC", "today": "2026-08-08", "checked_today": true }));
}

#[tokio::test]
async fn a_freeze_that_was_due_is_spent_before_its_ledger_moves_to_a_new_id() {
    let daybit = Daybit::start("").await;
    let old = daybit.user("old").in_utc().await;
    old.adjust(json!({ "freezes": 2 })).await.ok();
    old.check_in().await.is(201);
    daybit.noon("2026-08-09").await;
    let renamed = daybit.user("new").merge("old").await;
    renamed.has(json!({ "freezes": 1, "streak": { "current": 1 }, "month": { "frozen": [8] } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_guest_brings_only_days_and_no_account_goes_into_a_guest_or_itself() {
    let daybit = Daybit::start("").await;
    let (guest, user) = (daybit.user("guest-1"), daybit.user("42"));
    user.daily("2026-08-05").await;
    guest.daily("2026-08-07").await;
    guest.make_up("2026-08-06").await.is(201);
    guest.merge("42").await.refused(400, "invalid_request");
    user.merge("42").await.refused(400, "invalid_request");
    user.send_as_self("POST", "/merge", json!({ "from": "guest-1" }))
        .await
        .refused(403, "forbidden");

    user.merge("guest-1")
        .await
        .has(json!({ "points": 10, "month": { "checked": [5, 7] } }));
    let types = ["day.checked", "days.imported", "user.merged"];
    user.ledger_has(json!(types.map(|kind| json!({ "type": kind }))))
        .await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn merges_in_a_circle_beside_other_writes_lose_nothing() {
    let daybit = Daybit::start("").await;
    daybit.check_in_many(8).await;
    let users = Vec::from_iter((0..8).map(|id| daybit.user(&id.to_string())));
    let ids = Vec::from_iter((0..8).map(|id| ((id + 1) % 8).to_string()));
    let merges = users.iter().zip(&ids).map(|(user, from)| user.merge(from));
    let gifts = users.iter().map(|user| user.adjust(json!({ "points": 1 })));
    let (merges, gifts) = join(join_all(merges), join_all(gifts)).await;
    for reply in merges.into_iter().chain(gifts) {
        reply.is(200);
    }
    let mut points = 0;
    for user in &users {
        points += user.state().await.ok()["points"].as_i64().unwrap();
    }
    assert_eq!(points, 88);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn events_that_were_still_waiting_reach_a_webhook_before_their_undo() {
    let receiver = Receiver::new();
    let answer = receiver.answer_all(Answer::status(410)).await;
    let daybit = Daybit::start(&receiver.config()).await;
    let user = daybit.user("42");
    daybit.user("old").daily("2026-08-05..2026-08-07").await;
    until("all three are queued", async || {
        daybit.database().count("deliveries").await == 3
    })
    .await;
    until("the endpoint is held", async || {
        daybit.get("/v1/operations").await.ok()["webhooks"][0]["is_gone"] == true
    })
    .await;
    user.merge("old").await.ok();
    user.undo(json!({ "day": "2026-08-07" })).await.ok();

    *answer.lock().unwrap() = Answer::status(204);
    daybit
        .send("POST /v1/webhooks/send-now", json!({}))
        .await
        .is(200);
    let mut events = receiver.events(6).await;
    events.retain(|event| event["user"] == "42");
    assert_eq!(events, user.ledger().await);
}

#[tokio::test]
async fn a_streak_and_a_ledger_that_reach_past_the_retention_limit_move_whole() {
    let daybit = Daybit::start("archive.forget_after_months = 2\nmake_up.window_days = 0").await;
    let old = daybit.user("old").in_utc().await;
    old.daily("2026-08-07..2026-08-09").await;
    let user = daybit.user("42").in_utc().await;
    user.daily("2026-12-01").await;
    daybit.cli(&["archive"]).await;
    assert_eq!(old.ledger().await.len(), 0);

    let merged = user.merge("old").await;
    merged.has(json!({ "points": 40, "streak": { "current": 1, "longest": 3, "total": 4 } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn an_undo_after_a_merge_leaves_what_the_other_user_had_of_the_day() {
    let daybit = Daybit::start("streak_repair.price = 0").await;
    let (old, user) = (
        daybit.user("old").in_utc().await,
        daybit.user("42").in_utc().await,
    );
    old.adjust(json!({ "freezes": 1 })).await.ok();
    user.correct("2026-08-07", "checked").await.ok();
    old.daily("2026-08-07..2026-08-08").await;
    user.check_in().await.is(201);
    daybit.noon("2026-08-10").await;
    user.repair("a", json!({})).await.ok();
    user.check_in().await.is(201);
    old.check_in().await.is(201);
    old.correct("2026-08-10", "missed").await.ok();
    user.merge("old").await.ok();

    let month = |checked: &[u32]| json!({ "month": { "checked": checked, "frozen": [9] } });
    user.undo(json!({ "day": "2026-08-07" }))
        .await
        .has(month(&[7, 8, 10]));
    user.undo(json!({ "key": "a" }))
        .await
        .has(month(&[7, 8, 10]));
    user.undo(json!({ "day": "2026-08-10" }))
        .await
        .has(month(&[7, 8]));
}

#[tokio::test]
async fn a_guests_repair_and_goal_do_not_change_an_account_that_has_days() {
    let daybit = Daybit::start("goal = 50\nstreak_repair.price = 0").await;
    let (guest, user) = (daybit.user("guest-1"), daybit.user("42"));
    user.check_in().await.is(201);
    guest.check_in().await.is(201);
    daybit.noon("2026-08-09").await;
    guest
        .repair("a", json!({}))
        .await
        .has(json!({ "streak": { "current": 1 } }));
    guest.preferences(json!({ "goal": 10 })).await.ok();
    guest.activity("a", json!({ "amount": 9 })).await.is(200);
    user.activity("a", json!({ "amount": 3 })).await.is(200);

    let merged = json!({ "streak": { "current": 0 }, "progress": { "amount": 9, "goal": 50 } });
    user.merge("guest-1").await.has(merged);
}
