//! Groups that an API key makes, and who is in them.

use crate::harness::*;

#[tokio::test]
async fn a_group_shows_who_has_checked_in_and_the_streak_that_they_share() {
    let daybit = Daybit::start("").await;
    daybit
        .group("pair", json!({ "name": "Two friends" }), &["b", "a", "a"])
        .await;
    daybit.user("a").import("2026-05-01..2026-08-06").await.ok();
    daybit.user("b").import("2026-04-01..2026-08-07").await.ok();

    let shared_streak = json!({ "current": 98, "waiting_for": ["a"] });
    daybit.get("/v1/groups/pair").await.has(json!({
        "id": "pair", "name": "Two friends", "size": 2, "visible": false, "next": null,
        "shared_streak": shared_streak,
        "members": [
            { "user": "a", "checked_today": false, "streak": { "current": 98 } },
            { "user": "b", "checked_today": true, "streak": { "current": 129 } },
        ],
    }));
    let first =
        json!({ "members": [{ "user": "a" }], "next": "a", "shared_streak": shared_streak });
    daybit.get("/v1/groups/pair?limit=1").await.has(first);
    let second = json!({ "members": [{ "user": "b" }], "next": null });
    daybit
        .get("/v1/groups/pair?limit=1&after=a")
        .await
        .has(second);

    daybit
        .send("PUT /v1/tracks/gym", json!({ "days_per_week": 3 }))
        .await
        .ok();
    let in_gym = json!({ "shared_streak": null, "members": [{}, { "checked_today": false }] });
    daybit.get("/v1/groups/pair?track=gym").await.has(in_gym);
}

#[tokio::test]
async fn a_large_group_is_paged_and_users_do_not_see_its_members() {
    let daybit = Daybit::start("").await;
    let ids = Vec::from_iter((0..201).map(|number| format!("{number:03}")));
    let users = Vec::from_iter(ids.iter().map(String::as_str));
    daybit
        .group("school", json!({ "visible": true }), &users)
        .await;

    let first = daybit.get("/v1/groups/school?limit=150").await;
    let first = first
        .has(json!({ "size": 201, "shared_streak": null, "next": "149" }))
        .ok();
    let rest = daybit
        .get("/v1/groups/school?after=149")
        .await
        .has(json!({ "next": null }))
        .ok();
    let listed = [first, rest].map(|page| texts(page["members"].as_array().unwrap(), "user"));
    assert_eq!(listed.concat(), ids);

    let seen = async || daybit.user("000").get("/groups").await.ok()["groups"][0].clone();
    assert!(holds(&seen().await, &json!({ "size": 201, "members": [] })));
    daybit
        .send("DELETE /v1/groups/school/members/200", json!({}))
        .await
        .is(204);
    assert_eq!(seen().await["members"].as_array().unwrap().len(), 200);
}

#[tokio::test]
async fn members_see_only_a_visible_group_and_no_id_or_hidden_name() {
    let daybit = Daybit::start("").await;
    daybit
        .group("club", json!({ "name": "Club" }), &["secret-1", "secret-2"])
        .await;
    let rude = json!({ "name": "Rude", "hidden_from_boards": true });
    daybit.user("secret-2").settings(rude).await.ok();
    daybit.user("secret-2").check_in().await.is(201);
    let own_groups = async || {
        daybit
            .user("secret-1")
            .send_as_self("GET", "/groups", json!({}))
            .await
    };
    own_groups().await.has(json!({ "groups": [] }));

    let shown = daybit
        .send("PUT /v1/groups/club", json!({ "visible": true }))
        .await;
    shown.has(json!({ "name": "Club", "size": 2, "visible": true }));
    let seen = own_groups().await.has(json!({ "groups": [{
        "id": "club",
        "shared_streak": { "current": 0, "waiting_for": ABSENT },
        "members": [
            { "name": null, "checked_today": true, "mine": false, "can_nudge": false },
            { "checked_today": false, "mine": true, "can_nudge": false },
        ],
    }] }));
    assert!(!seen.text.contains("secret"), "{}", seen.text);
}

#[tokio::test]
async fn each_change_can_be_repeated_and_bad_input_is_refused() {
    let daybit = Daybit::start("").await;
    let send = async |route| daybit.send(route, json!({})).await;
    send("PUT /v1/groups/g/members/42")
        .await
        .refused(404, "unknown_group");
    for (route, size) in [
        ("PUT /v1/groups/g", 0),
        ("PUT /v1/groups/g/members/42", 1),
        ("DELETE /v1/groups/g/members/42", 0),
    ] {
        send(route).await.ok();
        send(route).await.ok();
        let listed = json!({ "groups": [{ "id": "g", "size": size }], "next": null });
        daybit.get("/v1/groups").await.has(listed);
    }
    send("PUT /v1/groups/a%20b")
        .await
        .refused(400, "invalid_request")
        .says("a group's id");
    let too_many = json!({ "users": vec!["42"; 1001] });
    let refused = daybit.send("POST /v1/groups/g/members", too_many).await;
    refused.refused(400, "invalid_request").says("1000");

    send("DELETE /v1/groups/g").await.is(204);
    send("DELETE /v1/groups/g").await.is(204);
    daybit
        .get("/v1/groups/g")
        .await
        .refused(404, "unknown_group");
}

#[tokio::test]
async fn a_merge_moves_a_users_places_and_an_erasure_removes_them() {
    let daybit = Daybit::start("").await;
    daybit.group("both", json!({}), &["old", "new"]).await;
    daybit.group("one", json!({}), &["old", "never-seen"]).await;
    daybit.group("paid", json!({}), &["guest-1"]).await;
    for id in ["old", "guest-1"] {
        daybit.user(id).check_in().await.is(201);
    }
    for from in ["old", "never-seen", "guest-1"] {
        daybit.user("new").merge(from).await.ok();
    }
    let alone = json!({ "size": 1, "members": [{ "user": "new", "checked_today": true }] });
    for group in ["both", "one"] {
        daybit
            .get(&format!("/v1/groups/{group}"))
            .await
            .has(alone.clone());
    }

    daybit.group("one", json!({}), &["never-seen"]).await;
    for id in ["new", "never-seen"] {
        daybit.user(id).erase().await.is(204);
    }
    let empty = json!({ "size": 0 });
    daybit
        .get("/v1/groups")
        .await
        .has(json!({ "groups": [empty, empty, empty] }));
    assert_eq!(daybit.database().count("group_members").await, 0);
}
