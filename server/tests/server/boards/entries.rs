//! Who is on a board, and when they leave it.

use crate::harness::*;

#[tokio::test]
async fn a_streak_leaves_the_board_when_it_ends_unless_a_freeze_protects_it() {
    struct Case {
        now: &'static str,
        by: &'static str,
        users: &'static [&'static str],
    }

    let daybit = Daybit::start("").await;
    let idle = daybit.user("idle");
    idle.import("2026-08-05..2026-08-07").await.ok();
    let protected = daybit.user("protected");
    protected.import("2026-08-06..2026-08-07").await.ok();
    protected.adjust(json!({ "freezes": 1 })).await.ok();
    let west = daybit.user("west");
    west.check_in_with(json!({ "zone": "America/Lima" }))
        .await
        .ok();

    let cases = [
        Case {
            now: "2026-08-08T23:59:59Z",
            by: "current",
            users: &["idle", "protected", "west"],
        },
        Case {
            now: "2026-08-09T00:00:00Z",
            by: "current",
            users: &["protected", "west"],
        },
        Case {
            now: "2026-08-09T05:00:00Z",
            by: "current",
            users: &["protected"],
        },
        Case {
            now: "2026-08-10T00:00:00Z",
            by: "current",
            users: &[],
        },
        Case {
            now: "2026-09-01T00:00:00Z",
            by: "month",
            users: &["west"],
        },
        Case {
            now: "2026-09-01T00:00:00Z",
            by: "longest",
            users: &["idle", "protected", "west"],
        },
    ];
    for Case { now, by, users } in cases {
        daybit.at(now).await;
        let board = daybit.get(&format!("/v1/leaderboard?by={by}")).await.ok();
        let entries = board["entries"].as_array().unwrap();
        assert_eq!(texts(entries, "user"), users, "{by} at {now}");
    }
}

#[tokio::test]
async fn the_page_lists_names_only_and_the_viewers_place() {
    let daybit = Daybit::start("").await;
    for (id, name, span) in [
        ("secret-1", Some("<b>Top</b>"), "2026-08-01..2026-08-07"),
        ("secret-2", None, "2026-08-02..2026-08-07"),
        ("secret-3", Some("Third"), "2026-08-03..2026-08-07"),
        ("secret-4", None, "2026-08-04..2026-08-07"),
    ] {
        let user = daybit.user(id);
        user.import(span).await.ok();
        user.settings(json!({ "name": name })).await.ok();
    }

    let token = daybit.user("secret-4").token().await;
    let page = Reply::to(daybit.request("GET /leaderboard").bearer_auth(token))
        .await
        .says("&lt;b&gt;Top")
        .says("Third")
        .says("Your place: 3, with 4 days.");
    // The header says who is signed in.
    let (_header, board) = page.text.split_once("<main>").unwrap();
    assert!(!board.contains("secret-"));

    let top = json!({ "entries": [
        { "rank": 1, "name": "<b>Top</b>", "value": 7 },
        { "rank": 2, "user": "secret-2", "name": null },
    ] });
    daybit.get("/v1/leaderboard?limit=2").await.has(top);
}

#[tokio::test]
async fn ended_values_are_swept_so_that_boards_stay_quick() {
    let (past, redis) = Daybit::with_redis("").await;
    past.user("42").daily("2020-01-01").await;
    let ended = async || {
        past.database()
            .count("standings WHERE streak > 0 OR month_days > 0")
            .await
    };
    past.caught_up().await;
    assert_eq!(ended().await, 1);

    let _on_real_clock = past
        .sibling("archive.every_seconds = 1", &redis.url())
        .without("TEST_CLOCK")
        .spawn();
    until("they are swept", async || ended().await == 0).await;
    past.get("/v1/leaderboard?by=longest")
        .await
        .has(json!({ "entries": [{ "value": 1 }] }));
}

#[tokio::test]
async fn thousands_of_ended_streaks_are_swept_and_those_alive_stay() {
    let (past, redis) = Daybit::with_redis("").await;
    let streak = days("2020-01-01..2020-01-03");
    let ended = (0..3500).map(|number| json!({ "user": number, "days": streak }));
    past.noon("2020-01-03").await;
    let import = json!({ "users": Vec::from_iter(ended) });
    past.send("POST /v1/import", import).await.ok();

    past.at(&chrono::Utc::now().to_rfc3339()).await;
    let alive = (0..1000).map(|number| json!({ "user": format!("alive-{number}") }));
    let check_ins = json!({ "check_ins": Vec::from_iter(alive) });
    past.send("POST /v1/check-ins", check_ins).await.ok();

    past.caught_up().await;
    let _on_real_clock = past.sibling("", &redis.url()).without("TEST_CLOCK").spawn();
    let unswept = async || past.database().count("standings WHERE streak = 3").await;
    until("they are swept", async || unswept().await == 0).await;
    let board = past.get("/v1/leaderboard?by=current&limit=1000").await.ok();
    let entries = board["entries"].as_array().unwrap();
    assert_eq!(entries.len(), 1000);
    assert!(entries.iter().all(|entry| entry["value"] == 1));
}

