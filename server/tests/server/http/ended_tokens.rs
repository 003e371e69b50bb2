//! Tokens stop working when their user is erased, and when the key ends them.

use futures_util::future::join_all;
use jsonwebtoken::Algorithm;
use serde_json::Value;

use super::access::{in_an_hour, mint, with_cookie, with_token};
use crate::harness::*;

const CHECK_IN: &str = "POST /v1/me/check-ins";

fn self_signed(iat: Value) -> String {
    let claims = json!({ "sub": "42", "exp": in_an_hour(), "iat": iat });
    mint(SECRET, Algorithm::HS256, &claims)
}

async fn log_in(daybit: &Api, token: &str) -> Reply {
    Reply::to(daybit.request(&format!("GET /login?token={token}"))).await
}

async fn assert_refused(daybit: &Api, token: &str) {
    for route in [
        CHECK_IN,
        "GET /v1/me",
        "GET /v1/me/ledger",
        "GET /v1/me/export",
    ] {
        with_token(daybit, token, route)
            .await
            .refused(401, "unauthorized");
    }
    with_cookie(daybit, &format!("daybit={token}"), "GET /")
        .await
        .is(401);
    log_in(daybit, token).await.is(401);
}

#[tokio::test]
async fn an_erased_users_tokens_stay_ended_though_the_user_comes_back() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let other = daybit.sibling("", &redis.url()).start().await;
    let user = daybit.user("42");
    let now = chrono::Utc::now();
    let earlier = [
        user.token().await,
        self_signed(now.timestamp().into()),
        self_signed(now.timestamp_millis().into()),
        self_signed((now.timestamp() + 3000).into()),
    ];
    with_token(&daybit, &earlier[0], CHECK_IN).await.is(201);

    user.erase().await.is(204);
    for token in &earlier {
        assert_refused(&other, token).await;
    }
    assert_eq!(daybit.database().count("users").await, 0);

    with_token(&other, &user.token().await, CHECK_IN)
        .await
        .is(201);
    for token in &earlier {
        assert_refused(&other, token).await;
    }
}

#[tokio::test]
async fn after_an_erasure_a_token_without_iat_waits_for_a_write_by_the_key() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    let undated = self_signed(Value::Null);
    with_token(&daybit, &undated, CHECK_IN).await.is(201);
    user.erase().await.is(204);

    user.state().await.ok();
    with_token(&daybit, &user.token().await, CHECK_IN)
        .await
        .is(201);
    assert_refused(&daybit, &undated).await;
    with_token(&daybit, &undated, CHECK_IN).await.says("`iat`");

    user.settings(json!({ "name": "Back" })).await.ok();
    with_token(&daybit, &undated, CHECK_IN).await.is(200);
}

#[tokio::test]
async fn check_ins_in_flight_do_not_bring_an_erased_user_back() {
    let daybit = Daybit::start("limits.user_requests_per_minute = 0").await;
    let user = daybit.user("42");
    for _life in 0..10 {
        let token = user.token().await;
        let check_ins = || join_all((0..20).map(|_| with_token(&daybit, &token, CHECK_IN)));

        let (_, erased, _) = tokio::join!(check_ins(), user.erase(), check_ins());

        erased.is(204);
        assert_eq!(daybit.database().count("users").await, 0);
    }
}

#[tokio::test]
async fn the_key_ends_a_users_tokens_links_and_cookies_and_nothing_else() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    let token = user.token().await;
    let of_another = daybit.user("7").token().await;
    let cookie = log_in(&daybit, &token).await.is(303).cookie();
    with_cookie(&daybit, &cookie, CHECK_IN).await.is(201);
    with_token(&daybit, &token, "DELETE /v1/me/tokens")
        .await
        .refused(403, "forbidden");

    user.send("DELETE", "/tokens", json!({})).await.is(204);

    with_cookie(&daybit, &cookie, "GET /v1/me").await.is(401);
    assert_refused(&daybit, &token).await;
    redis.run::<()>(&["FLUSHALL"]);
    user.adjust(json!({ "points": 1 })).await.ok();
    assert_refused(&daybit, &token).await;
    assert_refused(&daybit, &self_signed(Value::Null)).await;
    with_token(&daybit, &user.token().await, "GET /v1/me")
        .await
        .has(json!({ "points": 11 }));
    with_token(&daybit, &of_another, "GET /v1/me").await.is(200);
}

#[tokio::test]
async fn ending_the_tokens_of_a_user_who_has_not_written_stores_no_user() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    let token = user.token().await;

    user.send("DELETE", "/tokens", json!({})).await.is(204);

    assert_refused(&daybit, &token).await;
    assert_eq!(daybit.database().count("users").await, 0);
}
