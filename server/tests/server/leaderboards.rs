use crate::harness::*;

#[tokio::test]
async fn a_streak_leaves_the_board_when_it_ends_unless_a_freeze_protects_it() {
    let daybit = Daybit::start("").await;
    daybit
        .user("idle")
        .import("2026-08-05..2026-08-07")
        .await
        .ok();
    daybit
        .user("protected")
        .import("2026-08-06..2026-08-07")
        .await
        .ok();
    daybit
        .user("protected")
        .adjust(json!({ "freezes": 1 }))
        .await
        .ok();
    daybit
        .user("west")
        .check_in_with(json!({ "zone": "America/Lima" }))
        .await
        .ok();
    daybit.drained().await;
    for (now, by, users) in [
        (
            "2026-08-08T23:59:59Z",
            "current",
            &["idle", "protected", "west"][..],
        ),
        ("2026-08-09T00:00:00Z", "current", &["protected", "west"]),
        ("2026-08-09T05:00:00Z", "current", &["protected"]),
        ("2026-08-10T00:00:00Z", "current", &[]),
        ("2026-09-01T00:00:00Z", "month", &["west"]),
        (
            "2026-09-01T00:00:00Z",
            "longest",
            &["idle", "protected", "west"],
        ),
    ] {
        daybit.at(now).await;
        let board = daybit.get(&format!("/v1/leaderboard?by={by}")).await.ok();
        assert_eq!(
            texts(board["entries"].as_array().unwrap(), "user"),
            users,
            "{by} at {now}"
        );
    }
}

#[tokio::test]
async fn the_page_lists_names_only_and_the_viewers_place() {
    let daybit = Daybit::start("").await;
    for (id, name, first) in [
        ("secret-1", Some("<b>Top</b>"), 1),
        ("secret-2", None, 2),
        ("secret-3", Some("Third"), 3),
        ("secret-4", None, 4),
    ] {
        daybit
            .user(id)
            .import(&format!("2026-08-0{first}..2026-08-07"))
            .await
            .ok();
        daybit.user(id).settings(json!({ "name": name })).await.ok();
    }
    daybit.drained().await;
    let page = Reply::to(
        daybit
            .request("GET /leaderboard")
            .bearer_auth(daybit.user("secret-4").token().await),
    )
    .await;
    assert!(
        !page
            .says("&lt;b&gt;Top")
            .says("Third")
            .says("Your place: 3, with 4 days.")
            .text
            .contains("secret-")
    );
    let top = json!({ "entries": [{ "rank": 1, "name": "<b>Top</b>", "value": 7 }, { "rank": 2, "user": "secret-2", "name": null }] });
    daybit.get("/v1/leaderboard?limit=2").await.has(top);
}

#[tokio::test]
async fn ended_values_are_swept_so_that_boards_stay_quick() {
    let (past, redis) = Daybit::with_redis("").await;
    past.user("42").daily("2020-01-01").await;
    past.drained().await;
    let ended = async || {
        past.database()
            .count("standings WHERE streak > 0 OR month_days > 0")
            .await
    };
    assert_eq!(ended().await, 1);
    let _now = past
        .sibling("archive.every_seconds = 1", &redis.url())
        .without("TEST_CLOCK")
        .spawn();
    until("they are swept", async || ended().await == 0).await;
    past.get("/v1/leaderboard?by=longest")
        .await
        .has(json!({ "entries": [{ "value": 1 }] }));
}
