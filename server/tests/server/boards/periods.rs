//! The boards of days, weeks and months. 1 June 2026 is a Monday.

use crate::harness::*;

fn pairs(entries: &[(&str, i64)]) -> Vec<(String, i64)> {
    entries
        .iter()
        .map(|&(user, value)| (user.into(), value))
        .collect()
}

#[tokio::test]
async fn last_months_board_stays_and_spending_does_not_lower_it() {
    let daybit = Daybit::start("").await;
    daybit.user("b").daily("2026-06-28").await;
    daybit.user("a").daily("2026-06-29..2026-06-30").await;
    daybit.user("a").adjust(json!({ "points": -20 })).await.ok();
    daybit.user("b").daily("2026-07-01..2026-07-03").await;

    let june = json!({ "from": "2026-06-01", "to": "2026-06-30", "entries": [
        { "rank": 1, "user": "a", "value": 20 },
        { "rank": 2, "user": "b", "value": 10 },
    ] });
    daybit
        .get("/v1/leaderboard?by=earned&period=month&date=2026-06-15")
        .await
        .has(june);
    let this_week = json!({ "from": "2026-06-29", "to": "2026-07-05", "entries": [
        { "user": "b", "value": 3 },
        { "user": "a", "value": 2 },
    ] });
    daybit
        .get("/v1/leaderboard?period=week")
        .await
        .has(this_week);
    daybit
        .get("/v1/leaderboard")
        .await
        .has(json!({ "from": ABSENT, "to": ABSENT }));
}

#[tokio::test]
async fn a_write_counts_on_the_users_own_date_that_it_is_for() {
    let daybit = Daybit::start(
        "make_up = { cost = 3, before_first = true }\nrewards.milestones = { 2 = 10 }",
    )
    .await;
    daybit.at("2026-06-30T20:00:00Z").await;
    let east = daybit.user("east");
    east.check_in_with(json!({ "zone": "Asia/Tokyo" }))
        .await
        .is(201);
    let west = daybit.user("west").in_utc().await;
    west.check_in().await.is(201);
    daybit.noon("2026-07-02").await;
    west.make_up("2026-06-29").await.is(201);

    let june = "period=month&date=2026-06-01";
    assert_eq!(daybit.board(june).await, pairs(&[("west", 2)]));
    assert_eq!(
        daybit.board(&format!("{june}&by=earned")).await,
        pairs(&[("west", 20)])
    );
    assert_eq!(daybit.board("period=month").await, pairs(&[("east", 1)]));

    west.undo(json!({ "day": "2026-06-29" })).await.ok();
    assert_eq!(
        daybit.board(&format!("{june}&by=earned")).await,
        pairs(&[("west", 10)])
    );
}

#[tokio::test]
async fn the_earliest_follow_undos_hiding_merges_and_erasures() {
    let daybit = Daybit::start("").await;
    for id in ["z", "y", "x", "w", "v"] {
        daybit.user(id).settings(json!({ "name": id })).await.ok();
        daybit.user(id).check_in().await.is(201);
    }
    let earliest = async || daybit.board("by=order&period=day").await;
    let place_of_last = async || {
        let seen = daybit
            .user("v")
            .get("/leaderboard?by=order&period=day")
            .await;
        seen.ok()["place"].clone()
    };
    assert_eq!(place_of_last().await, json!({ "rank": 5, "value": 5 }));

    daybit
        .user("z")
        .undo(json!({ "day": "2026-08-07" }))
        .await
        .ok();
    let hidden = json!({ "hidden_from_boards": true });
    daybit.user("y").settings(hidden).await.ok();
    assert_eq!(earliest().await, pairs(&[("x", 3), ("w", 4), ("v", 5)]));
    assert_eq!(place_of_last().await, json!({ "rank": 3, "value": 5 }));

    daybit.user("z").check_in().await.is(201);
    daybit.user("w").erase().await.is(204);
    daybit.user("v").merge("x").await.ok();
    assert_eq!(earliest().await, pairs(&[("z", 1), ("v", 3)]));
    assert_eq!(place_of_last().await, json!({ "rank": 2, "value": 3 }));
    assert_eq!(
        daybit.board("by=earned&period=day").await,
        pairs(&[("v", 20), ("z", 10)])
    );
}

#[tokio::test]
async fn a_user_keeps_their_order_when_an_undone_duplicate_is_merged_into_them() {
    let daybit = Daybit::start("").await;
    for id in ["real", "duplicate"] {
        daybit.user(id).check_in().await.is(201);
    }
    daybit
        .user("duplicate")
        .undo(json!({ "day": "2026-08-07" }))
        .await
        .ok();
    daybit.user("real").merge("duplicate").await.ok();
    assert_eq!(
        daybit.board("by=order&period=day").await,
        pairs(&[("real", 1)])
    );
    assert_eq!(
        daybit.board("by=earned&period=day").await,
        pairs(&[("real", 10)])
    );
}

#[tokio::test]
async fn the_top_of_many_blocks_is_exact_and_a_tie_lets_the_earlier_users_in() {
    let daybit = Daybit::start("rewards.daily = [{ points = { min = 1, max = 300 } }]").await;
    daybit.check_in_many(1000).await;
    daybit.caught_up().await;
    let feed = daybit.all_events("/v1/events").await;
    let earned = |event: &serde_json::Value| event["points"].as_i64().unwrap();
    let mut points = Vec::from_iter(feed.iter().map(earned));
    points.sort_by_key(|points| -points);

    for limit in [1, 3, 100, 1000] {
        let top = daybit
            .board(&format!("by=earned&period=week&limit={limit}"))
            .await;
        assert_eq!(
            Vec::from_iter(top.iter().map(|entry| entry.1)),
            points[..limit]
        );
    }
    let mut first = texts(&feed[..3], "user");
    first.sort();
    let tied = daybit.board("period=month&limit=3").await;
    assert_eq!(Vec::from_iter(tied.into_iter().map(|entry| entry.0)), first);
}

