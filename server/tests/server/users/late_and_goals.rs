//! Check-ins that arrive after their day, and days that activities fill.

use crate::harness::*;

#[tokio::test]
async fn a_lesson_synced_after_midnight_is_paid_and_returns_its_freeze() {
    let daybit = Daybit::start("late_minutes = 60").await;
    let user = daybit.user("42").in_utc().await;
    user.adjust(json!({ "freezes": 1 })).await.ok();
    user.check_in().await.is(201);
    daybit.at("2026-08-09T00:20:00Z").await;
    user.check_in()
        .await
        .has(json!({ "state": { "freezes": 0 } }));

    user.check_in_with(json!({ "at": "2026-08-08T23:10:00Z" }))
        .await
        .refused(409, "too_late");
    let lesson = json!({ "at": "2026-08-08T23:50:00Z" });
    user.check_in_with(lesson.clone()).await.has(json!({
        "day": "2026-08-08", "reward": { "points": 10 },
        "state": { "freezes": 1, "streak": { "current": 3 }, "month": { "made_up": [] } },
    }));
    user.check_in_with(lesson.clone()).await.is(200);

    let as_user = daybit
        .request("POST /v1/me/check-ins")
        .bearer_auth(user.token().await);
    Reply::to(as_user.json(&lesson))
        .await
        .refused(403, "forbidden");
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn activities_count_once_each_and_check_the_day_at_its_goal() {
    let daybit = Daybit::start("goal = 50").await;
    let user = daybit.user("42");
    let thirty = json!({ "amount": 30 });

    for _repeat in 0..2 {
        user.activity("first", thirty.clone()).await.has(json!({
            "new": false, "state": { "progress": { "amount": 30, "goal": 50 } },
        }));
    }
    user.activity("first", json!({ "amount": 31 }))
        .await
        .refused(409, "idempotency_conflict");
    user.activity("second", thirty)
        .await
        .is(201)
        .has(json!({ "reward": { "points": 10 } }));

    daybit.noon("2026-08-08").await;
    user.state()
        .await
        .has(json!({ "progress": { "amount": 0 } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_refusal_of_another_day_names_the_zone_that_decided() {
    let daybit = Daybit::start("").await;
    let request = json!({ "day": "2026-08-07", "zone": "Pacific/Kiritimati" });
    daybit
        .user("42")
        .check_in_with(request)
        .await
        .refused(409, "day_changed")
        .says("Pacific/Kiritimati");
}
