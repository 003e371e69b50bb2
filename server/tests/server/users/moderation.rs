//! What only the API key may set for a user.

use serde_json::Value;

use crate::harness::*;

async fn leaders(daybit: &Api, board: &str) -> Vec<Value> {
    let found = daybit
        .get(&format!("/v1/leaderboard?by={board}"))
        .await
        .ok();
    let entries = found["entries"].as_array().unwrap();
    entries.iter().map(|entry| entry["user"].clone()).collect()
}

async fn as_themselves(daybit: &Api, user: &User, route: &str, body: Value) -> Reply {
    let request = daybit.request(route).bearer_auth(user.token().await);
    Reply::to(request.json(&body)).await
}

#[tokio::test]
async fn a_hidden_user_is_on_no_board_and_above_nobody_whatever_their_name() {
    let daybit = Daybit::start("").await;
    let cheat = daybit.user("cheat");
    let honest = daybit.user("honest");
    cheat.daily("2026-08-06..2026-08-07").await;
    honest.check_in().await.is(201);
    cheat.settings(json!({ "name": "First" })).await.is(200);
    assert_eq!(leaders(&daybit, "current").await, ["cheat", "honest"]);

    let hidden = json!({ "hidden_from_boards": true });
    cheat.settings(hidden.clone()).await.has(hidden);
    for name in [Value::Null, json!("Again")] {
        let patch = json!({ "name": name });
        as_themselves(&daybit, &cheat, "PATCH /v1/me/settings", patch)
            .await
            .is(200);
        for board in ["current", "longest", "month", "points"] {
            assert_eq!(leaders(&daybit, board).await, ["honest"]);
        }
    }
    let page = async |user| as_themselves(&daybit, user, "GET /leaderboard", json!({})).await;
    page(&honest).await.says(r#"data-place="1""#);
    page(&cheat).await.says("taken off the leaderboard");
    let listed = json!({ "users": [{ "user": "cheat" }] });
    daybit
        .get("/v1/users?name=again&min_streak=2")
        .await
        .has(listed);

    let shown = json!({ "hidden_from_boards": false });
    as_themselves(&daybit, &cheat, "PATCH /v1/me/settings", shown.clone())
        .await
        .refused(403, "forbidden");
    cheat.settings(shown).await.is(200);
    assert_eq!(leaders(&daybit, "current").await, ["cheat", "honest"]);
    page(&honest).await.says(r#"data-place="2""#);
}

#[tokio::test]
async fn a_user_stays_hidden_through_an_export_and_a_restore() {
    let daybit = Daybit::start("").await;
    let cheat = daybit.user("cheat");
    let hidden = json!({ "hidden_from_boards": true });
    cheat.check_in().await.is(201);
    cheat.settings(hidden.clone()).await.is(200);
    let export = cheat.get("/export").await.ok();

    cheat.erase().await.is(204);
    cheat
        .state()
        .await
        .has(json!({ "hidden_from_boards": false }));
    let restore = json!({ "users": [export], "include_erased": true });
    daybit
        .send("POST /v1/restore", restore)
        .await
        .has(json!({ "restored": 1 }));
    cheat.state().await.has(hidden);
    assert!(leaders(&daybit, "current").await.is_empty());
}

#[tokio::test]
async fn the_key_can_force_a_zone_change_which_uses_none_of_the_limit() {
    let daybit = Daybit::start("zone_changes_per_month = 1").await;
    let user = daybit.user("42");
    let forced = |zone: &str| json!({ "zone": zone, "force": true });
    user.settings(json!({ "zone": "UTC" })).await.is(200);
    user.settings(forced("Europe/Paris")).await.is(200);
    user.settings(json!({ "zone": "Europe/Rome" }))
        .await
        .is(200);
    user.settings(json!({ "zone": "Europe/Oslo" }))
        .await
        .refused(409, "too_many_changes");

    as_themselves(
        &daybit,
        &user,
        "PATCH /v1/me/settings",
        forced("Europe/Oslo"),
    )
    .await
    .refused(403, "forbidden");
    user.settings(forced("Europe/Oslo"))
        .await
        .has(json!({ "zone": "Europe/Oslo" }));
}

#[tokio::test]
async fn force_does_not_unlock_a_zone_that_is_the_same_for_everyone() {
    let daybit = Daybit::start("user_zones = false").await;
    let patch = json!({ "zone": "Europe/Oslo", "force": true });
    daybit
        .user("42")
        .settings(patch)
        .await
        .refused(409, "zone_locked");
}
