//! A board within a group.

use crate::harness::*;

#[tokio::test]
async fn every_board_ranks_only_the_members_who_are_not_hidden() {
    let daybit = Daybit::start("goal = 20").await;
    daybit
        .group("class", json!({}), &["a", "b", "hidden", "absent"])
        .await;
    for (id, amount) in [("outsider", 900), ("hidden", 800), ("b", 30), ("a", 5)] {
        daybit
            .user(id)
            .activity("1", json!({ "amount": amount }))
            .await
            .ok();
    }
    let hide = json!({ "hidden_from_boards": true });
    daybit.user("hidden").settings(hide).await.ok();
    daybit.noon("2026-08-08").await;
    daybit
        .user("a")
        .activity("2", json!({ "amount": 40 }))
        .await
        .ok();

    for (query, wanted) in [
        ("by=amount&period=week", json!([["a", 45], ["b", 30]])),
        ("by=order&period=day&date=2026-08-07", json!([["b", 3]])),
        ("by=current", json!([["a", 1], ["b", 1]])),
        ("by=longest", json!([["a", 1], ["b", 1]])),
        ("by=month&limit=1", json!([["a", 1]])),
        ("by=points", json!([["a", 10], ["b", 10]])),
    ] {
        assert_eq!(
            json!(daybit.board(&format!("{query}&group=class")).await),
            wanted,
            "{query}"
        );
    }
    daybit.noon("2026-08-09").await;
    assert_eq!(
        json!(daybit.board("by=current&group=class").await),
        json!([["a", 1]])
    );
    daybit
        .get("/v1/leaderboard?group=none")
        .await
        .refused(404, "unknown_group");
}

#[tokio::test]
async fn a_user_sees_the_board_of_a_visible_group_that_they_are_in() {
    let daybit = Daybit::start("").await;
    daybit
        .group("family", json!({ "visible": true }), &["a", "b"])
        .await;
    daybit.group("payers", json!({}), &["a", "b"]).await;
    daybit
        .user("a")
        .settings(json!({ "name": "Lark" }))
        .await
        .ok();
    daybit.user("b").daily("2026-08-06..2026-08-07").await;
    daybit.user("a").check_in().await.is(201);
    let board = async |user, group| {
        let path = format!("/leaderboard?period=week&group={group}");
        daybit
            .user(user)
            .send_as_self("GET", &path, json!({}))
            .await
    };

    board("a", "family").await.has(json!({
        "entries": [
            { "rank": 1, "name": null, "value": 2, "mine": false, "user": ABSENT },
            { "rank": 2, "name": "Lark", "value": 1, "mine": true },
        ],
        "place": { "rank": 2, "value": 1 },
    }));
    for (user, group) in [("a", "payers"), ("outsider", "family"), ("a", "none")] {
        board(user, group).await.refused(404, "unknown_group");
    }
    let by_key = daybit
        .user("a")
        .get("/leaderboard?period=week&group=payers")
        .await;
    by_key.has(json!({ "place": { "rank": 2 } }));
}

#[tokio::test]
async fn members_do_not_see_one_who_has_left_a_private_tracks_audience() {
    let daybit = Daybit::start("tracks.lounge.audience = 'gold'").await;
    daybit
        .group("family", json!({ "visible": true }), &["a", "b"])
        .await;
    daybit.group("gold", json!({}), &["a", "b"]).await;
    for id in ["a", "b"] {
        daybit.user(id).track("lounge").check_in().await.is(201);
    }
    daybit
        .send("DELETE /v1/groups/gold/members/b", json!({}))
        .await
        .is(204);

    let user = daybit.user("a").track("lounge");
    let seen = user
        .send_as_self("GET", "/leaderboard?period=week&group=family", json!({}))
        .await;
    seen.has(json!({ "entries": [{ "mine": true }] }));
}

#[tokio::test]
async fn a_group_of_more_than_10000_has_no_boards() {
    let daybit = Daybit::start("").await;
    for thousand in 0..10 {
        let ids = Vec::from_iter((0..1000).map(|number| format!("{thousand}-{number}")));
        daybit
            .group(
                "all",
                json!({}),
                &Vec::from_iter(ids.iter().map(String::as_str)),
            )
            .await;
    }
    daybit.user("9-999").check_in().await.is(201);
    assert_eq!(
        json!(daybit.board("period=day&group=all").await),
        json!([["9-999", 1]])
    );

    daybit.group("all", json!({}), &["one-more"]).await;
    let refused = daybit.get("/v1/leaderboard?period=day&group=all").await;
    refused
        .refused(400, "invalid_request")
        .says("up to 10000 members");

    daybit
        .send("DELETE /v1/groups/all", json!({}))
        .await
        .is(204);
    assert_eq!(daybit.database().count("group_members").await, 0);
}