#[tokio::test]
async fn a_place_among_the_earliest_counts_only_the_users_with_a_name() {
    let daybit = Daybit::start("").await;
    daybit.check_in_many(300).await;
    let in_order = texts(&daybit.all_events("/v1/events").await, "user");
    let named_orders = [1, 2, 7, 8, 9, 17, 100, 255, 256, 257, 258, 300];
    for order in named_orders {
        let user = daybit.user(&in_order[order - 1]);
        user.settings(json!({ "name": "Lark" })).await.ok();
    }
    for order in named_orders.into_iter().chain([3, 16, 254, 299]) {
        let earlier = named_orders.iter().filter(|other| **other < order).count();
        let seen = daybit
            .user(&in_order[order - 1])
            .get("/leaderboard?by=order&period=day")
            .await;
        seen.has(json!({ "place": { "rank": earlier + 1, "value": order } }));
    }
}

#[tokio::test]
async fn a_new_week_start_applies_to_past_weeks_too() {
    let daybit = Daybit::start("").await;
    daybit.noon("2026-06-01").await;
    let gym = json!({ "rewards": { "daily": [10] } });
    daybit.send("PUT /v1/tracks/gym", gym).await.ok();
    daybit
        .user("42")
        .track("gym")
        .daily("2026-06-06..2026-06-08")
        .await;
    let week = "track=gym&period=week&by=earned&date=2026-06-08";
    assert_eq!(daybit.board(week).await, pairs(&[("42", 10)]));

    let from_sunday = json!({ "week_start": "sun" });
    daybit.send("PUT /v1/tracks/gym", from_sunday).await.ok();
    daybit.caught_up().await;
    let wanted = json!({ "from": "2026-06-07", "entries": [{ "value": 20 }] });
    daybit
        .get(&format!("/v1/leaderboard?{week}"))
        .await
        .has(wanted);
    // Three days, two weeks and a month.
    assert_eq!(daybit.database().count("scores").await, 6);
}

#[tokio::test]
async fn old_periods_are_deleted_and_come_back_when_they_are_kept_again() {
    let (past, redis) = Daybit::with_redis("").await;
    let user = past.user("42");
    user.settings(json!({ "name": "Lark" })).await.ok();
    user.daily("2020-01-30..2020-01-31").await;
    let january = "by=earned&period=month&date=2020-01-01";
    past.caught_up().await;
    assert_eq!(past.board(january).await, pairs(&[("42", 20)]));

    past.at(&chrono::Utc::now().to_rfc3339()).await;
    let mut on_real_clock = past.sibling("", &redis.url()).without("TEST_CLOCK").spawn();
    until("they are deleted", async || {
        past.database().count("scores").await == 0
    })
    .await;
    assert_eq!(
        past.database().count("board_counts WHERE period > 0").await,
        0
    );
    let refused = past.get(&format!("/v1/leaderboard?{january}")).await;
    refused.refused(400, "invalid_request").says("stats.days");
    on_real_clock
        .process
        .stop(nix::sys::signal::Signal::SIGTERM);

    past.noon("2020-06-01").await;
    past.caught_up().await;
    assert_eq!(past.board(january).await, pairs(&[("42", 20)]));
}

#[tokio::test]
async fn other_periods_can_be_read_while_a_tracks_weeks_are_worked_out_again() {
    let daybit = Daybit::start("").await;
    daybit.user("42").check_in().await.is(201);
    daybit.caught_up().await;

    // The pass is too long to end.
    let many_users = "UPDATE installation SET last_user_number = 1000000000000";
    daybit.database().run(many_users).await;
    let from_sunday = json!({ "week_start": "sun" });
    daybit
        .send("PUT /v1/tracks/default", from_sunday)
        .await
        .ok();
    daybit
        .get("/v1/leaderboard?period=week")
        .await
        .refused(503, "store_unavailable");
    let month = json!({ "entries": [{ "user": "42" }], "behind": ABSENT });
    daybit.get("/v1/leaderboard?period=month").await.has(month);
}

#[tokio::test]
async fn a_period_that_lacks_users_is_refused_and_one_that_only_trails_is_read() {
    let daybit = Daybit::start("").await;
    daybit.user("42").check_in().await.is(201);
    daybit.caught_up().await;

    let _stopped = daybit.database().hold_writes().await;
    daybit.noon("2024-08-07").await;
    let refused = daybit.get("/v1/leaderboard?period=week").await;
    refused
        .refused(503, "store_unavailable")
        .says("still being worked out");
    assert_eq!(
        daybit.board("period=week&date=2026-08-07").await,
        pairs(&[("42", 1)])
    );
}

#[tokio::test]
async fn parameters_that_do_not_go_together_are_refused_with_the_cause() {
    let daybit = Daybit::start("").await;
    for (query, cause) in [
        ("by=days", "needs a `period`"),
        ("by=current&period=week", "with a `period`"),
        ("by=order&period=week", "needs `period=day`"),
        ("date=2026-08-07", "`date` needs a `period`"),
        ("period=year", "period"),
        ("period=day&date=2025-07-02", "kept from 2025-07-03 on"),
    ] {
        let refused = daybit.get(&format!("/v1/leaderboard?{query}")).await;
        refused.refused(400, "invalid_request").says(cause);
    }
    for query in [
        "period=month&date=2025-07-02",
        "period=week&date=9999-12-31",
    ] {
        assert_eq!(daybit.board(query).await, []);
    }
}
