//! Users whom a proxy in front has signed in.

use reqwest::RequestBuilder;

use crate::harness::*;

async fn behind(proxy: &str) -> Daybit {
    let config = format!("trusted_proxies = ['{proxy}']\ntrusted_user_header = 'Remote-User'");
    Daybit::start(&config).await
}

fn naming(daybit: &Api, user: &str, route: &str) -> RequestBuilder {
    daybit.request(route).header("remote-user", user.as_bytes())
}

#[tokio::test]
async fn the_header_outranks_a_cookie_and_a_token_outranks_the_header() {
    let daybit = behind("127.0.0.1").await;
    let cookie = format!("daybit={}", daybit.user("7").token().await);

    let check_in = naming(&daybit, "小明", "POST /v1/me/check-ins").header("cookie", cookie);
    Reply::to(check_in)
        .await
        .is(201)
        .has(json!({ "state": { "user": "小明" } }));
    let token = daybit.user("7").token().await;
    Reply::to(naming(&daybit, "小明", "GET /v1/me").bearer_auth(token))
        .await
        .has(json!({ "user": "7" }));

    let settings = Reply::to(naming(&daybit, "小明", "GET /settings")).await;
    let settings = settings.says("小明");
    assert!(!settings.text.contains("/logout"));
    assert_eq!(settings.header("set-cookie"), "");
}

#[tokio::test]
async fn the_header_is_ignored_from_anywhere_else() {
    let daybit = behind("10.0.0.0/8").await;
    let request = naming(&daybit, "42", "GET /v1/me").header("x-forwarded-for", "10.0.0.1");
    Reply::to(request).await.refused(401, "unauthorized");
}

#[tokio::test]
async fn the_header_gives_no_more_than_a_cookie_would() {
    let daybit = behind("127.0.0.1").await;
    let forged = naming(&daybit, "42", "POST /v1/me/check-ins");
    Reply::to(forged.header("sec-fetch-site", "cross-site"))
        .await
        .refused(403, "forbidden");
    Reply::to(naming(&daybit, "42", "GET /v1/users/42"))
        .await
        .refused(403, "forbidden");
    Reply::to(naming(&daybit, "42", "GET /admin/points"))
        .await
        .is(401);
}

#[tokio::test]
async fn a_header_that_names_nobody_for_sure_is_refused() {
    let daybit = behind("127.0.0.1").await;
    let me = |user| naming(&daybit, user, "GET /v1/me");
    for (request, reason) in [
        (me("42").header("remote-user", "7"), "twice"),
        (me("guest-1"), "own guests"),
        (me(".."), "cannot be"),
        (me(""), "send the API key or a token"),
    ] {
        let reply = Reply::to(request).await;
        reply.refused(401, "unauthorized").says(reason);
    }
}

#[tokio::test]
async fn the_header_works_beside_a_token_of_the_proxys_own() {
    let daybit = behind("127.0.0.1").await;
    for token in [SigningKey::es256("a").token(json!({})), "opaque".into()] {
        let check_in = || naming(&daybit, "7", "POST /v1/me/check-ins").bearer_auth(&token);

        Reply::to(check_in())
            .await
            .has(json!({ "state": { "user": "7" } }));
        Reply::to(check_in().header("sec-fetch-site", "cross-site"))
            .await
            .refused(403, "forbidden");
        Reply::to(daybit.request("GET /v1/me").bearer_auth(&token))
            .await
            .refused(401, "unauthorized");
    }
}