/// `third` has no name.
async fn three_streaks(config: &str) -> Daybit {
    let daybit = Daybit::start(config).await;
    let first = daybit.user("first");
    first.import("2026-08-05..2026-08-07").await.ok();
    first.settings(json!({ "name": "Owl" })).await.ok();
    let second = daybit.user("second");
    second.import("2026-08-06..2026-08-07").await.ok();
    second.settings(json!({ "name": "Lark" })).await.ok();
    daybit.user("third").import("2026-08-07").await.ok();
    daybit
}

async fn own_board(daybit: &Api, user: &str, query: &str) -> Reply {
    let token = daybit.user(user).token().await;
    let request = daybit.request(&format!("GET /v1/me/leaderboard{query}"));
    Reply::to(request.bearer_auth(token)).await
}

#[tokio::test]
async fn a_token_reads_a_board_with_its_own_place_and_nobodys_id() {
    let daybit = three_streaks("").await;
    assert_eq!(
        own_board(&daybit, "second", "").await.ok(),
        json!({
            "entries": [
                { "rank": 1, "name": "Owl", "value": 3, "mine": false },
                { "rank": 2, "name": "Lark", "value": 2, "mine": true },
            ],
            "place": { "rank": 2, "value": 2 },
        })
    );
    own_board(&daybit, "third", "?limit=1")
        .await
        .has(json!({ "entries": [{ "name": "Owl" }], "place": { "rank": 3, "value": 1 } }));
    assert_eq!(
        own_board(&daybit, "first", "?by=points").await.ok(),
        json!({ "entries": [], "place": null })
    );
}

#[tokio::test]
async fn only_the_key_asks_for_a_place_when_the_boards_are_off() {
    let daybit = three_streaks("leaderboard = false").await;
    own_board(&daybit, "second", "")
        .await
        .refused(404, "not_found");
    daybit
        .user("second")
        .get("/leaderboard")
        .await
        .has(json!({ "place": { "rank": 2, "value": 2 } }));
}

#[tokio::test]
async fn a_user_whose_value_has_just_fallen_is_not_ranked_below_themselves() {
    let daybit = three_streaks("").await;
    let first = daybit.user("first");
    first.adjust(json!({ "points": 100 })).await.ok();

    daybit.caught_up().await;
    let stop_the_boards =
        "UPDATE installation SET boards_through = 2 * last_batch, scored_through = 2 * last_batch";
    daybit.database().run(stop_the_boards).await;
    first.adjust(json!({ "points": -20 })).await.ok();
    first.correct("2026-08-05", "missed").await.ok();
    for (by, value) in [("points", 80), ("current", 2), ("longest", 2), ("month", 2)] {
        own_board(&daybit, "first", &format!("?by={by}"))
            .await
            .has(json!({ "place": { "rank": 1, "value": value } }));
    }
}

#[tokio::test]
async fn a_damaged_standing_stops_neither_the_boards_nor_an_erasure() {
    let daybit = three_streaks("").await;
    daybit.caught_up().await;
    daybit
        .database()
        .run("UPDATE standings SET longest = -1")
        .await;

    daybit.user("first").erase().await.is(204);
    daybit.user("second").daily("2026-08-08").await;
    daybit.caught_up().await;
    let longest = daybit.get("/v1/leaderboard?by=longest").await;
    longest.has(json!({ "entries": [{ "user": "second", "value": 3 }] }));
    let current = own_board(&daybit, "third", "?by=current").await;
    current.has(json!({ "place": { "rank": 2, "value": 1 } }));
}

#[tokio::test]
async fn a_track_that_another_server_has_just_made_gets_its_board() {
    let (first, redis) = Daybit::with_redis("").await;
    let second = first.sibling("", &redis.url()).start().await;
    for track in ["a", "b", "c", "d", "e"] {
        first
            .send(&format!("PUT /v1/tracks/{track}"), json!({}))
            .await
            .is(201);
        first.user("42").track(track).check_in().await.is(201);
        // It takes the check-in into the boards, though its own rules lack the track.
        second.get("/v1/leaderboard").await.is(200);

        first.caught_up().await;
        first
            .get(&format!("/v1/leaderboard?track={track}"))
            .await
            .has(json!({ "entries": [{ "user": "42", "value": 1 }] }));
    }
}
