//! Undoing check-ins, make-ups, activities and adjustments.

use futures_util::future::join_all;
use serde_json::Value;

use crate::harness::*;

const TODAY: &str = "2026-08-07";

fn day(day: &str) -> Value {
    json!({ "day": day })
}

fn key(key: &str) -> Value {
    json!({ "key": key })
}

#[tokio::test]
async fn an_undone_day_gives_back_what_it_paid_and_earns_it_again() {
    let daybit = Daybit::start("rewards = { daily = [10], milestones = { 3 = 100 } }").await;
    let user = daybit.user("42");
    user.daily("2026-08-07..2026-08-09").await;
    let checked = user.ledger().await.pop().unwrap();

    let undone = json!({
        "points": 20, "checked_today": false, "streak": { "current": 2, "longest": 2, "total": 2 },
    });
    user.undo(day("2026-08-09"))
        .await
        .is(200)
        .has(undone.clone());
    user.undo(day("2026-08-09"))
        .await
        .is(200)
        .has(undone.clone());
    user.undo(json!({ "event": checked["id"] }))
        .await
        .has(undone);
    let event = json!({
        "type": "write.undone", "undoes": checked["id"], "undoes_type": "day.checked",
        "points": -110, "day": "2026-08-09", "status": "open", "reason": "a test", "current": 2,
    });
    user.ledger_has(json!([{}, {}, {}, event])).await;
    user.get("/export")
        .await
        .has(json!({ "months": [{ "revoked": [] }] }));

    let reward = json!({ "points": 110, "milestones": [3] });
    user.check_in()
        .await
        .is(201)
        .has(json!({ "reward": reward, "order": 1 }));
    user.undo(json!({ "event": checked["id"] }))
        .await
        .has(json!({ "points": 130 }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_milestone_and_a_lap_that_were_taken_back_are_earned_once_by_a_later_streak() {
    let config = "rewards = { daily = [1], milestones = { 2 = 100 }, every = { 2 = 1000 } }";
    let daybit = Daybit::start(config).await;
    let user = daybit.user("42");
    user.daily("2026-08-07..2026-08-08").await;
    user.undo(day("2026-08-08"))
        .await
        .has(json!({ "points": 1 }));

    daybit.noon("2026-08-10").await;
    let ahead =
        json!({ "strip": [{}, { "bonus": { "points": { "min": 1100 } } }, {}, {}, {}, {}, {}] });
    user.state().await.has(json!({ "upcoming": ahead }));
    let again = user.daily("2026-08-10..2026-08-11").await;
    again.has(json!({ "state": { "points": 1103 } }));
    let later = user.daily("2026-08-13..2026-08-14").await;
    later.has(json!({ "reward": { "points": 1001, "milestones": [] } }));
}

#[tokio::test]
async fn checking_again_pays_no_more_than_was_taken_whatever_has_changed() {
    let daybit = Daybit::start("rewards.daily = [{ points = { min = 1, max = 1000000 } }]").await;
    let user = daybit.user("42");
    let first = user.check_in().await.ok()["reward"].clone();
    user.undo(day(TODAY)).await.has(json!({ "points": 0 }));
    user.send("PUT", "/boost", json!({ "percent": 500 }))
        .await
        .ok();
    let richer = json!({ "rewards": { "daily": [5_000_000] } });
    daybit.send("PUT /v1/tracks/default", richer).await.ok();
    user.check_in().await.has(json!({ "reward": first }));
}

#[tokio::test]
async fn points_that_are_gone_need_force_and_only_what_it_took_comes_again() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    user.adjust(json!({ "points": -6 })).await.ok();
    user.undo(day(TODAY))
        .await
        .refused(409, "not_enough_balance");
    user.state()
        .await
        .has(json!({ "points": 4, "checked_today": true }));

    let forced = user.undo(json!({ "day": TODAY, "force": true })).await;
    forced.has(json!({ "points": 0, "checked_today": false }));
    user.check_in()
        .await
        .has(json!({ "state": { "points": 4 } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn an_undone_make_up_returns_its_price_allowance_or_card_and_the_days_freeze() {
    let daybit = Daybit::start("make_up = { per_month = 1, cost = 5 }").await;
    let user = daybit.user("42").in_utc().await;
    user.adjust(json!({ "cards": 1, "freezes": 1 })).await.ok();
    user.daily("2026-08-07 2026-08-10").await;
    let before = json!({
        "points": 20, "cards": 1, "freezes": 0, "make_ups_left": 2,
        "month": { "checked": [7, 10], "made_up": [], "frozen": [8] },
    });
    user.state().await.has(before.clone());
    user.make_up("2026-08-08").await.has(json!({ "cost": 5 }));
    user.make_up("2026-08-09")
        .await
        .has(json!({ "state": { "cards": 0 } }));

    user.undo(day("2026-08-09"))
        .await
        .has(json!({ "cards": 1, "make_ups_left": 1 }));
    user.undo(day("2026-08-08")).await.has(before);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn last_months_allowance_does_not_come_back_in_this_one() {
    let daybit = Daybit::start("make_up.per_month = 1").await;
    let user = daybit.user("42");
    user.make_up("2026-08-06").await.is(201);
    daybit.noon("2026-09-02").await;
    user.make_up("2026-09-01").await.is(201);
    user.undo(day("2026-08-06"))
        .await
        .has(json!({ "make_ups_left": 0 }));
}

#[tokio::test]
async fn an_undone_late_check_in_spends_its_freeze_again() {
    let daybit = Daybit::start("late_minutes = 10080").await;
    let user = daybit.user("42").in_utc().await;
    user.adjust(json!({ "freezes": 1 })).await.ok();
    user.daily("2026-08-07 2026-08-09..2026-08-14").await;
    let late = user
        .check_in_with(json!({ "at": "2026-08-08T12:00:00Z" }))
        .await;
    late.is(201)
        .has(json!({ "state": { "freezes": 1, "streak": { "current": 8 } } }));

    let undone = user.undo(day("2026-08-08")).await;
    undone.has(json!({ "freezes": 0, "streak": { "current": 7 }, "month": { "frozen": [8] } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn an_activity_leaves_its_day_and_takes_the_check_in_only_below_the_goal() {
    let daybit = Daybit::start("goal = 50").await;
    let user = daybit.user("42");
    for (lesson, amount) in [("a", 20), ("b", 400), ("c", 5)] {
        user.activity(lesson, json!({ "amount": amount }))
            .await
            .ok();
    }
    let state = |amount, is_checked, points| json!({ "progress": { "amount": amount }, "checked_today": is_checked, "points": points });
    user.undo(key("c")).await.has(state(420, true, 10));
    user.undo(key("b")).await.has(state(20, false, 0));
    user.undo(key("b")).await.has(state(20, false, 0));
    let repeat = user.activity("b", json!({ "amount": 400 })).await;
    repeat.has(json!({ "state": state(20, false, 0) }));

    let enough = user.activity("d", json!({ "amount": 30 })).await;
    enough.is(201).has(json!({ "state": state(50, true, 10) }));
    user.undo(day(TODAY)).await.has(state(0, false, 0));
    user.undo(key("a")).await.has(state(0, false, 0));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_check_in_by_the_key_outlasts_the_undo_of_an_activity() {
    let daybit = Daybit::start("goal = 50").await;
    let user = daybit.user("42");
    user.activity("a", json!({ "amount": 20 })).await.ok();
    user.check_in().await.is(201);
    let undone = user.undo(key("a")).await;
    undone.has(json!({ "progress": { "amount": 0 }, "checked_today": true }));
}

#[tokio::test]
async fn a_write_must_be_named_once_and_be_one_that_can_be_undone() {
    let daybit = Daybit::start("goal = 5\ntracks.gym = { goal = 5 }").await;
    let user = daybit.user("42");
    user.undo(day(TODAY)).await.refused(404, "not_found");
    user.import("2026-08-01").await.ok();
    user.activity("lesson", json!({ "amount": 1 })).await.ok();
    user.track("gym")
        .activity("lesson", json!({ "amount": 2 }))
        .await
        .ok();
    let imported = user.ledger().await[0]["id"].clone();

    for unknown in [day("2026-08-01"), key("other"), json!({ "event": "evt_1" })] {
        user.undo(unknown).await.refused(404, "not_found");
    }
    daybit
        .user("7")
        .undo(json!({ "event": imported }))
        .await
        .refused(404, "not_found");
    for (request, words) in [
        (json!({}), "exactly one"),
        (json!({ "day": TODAY, "key": "lesson" }), "exactly one"),
        (
            json!({ "event": imported }),
            "days.imported cannot be undone",
        ),
        (key("lesson"), "more than one write"),
    ] {
        user.undo(request)
            .await
            .refused(400, "invalid_request")
            .says(words);
    }
    user.send("POST", "/undo", day(TODAY))
        .await
        .refused(400, "invalid_request")
        .says("reason");

    let in_gym = user.track("gym").undo(key("lesson")).await;
    in_gym.has(json!({ "track": "gym", "progress": { "amount": 0 } }));
    user.state()
        .await
        .has(json!({ "progress": { "amount": 1 } }));
}

#[tokio::test]
async fn a_user_undoes_only_today_and_only_where_the_track_allows_it() {
    let daybit = Daybit::start("tracks.gym = { self_undo = true }").await;
    let user = daybit.user("42");
    let gym = user.track("gym");
    gym.daily("2026-08-07..2026-08-08").await;
    user.check_in().await.is(201);

    let today = day("2026-08-08");
    user.send_as_self("POST", "/undo", today.clone())
        .await
        .refused(403, "forbidden");
    for request in [
        day(TODAY),
        key("a"),
        json!({ "day": "2026-08-08", "force": true }),
    ] {
        gym.send_as_self("POST", "/undo", request)
            .await
            .refused(403, "forbidden");
    }
    for _ in 0..2 {
        let undone = gym.send_as_self("POST", "/undo", today.clone()).await;
        undone.has(json!({ "checked_today": false }));
        gym.check_in().await.is(201);
    }
}

#[tokio::test]
async fn an_undo_takes_a_thousand_writes_and_a_user_that_many_a_day() {
    let daybit = Daybit::start("goal = 1\nself_undo = true").await;
    let user = daybit.user("42");
    let add = async |keys: std::ops::Range<u32>| {
        for keys in Vec::from_iter(keys.map(|key| key.to_string())).chunks(100) {
            join_all(
                keys.iter()
                    .map(|key| user.activity(key, json!({ "amount": 1 }))),
            )
            .await;
        }
    };
    add(0..999).await;
    user.send_as_self("POST", "/undo", day(TODAY))
        .await
        .has(json!({ "points": 0 }));
    add(999..1000).await;
    user.send_as_self("POST", "/undo", day(TODAY))
        .await
        .refused(409, "limit_reached");

    add(1000..1999).await;
    user.undo(day(TODAY))
        .await
        .refused(409, "limit_reached")
        .says("correct it");
    user.correct(TODAY, "missed").await.ok();
    user.undo(day(TODAY)).await.has(json!({ "points": 0 }));
}

#[tokio::test]
async fn a_goal_that_was_raised_after_the_check_in_does_not_count_against_it() {
    let daybit = Daybit::start("goal = 10").await;
    let user = daybit.user("42");
    user.activity("a", json!({ "amount": 15 })).await.is(201);
    user.activity("b", json!({ "amount": 5 })).await.is(200);
    user.preferences(json!({ "goal": 50 })).await.ok();
    user.undo(key("b"))
        .await
        .has(json!({ "checked_today": true }));
    user.undo(key("a"))
        .await
        .has(json!({ "checked_today": false }));
}

#[tokio::test]
async fn a_weeks_freeze_that_has_been_refunded_is_not_refunded_again() {
    let daybit = Daybit::start("days_per_week = 3\nlate_minutes = 10080").await;
    let user = daybit.user("42").in_utc().await;
    user.adjust(json!({ "freezes": 1 })).await.ok();
    user.daily("2026-08-07..2026-08-10").await;
    daybit.noon("2026-08-17").await;
    let late = async |day: &str| {
        user.check_in_with(json!({ "at": format!("{day}T12:00:00Z") }))
            .await
    };
    late("2026-08-13")
        .await
        .has(json!({ "state": { "freezes": 0 } }));
    late("2026-08-14")
        .await
        .has(json!({ "state": { "freezes": 1 } }));
    user.undo(day("2026-08-13"))
        .await
        .has(json!({ "freezes": 1, "month": { "frozen": [] } }));
    late("2026-08-13")
        .await
        .has(json!({ "state": { "freezes": 1 } }));
}

#[tokio::test]
async fn undos_at_the_same_time_take_each_write_back_once() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.adjust(json!({ "points": 1000 })).await.ok();
    let keys = ["a", "b", "c", "d", "e"];
    for name in keys {
        user.adjust_once(name, json!({ "points": 7 })).await.ok();
    }
    let four_of_each = keys.repeat(4).into_iter().map(|name| user.undo(key(name)));
    for reply in join_all(four_of_each).await {
        reply.is(200);
    }
    user.state().await.has(json!({ "points": 1000 }));
    assert_eq!(user.ledger().await.len(), 11);
}

#[tokio::test]
async fn the_boards_the_figures_and_the_feed_follow_an_undo() {
    let daybit = Daybit::start("").await;
    daybit.check_in_many(2).await;
    daybit.user("0").undo(day(TODAY)).await.ok();
    daybit.caught_up().await;

    let board = daybit.get("/v1/leaderboard?by=current").await;
    board.has(json!({ "entries": [{ "user": "1" }] }));
    let days = daybit
        .get(&format!("/v1/stats/days?from={TODAY}&to={TODAY}"))
        .await;
    days.has(json!({ "days": [{ "users": 1 }] }));
    assert_eq!(daybit.filtered_events("type=write.undone").await.len(), 1);
}

#[tokio::test]
async fn a_restored_user_earns_again_what_an_undo_took_and_can_have_more_undone() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.daily("2026-08-06..2026-08-07").await;
    user.undo(day(TODAY)).await.ok();
    let export = user.get("/export").await.ok();

    let other = Daybit::start("rewards.daily = [99]").await;
    other
        .send("POST /v1/restore", json!({ "users": [export] }))
        .await
        .ok();
    let restored = other.user("42");
    assert_eq!(restored.get("/export").await.ok(), export);
    restored.undo(day(TODAY)).await.has(json!({ "points": 10 }));
    restored
        .check_in()
        .await
        .has(json!({ "reward": { "points": 10 } }));
    restored
        .undo(day("2026-08-06"))
        .await
        .has(json!({ "points": 10 }));
}
