//! A user's own goal and reminder time, and who may make up days.

use serde_json::Value;

use crate::harness::*;

const GOALS: &str = "goal = 20\ngoals = [10, 20, 50]";

fn amount(amount: u32) -> Value {
    json!({ "amount": amount })
}

#[tokio::test]
async fn a_user_picks_a_listed_goal_and_a_lower_one_counts_at_once() {
    let daybit = Daybit::start(&format!("{GOALS}\nself_check_in = false")).await;
    let user = daybit.user("42");
    let pick = async |goal: Value| {
        user.send_as_self("POST", "/preferences", json!({ "goal": goal }))
            .await
    };
    pick(json!(50))
        .await
        .has(json!({ "progress": { "goal": 50 }, "preferences": { "goal": 50 } }));
    user.activity("a", amount(30)).await.is(200);
    pick(json!(1))
        .await
        .refused(400, "invalid_request")
        .says("`goals`");
    pick(json!(10))
        .await
        .has(json!({ "checked_today": true, "points": 10 }));
    pick(json!(50))
        .await
        .has(json!({ "checked_today": true, "points": 10 }));
    pick(Value::Null)
        .await
        .has(json!({ "progress": { "goal": 20 }, "preferences": { "goal": null } }));

    user.preferences(json!({ "goal": 7 }))
        .await
        .has(json!({ "progress": { "goal": 7 } }));
    user.preferences(json!({ "goal": 0 }))
        .await
        .refused(400, "invalid_request");
    daybit.noon("2026-08-08").await;
    user.activity("b", amount(7)).await.is(201);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_goal_belongs_to_one_track_and_needs_one_there() {
    let daybit = Daybit::start(&format!("[tracks.xp]\n{GOALS}\n[tracks.gym]\ngoal = 3")).await;
    let user = daybit.user("42");
    user.preferences(json!({ "goal": 10 }))
        .await
        .refused(400, "invalid_request");
    user.track("xp")
        .preferences(json!({ "goal": 10 }))
        .await
        .ok();
    user.track("xp")
        .preferences(json!({ "goal": 10 }))
        .await
        .ok();
    user.track("gym")
        .state()
        .await
        .has(json!({ "progress": { "goal": 3 } }));
    let event = json!({ "type": "settings.changed", "track": "xp", "preferences": { "goal": 10 } });
    user.ledger_has(json!([event])).await;
}

#[tokio::test]
async fn a_late_activity_goes_by_the_goal_that_the_user_had_on_its_day() {
    let daybit = Daybit::start(&format!("{GOALS}\nlate_minutes = 10080")).await;
    let user = daybit.user("42").in_utc().await;
    user.preferences(json!({ "goal": 50 })).await.ok();
    daybit.noon("2026-08-14").await;
    user.preferences(json!({ "goal": 10 })).await.ok();

    let late = |amount| json!({ "amount": amount, "at": "2026-08-07T12:00:00Z" });
    user.activity("a", late(49)).await.is(200);
    user.activity("b", late(1))
        .await
        .is(201)
        .has(json!({ "day": "2026-08-07" }));
    let months = user.get("/months?from=2026-08&to=2026-08").await.ok();
    assert_eq!(months["months"][0]["amounts"], json!({ "7": 50 }));
}

#[tokio::test]
async fn a_late_activitys_key_lasts_for_as_long_as_its_repeat_would_count() {
    let daybit = Daybit::start("goal = 20\nlate_minutes = 10080").await;
    let user = daybit.user("42").in_utc().await;
    let lesson = json!({ "amount": 10, "at": "2026-08-07T12:00:00Z" });
    user.activity("a", lesson.clone()).await.is(200);
    daybit.noon("2026-08-14").await;
    user.activity("a", lesson)
        .await
        .is(200)
        .has(json!({ "new": false }));
    assert_eq!(user.ledger().await.len(), 2);
}

#[tokio::test]
async fn a_tracks_own_reminder_time_comes_before_the_users_and_the_tracks() {
    let config = "notices.remind_at = '20:00'\ntracks.gym.notices.remind_at = '20:00'";
    let daybit = Daybit::start(config).await;
    let user = daybit.user("42").in_utc().await;
    let gym = user.track("gym");
    user.check_in().await.is(201);
    gym.check_in().await.is(201);
    user.settings(json!({ "remind_at": "18:00" })).await.ok();
    gym.preferences(json!({ "remind_at": "07:00" })).await.ok();

    let reminded_by = async |now| {
        daybit.at(now).await;
        daybit.notices_done().await;
        let events = daybit.filtered_events("type=reminder.due").await;
        Vec::from_iter(events.iter().map(|event| event["track"].clone()))
    };
    assert_eq!(reminded_by("2026-08-08T07:00:00Z").await, ["gym"]);
    assert_eq!(
        reminded_by("2026-08-08T18:00:00Z").await,
        ["gym", "default"]
    );
}

#[tokio::test]
async fn a_lost_streak_can_be_told_before_late_check_ins_end() {
    let config = "late_minutes = 10080\nnotices = { streak_lost = true, lost_after_minutes = 60 }";
    let daybit = Daybit::start(config).await;
    daybit.user("42").in_utc().await.check_in().await.is(201);
    for (now, lost) in [("2026-08-09T00:59:00Z", 0), ("2026-08-09T01:00:00Z", 1)] {
        daybit.at(now).await;
        daybit.notices_done().await;
        assert_eq!(daybit.filtered_events("type=streak.lost").await.len(), lost);
    }
}

#[tokio::test]
async fn users_may_make_up_where_they_may_not_check_in_and_the_other_way_round() {
    let config = "self_check_in = false\nmake_up.by_user = true
                  tracks.gym = { self_check_in = true, make_up.by_user = false }";
    let daybit = Daybit::start(config).await;
    let user = daybit.user("42");
    for (user, check_in, make_up) in [(&user, 403, 201), (&user.track("gym"), 201, 403)] {
        user.send_as_self("POST", "/check-ins", json!({}))
            .await
            .is(check_in);
        user.send_as_self("POST", "/make-ups", json!({ "day": "2026-08-06" }))
            .await
            .is(make_up);
    }
}

#[tokio::test]
async fn keys_that_need_another_are_refused_by_name() {
    let daybit = Daybit::start("").await;
    for (keys, words) in [
        (json!({ "goals": [1] }), "goals: it needs `goal`"),
        (json!({ "goal_unit": "XP" }), "goal_unit: it needs `goal`"),
        (
            json!({ "goal": 1, "goals": [1, 2, 1] }),
            "1 is listed twice",
        ),
        (
            json!({ "notices": { "lost_after_minutes": 0 } }),
            "needs `streak_lost",
        ),
        (
            json!({ "days_per_week": 3, "streak_repair": { "price": 1 } }),
            "only a daily track",
        ),
    ] {
        daybit
            .send("PUT /v1/tracks/new", keys)
            .await
            .refused(400, "invalid_request")
            .says(words);
    }
}
