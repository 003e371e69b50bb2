//! Points, milestones, laps, freezes, corrections and adjustments.

use futures_util::future::join_all;

use crate::harness::*;

const RULES: &str = "
make_up = { per_month = 1, cost = 4 }
rewards = { daily = [2, 4, 6], milestones = { 6 = 200 }, every = { 9 = 3000 } }
freezes = { earn_every = 4, max_held = 2 }
";

#[tokio::test]
async fn the_ladder_holds_its_last_step_and_a_milestone_is_paid_once_in_a_life() {
    let daybit = Daybit::start(RULES).await;
    let user = daybit.user("42");
    user.daily("2026-09-01..2026-09-04")
        .await
        .has(json!({ "reward": { "points": 6, "freezes": 1 }, "state": { "points": 18 } }));
    user.daily("2026-09-05..2026-09-06").await.has(json!({
        "reward": { "points": 206, "milestones": [6] },
        "state": { "points": 230 },
    }));
    user.daily("2026-11-01..2026-11-06")
        .await
        .has(json!({ "reward": { "points": 6, "milestones": [] } }));
}

#[tokio::test]
async fn a_make_up_earns_the_milestone_and_the_lap_that_it_completes() {
    let daybit = Daybit::start(RULES).await;
    let user = daybit.user("42");
    user.daily("2026-09-02..2026-09-04 2026-09-06..2026-09-09")
        .await
        .has(json!({ "state": { "points": 30, "freezes": 1 } }));

    user.make_up("2026-09-05").await.has(json!({
        "cost": 4,
        "reward": { "points": 200, "milestones": [6], "freezes": 1 },
        "state": { "points": 226 },
    }));

    user.adjust(json!({ "cards": 1 }))
        .await
        .has(json!({ "make_ups_left": 1 }));
    user.make_up("2026-09-01")
        .await
        .has(json!({ "cost": 0, "reward": { "points": 3000 }, "state": { "cards": 0 } }));
    user.daily("2026-09-10")
        .await
        .has(json!({ "reward": { "points": 6 } }));
}

#[tokio::test]
async fn what_cannot_be_paid_for_changes_nothing() {
    let daybit = Daybit::start(RULES).await;
    let user = daybit.user("42");
    user.make_up("2026-08-06")
        .await
        .refused(409, "not_enough_points");

    user.adjust(json!({ "points": 3 })).await.ok();
    user.adjust(json!({ "points": -4, "freezes": 1 }))
        .await
        .refused(409, "not_enough_balance");
    user.adjust(json!({ "points": i64::MAX }))
        .await
        .refused(400, "invalid_request");

    user.state()
        .await
        .has(json!({ "points": 3, "freezes": 0, "make_ups_left": 1 }));
}

#[tokio::test]
async fn a_freeze_covers_one_day_and_is_stored_by_the_next_write() {
    let daybit = Daybit::start(RULES).await;
    let back = daybit.user("back");
    let gone = daybit.user("gone");
    back.daily("2026-09-26..2026-09-29").await;
    gone.daily("2026-09-26..2026-09-29").await;

    daybit.noon("2026-10-01").await;
    back.get("?month=2026-09").await.has(json!({
        "freezes": 0,
        "streak": { "current": 4 },
        "month": { "frozen": [30], "count": 4 },
    }));
    assert_eq!(back.ledger().await.len(), 4);

    back.check_in()
        .await
        .has(json!({ "state": { "streak": { "current": 5, "total": 5 } } }));
    let spent = json!({
        "type": "day.frozen",
        "day": "2026-09-30",
        "freezes": -1,
        "at": "2026-10-01T12:00:00Z",
    });
    assert!(holds(&back.ledger().await[4], &spent));

    daybit.noon("2026-12-01").await;
    gone.get("?month=2026-10").await.has(json!({
        "freezes": 0,
        "streak": { "current": 0, "longest": 4 },
        "month": { "frozen": [] },
    }));

    gone.adjust(json!({ "freezes": 1 })).await.ok();
    daybit.noon("2026-12-05").await;
    gone.state()
        .await
        .has(json!({ "freezes": 1, "month": { "frozen": [] } }));
}

