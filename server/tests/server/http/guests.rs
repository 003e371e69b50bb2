//! When there are guests, and what they see.

use super::access::{with_cookie, with_token};
use crate::harness::*;

async fn new_guest(daybit: &Api) -> String {
    Reply::to(daybit.request("GET /")).await.is(200).cookie()
}

#[tokio::test]
async fn guests_are_off_by_default_once_there_is_a_sign_in_or_a_webhook() {
    let provider = Provider::start(&[]).await;
    for config in [
        Receiver::new().config(),
        provider.config(),
        "sign_in_url = 'https://app.example.com/sign-in'".into(),
        "trusted_proxies = ['127.0.0.1']\ntrusted_user_header = 'Remote-User'".into(),
    ] {
        let daybit = Daybit::start(&config).await;
        let visit = Reply::to(daybit.request("GET /")).await.is(401);
        assert_eq!(visit.cookie(), "", "{config}");

        let daybit = Daybit::start(&format!("guests = true\n{config}")).await;
        let guest = new_guest(&daybit).await;
        with_cookie(&daybit, &guest, "POST /v1/me/check-ins")
            .await
            .is(201);
    }
}

#[tokio::test]
async fn with_guests_off_an_old_guests_cookie_and_link_stop_working() {
    let mut daybit = Daybit::start("").await;
    let cookie = new_guest(&daybit).await;
    let token = cookie.trim_start_matches("daybit=");
    with_cookie(&daybit, &cookie, "POST /v1/me/check-ins")
        .await
        .is(201);

    daybit.file("config.toml", "guests = false");
    daybit.restart("2026-08-08T12:00:00Z").await;

    for route in ["GET /", "GET /v1/me", "POST /v1/me/check-ins"] {
        with_cookie(&daybit, &cookie, route).await.is(401);
        with_token(&daybit, token, route).await.is(401);
    }
    Reply::to(daybit.request(&format!("GET /login?token={token}")))
        .await
        .is(401);
    let login = format!("GET /login?token={}", daybit.user("42").token().await);
    with_cookie(&daybit, &cookie, &login).await.is(303);
}

#[tokio::test]
async fn a_guest_sees_other_guests_names_but_no_accounts() {
    let daybit = Daybit::start("").await;
    for (id, name) in [("42", "Private Otter"), ("guest-1", "Public Heron")] {
        let user = daybit.user(id);
        user.settings(json!({ "name": name })).await.ok();
        user.check_in().await.is(201);
    }
    daybit.caught_up().await;
    let guest = new_guest(&daybit).await;

    with_cookie(&daybit, &guest, "GET /v1/me/leaderboard")
        .await
        .has(json!({ "entries": [{ "name": null, "value": 1 }, { "name": "Public Heron" }] }));
    let page = with_cookie(&daybit, &guest, "GET /leaderboard").await;
    let page = page.says("Public Heron").says("A signed-in user");
    assert!(!page.text.contains("Otter"));

    let token = daybit.user("7").token().await;
    with_token(&daybit, &token, "GET /leaderboard")
        .await
        .says("Private Otter");
}

#[tokio::test]
async fn a_start_without_the_file_does_not_let_guests_onto_a_webhook() {
    let (first, redis) = Daybit::with_redis(&Receiver::new().config()).await;
    let daybit = first
        .sibling("", &redis.url())
        .without("CONFIG")
        .start()
        .await;
    Reply::to(daybit.request("GET /")).await.is(401);
}
