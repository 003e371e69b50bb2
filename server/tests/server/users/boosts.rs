//! Boosts for everyone on some days, and for one user.

use crate::harness::*;

const RULES: &str = "
boosts = [{ from = '2026-09-02', to = '2026-09-03', percent = 125 }]
rewards = { daily = [{ points = 7, cards = 1 }], daily_by = 'total', milestones = {} }
";

#[tokio::test]
async fn both_boosts_multiply_only_the_points_and_round_down_once() {
    let daybit = Daybit::start(RULES).await;
    let user = daybit.user("42");
    let boost = json!({ "percent": 150, "until": "2026-09-03T12:00:00Z" });
    user.send("PUT", "/boost", boost.clone())
        .await
        .has(json!({ "boost": boost }));

    // Rounding after each would give 12.
    let parts = json!([{ "rule": "daily", "points": 7 }, { "rule": "boosts", "points": 6 }]);
    user.daily("2026-09-02")
        .await
        .has(json!({ "reward": { "points": 13, "cards": 1, "parts": parts } }));
    user.daily("2026-09-03")
        .await
        .has(json!({ "reward": { "points": 8 }, "state": { "boost": null } }));
}

#[tokio::test]
async fn a_make_up_has_the_boost_of_the_day_that_it_checks() {
    let daybit = Daybit::start(RULES).await;
    let user = daybit.user("42");
    daybit.noon("2026-09-03").await;
    user.make_up("2026-09-01")
        .await
        .has(json!({ "reward": { "points": 7 } }));
    daybit.noon("2026-09-09").await;
    user.make_up("2026-09-03")
        .await
        .has(json!({ "reward": { "points": 8 } }));
}

#[tokio::test]
async fn only_the_key_sets_a_boost_and_100_percent_removes_it() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    let double = json!({ "percent": 200 });
    let own = daybit.request("PUT /v1/me/boost").json(&double);
    Reply::to(own.bearer_auth(user.token().await))
        .await
        .refused(403, "forbidden");
    user.send("PUT", "/boost", json!({ "percent": 1001 }))
        .await
        .refused(400, "invalid_request")
        .says("percent");

    for _ in 0..2 {
        user.send("PUT", "/boost", double.clone()).await.ok();
    }
    user.daily("2026-09-01").await;
    user.send("PUT", "/boost", json!({ "percent": 100 }))
        .await
        .has(json!({ "boost": null }));
    user.daily("2026-09-02").await;
    let changed = json!({ "type": "settings.changed" });
    user.ledger_has(json!([changed, { "points": 20 }, changed, { "points": 10 }]))
        .await;
}