#[tokio::test]
async fn a_revoked_day_earns_nothing_the_second_time() {
    let daybit = Daybit::start(RULES).await;
    let user = daybit.user("42");
    user.check_in()
        .await
        .has(json!({ "state": { "points": 2 } }));

    user.correct("2026-08-07", "missed")
        .await
        .has(json!({ "checked_today": false, "points": 2 }));
    user.check_in()
        .await
        .is(201)
        .has(json!({ "reward": { "points": 0 }, "state": { "points": 2 } }));

    user.correct("2026-08-08", "checked")
        .await
        .refused(409, "day_in_future");
}

#[tokio::test]
async fn an_idempotency_key_applies_once_and_only_to_its_own_request() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    let repeats = (0..20).map(|_| user.adjust_once("order-1", json!({ "cards": 1 })));
    for reply in join_all(repeats).await {
        reply.is(200).has(json!({ "cards": 1 }));
    }

    user.adjust_once("order-1", json!({ "cards": 2 }))
        .await
        .refused(409, "idempotency_conflict");
    daybit
        .user("43")
        .adjust_once("order-1", json!({ "cards": 2 }))
        .await
        .has(json!({ "cards": 2 }));
    assert_eq!(texts(&user.ledger().await, "key"), ["order-1"]);

    user.send("POST", "/adjustments", json!({ "cards": 1, "reason": "x" }))
        .await
        .refused(400, "invalid_request")
        .says("Idempotency-Key");
}

#[tokio::test]
async fn an_adjustments_source_is_in_its_event_and_counts_in_a_repeat() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    let refund = json!({ "points": 5, "source": "refunds" });
    for _ in 0..2 {
        user.adjust_once("order-1", refund.clone())
            .await
            .has(json!({ "points": 5 }));
    }
    for other in [
        json!({ "points": 5, "source": "gifts" }),
        json!({ "points": 5 }),
    ] {
        user.adjust_once("order-1", other)
            .await
            .refused(409, "idempotency_conflict");
    }
    user.ledger_has(json!([refund])).await;
}

#[tokio::test]
async fn racing_writes_neither_overspend_nor_get_lost() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    let missed = days("2026-07-20..2026-08-06");

    let (make_ups, _) = tokio::join!(
        join_all(missed.iter().map(|day| user.make_up(day))),
        join_all((0..30).map(async |_| user.adjust(json!({ "points": 1 })).await.is(200))),
    );

    let granted = make_ups.iter().filter(|reply| reply.status == Some(201));
    assert_eq!(granted.count(), 3);
    user.state()
        .await
        .has(json!({ "points": 30, "make_ups_left": 0, "streak": { "total": 3 } }));
}

#[tokio::test]
async fn a_make_up_that_states_a_price_is_charged_no_other() {
    let daybit = Daybit::start("make_up.cost = 20").await;
    let user = daybit.user("42");
    user.adjust(json!({ "points": 20, "cards": 1 })).await.ok();
    let make_up = async |day: &str, points: u32, cards: u32| {
        let body = json!({ "day": day, "price": { "points": points, "cards": cards } });
        daybit.send("POST /v1/users/42/make-ups", body).await
    };

    for (points, cards) in [(0, 1), (0, 0), (21, 0), (20, 1)] {
        make_up("2026-08-06", points, cards)
            .await
            .refused(409, "price_changed")
            .says("20 in points and 0 in cards");
    }
    make_up("2026-08-06", 20, 0)
        .await
        .is(201)
        .has(json!({ "cost": 20, "state": { "points": 0, "cards": 1 } }));

    // The price is now a card, but a repeat charges nothing.
    make_up("2026-08-06", 20, 0).await.is(200);
    make_up("2026-08-05", 20, 0)
        .await
        .refused(409, "price_changed");
    make_up("2026-08-05", 0, 1)
        .await
        .has(json!({ "cost": 0, "state": { "cards": 0 } }));
}
