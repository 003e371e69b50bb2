//! Clients that cannot choose their methods or their queries.

use crate::harness::*;

#[tokio::test]
async fn settings_take_a_post_as_they_take_a_patch() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.send("POST", "/settings", json!({ "name": "小明" }))
        .await
        .has(json!({ "name": "小明" }));

    let token = user.token().await;
    let as_user = |patch| {
        let request = daybit.request("POST /v1/me/settings");
        Reply::to(request.bearer_auth(&token).json(&patch))
    };
    as_user(json!({ "zone": "Asia/Shanghai" }))
        .await
        .has(json!({ "name": "小明", "zone": "Asia/Shanghai" }));
    as_user(json!({ "hidden_from_boards": false }))
        .await
        .refused(403, "forbidden");
}

#[tokio::test]
async fn cache_busters_are_ignored_and_other_unknown_parameters_are_not() {
    let daybit = Daybit::start("").await;
    for path in [
        "/v1/users/42?_t=1786104000000",
        "/v1/users/42?_=1&month=2026-07&_=2",
        "/v1/users/42/months?from=2026-07&_t&to=2026-08",
        "/v1/users/42/ledger?_=1",
        "/v1/events?_t=1&limit=5",
        "/v1/users?_t=1",
        "/v1/leaderboard?_=1&track=default",
    ] {
        daybit.get(path).await.is(200);
    }
    daybit
        .get("/v1/users/42?_t=1&month=2026-07")
        .await
        .has(json!({ "month": { "month": "2026-07" } }));
    daybit
        .get("/v1/users/42?_time=1")
        .await
        .refused(400, "invalid_request")
        .says("_time");
}
