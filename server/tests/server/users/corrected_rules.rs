//! After a correction or a change of rules, nothing is paid twice and no day changes its goal.

use serde_json::json;

use crate::harness::{Daybit, Reply};

#[tokio::test]
async fn a_lap_a_freeze_and_a_weekly_rung_are_not_paid_again_even_after_a_restore() {
    let config = "rewards = { daily = [0], milestones = {}, every = { 3 = 100 } }
        freezes.earn_every = 3
        tracks.gym = { days_per_week = 3, rewards.daily = [1, 20] }";
    let daybit = Daybit::start(config).await;
    let user = daybit.user("42");
    user.daily("2026-06-01..2026-06-03").await;
    user.correct("2026-06-01", "missed").await.ok();
    user.track("gym").daily("2026-06-03..2026-06-04").await;
    user.track("gym").correct("2026-06-03", "missed").await.ok();

    let restored = Daybit::start(config).await;
    restored.noon("2026-06-04").await;
    let users = json!({ "users": [user.get("/export").await.ok()] });
    restored.send("POST /v1/restore", users).await.ok();
    let user = restored.user("42");
    user.check_in()
        .await
        .has(json!({ "state": { "streak": { "current": 3 } } }));
    let last = user.track("gym").daily("2026-06-05").await;
    last.has(json!({ "state": { "points": 121 } }));
    user.state().await.has(json!({ "freezes": 1 }));

    user.daily("2026-06-05..2026-06-07")
        .await
        .has(json!({ "state": { "points": 221, "freezes": 2 } }));
}

const FULL_MONTH: &str = r#"rest_days = ["sat", "sun"]
    rewards = { daily = [0], milestones = {}, monthly = { full = 500 } }"#;

#[tokio::test]
async fn a_month_is_full_without_its_rest_days_and_pays_once() {
    let daybit = Daybit::start(FULL_MONTH).await;
    let user = daybit.user("42");
    daybit.noon("2026-05-29").await;
    user.import("2026-05-01 2026-05-04..2026-05-08 2026-05-11..2026-05-15")
        .await
        .ok();
    user.import("2026-05-18..2026-05-22 2026-05-25..2026-05-28")
        .await
        .ok();
    let prize = json!({ "days": 21, "full": true, "reached": false });
    user.state()
        .await
        .has(json!({ "upcoming": { "monthly": [prize] } }));

    user.check_in()
        .await
        .has(json!({ "reward": { "points": 500 } }));

    daybit
        .send(
            "PUT /v1/tracks/default",
            json!({ "rewards": { "daily": [0], "milestones": {}, "monthly": { "full": 500 } } }),
        )
        .await
        .ok();
    user.daily("2026-05-30..2026-05-31")
        .await
        .has(json!({ "state": { "points": 500 } }));
}

#[tokio::test]
async fn a_forgiven_outage_completes_a_month_but_a_pause_does_not() {
    let daybit = Daybit::start(FULL_MONTH).await;
    let user = daybit.user("42").in_utc().await;
    daybit.noon("2026-08-28").await;
    user.import("2026-08-03..2026-08-28").await.ok();
    user.pause("2026-08-31", "2026-08-31").await.ok();
    daybit.noon("2026-09-02").await;
    user.state().await.has(json!({ "points": 0 }));

    daybit.days_off("2026-08-31", "2026-08-31").await.ok();

    user.check_in()
        .await
        .has(json!({ "state": { "points": 500 } }));
    assert!(daybit.cli(&["verify"]).await.contains("0 differ"));
}

#[tokio::test]
async fn a_day_keeps_its_goal_and_a_late_one_has_the_goal_that_it_ended_with() {
    let daybit = Daybit::start("").await;
    let set_goal = async |goal: u32| {
        let rules = json!({ "goal": goal, "late_minutes": 600 });
        daybit.send("PUT /v1/tracks/default", rules).await.ok();
    };
    let begun = daybit.user("begun");
    let late = daybit.user("late");
    set_goal(50).await;
    begun.activity("a", json!({ "amount": 40 })).await.ok();
    set_goal(30).await;
    begun
        .state()
        .await
        .has(json!({ "checked_today": false, "progress": { "amount": 40, "goal": 50 } }));

    daybit.at("2026-08-08T01:00:00Z").await;
    set_goal(90).await;
    let activity = json!({ "amount": 30, "at": "2026-08-07T22:00:00Z" });
    late.activity("a", activity)
        .await
        .has(json!({ "new": true, "day": "2026-08-07" }));
}

#[tokio::test]
async fn a_repeated_activity_names_its_first_day_and_a_correction_clears_its_sum() {
    let daybit = Daybit::start("goal = 50").await;
    let user = daybit.user("42");
    let lesson = json!({ "amount": 30 });
    user.activity("first", lesson.clone()).await.ok();
    daybit.noon("2026-08-08").await;
    user.activity("first", lesson.clone())
        .await
        .has(json!({ "new": false, "day": "2026-08-07" }));

    user.activity("second", lesson.clone()).await.ok();
    user.correct("2026-08-08", "missed").await.ok();
    user.activity("third", lesson)
        .await
        .has(json!({ "new": false, "state": { "progress": { "amount": 30 } } }));
}

#[tokio::test]
async fn a_user_cannot_buy_a_card_that_they_cannot_spend_but_their_app_can() {
    let shop = "self_check_in = false\nshop.card = { price = 5, gives.cards = 1 }";
    let daybit = Daybit::start(shop).await;
    let user = daybit.user("42");
    user.adjust(json!({ "points": 20 })).await.ok();
    let order = json!({ "offer": "card" });
    let request = daybit
        .request("POST /v1/me/purchases")
        .bearer_auth(user.token().await);
    let own = request.header("Idempotency-Key", "own").json(&order);
    Reply::to(own).await.refused(409, "track_closed");
    user.buy("by-the-app", order)
        .await
        .has(json!({ "cards": 1 }));
}
