//! Tokens from an identity provider.

use std::time::Instant;

use futures_util::future::join_all;

use crate::harness::*;

async fn me(daybit: &Api, token: String) -> Reply {
    Reply::to(daybit.request("GET /v1/me").bearer_auth(token)).await
}

/// Once it has asked for the keys.
async fn start(provider: &Provider, more_keys: &str) -> Daybit {
    let daybit = Daybit::start(&(provider.config() + more_keys)).await;
    until("it asks for the keys", async || provider.fetches() > 0).await;
    daybit
}

#[tokio::test]
async fn every_algorithm_signs_a_user_in_beside_daybits_own_tokens() {
    let keys = [
        SigningKey::rs256("a"),
        SigningKey::ps256("b"),
        SigningKey::es256("c"),
        SigningKey::es384("d"),
        SigningKey::eddsa("e"),
    ];
    let of_no_use = json!({ "kty": "AKP", "alg": "ML-DSA-44", "use": 7 });
    let mut published = vec![of_no_use];
    published.extend(keys.iter().map(SigningKey::public));
    let provider = Provider::start(&published).await;
    let daybit = start(&provider, "").await;

    for (key, status) in keys.iter().zip([201, 200, 200, 200, 200]) {
        let token = key.token(json!({ "aud": ["other", "streaks"] }));
        Reply::to(daybit.request("POST /v1/me/check-ins").bearer_auth(&token))
            .await
            .is(status)
            .has(json!({ "state": { "user": "42" } }));
        Reply::to(daybit.request("GET /v1/events").bearer_auth(&token))
            .await
            .refused(403, "forbidden");
    }
    me(&daybit, daybit.user("7").token().await).await.is(200);
}

#[tokio::test]
async fn a_token_that_is_not_for_this_site_is_told_why() {
    let key = SigningKey::es256("a");
    let for_encryption = SigningKey::es256("b");
    let mut published = for_encryption.public();
    published["use"] = json!("enc");
    let provider = Provider::start(&[key.public(), published]).await;
    let daybit = start(&provider, "").await;
    let now = chrono::Utc::now().timestamp();

    for (changes, reason) in [
        (json!({ "iss": "another" }), "`iss` is not"),
        (json!({ "iss": null }), "no `iss`"),
        (json!({ "aud": "another" }), "`aud` does not"),
        (json!({ "aud": [] }), "`aud` does not"),
        (json!({ "aud": null }), "no `aud`"),
        (json!({ "exp": null }), "no `exp`"),
        (json!({ "exp": now - 5 }), "has expired"),
        (json!({ "nbf": now + 600 }), "not valid yet"),
        (json!({ "sub": null }), "no `sub`"),
        (json!({ "sub": "" }), "1 to 128 bytes"),
        (json!({ "sub": "guest-1" }), "own guests"),
    ] {
        let reply = me(&daybit, key.token(changes)).await;
        reply.refused(401, "unauthorized").says(reason);
    }
    for stranger in [SigningKey::es256("a"), for_encryption] {
        let reply = me(&daybit, stranger.token(json!({}))).await;
        reply.refused(401, "unauthorized").says("not signed with");
    }
}

#[tokio::test]
async fn an_email_address_names_the_user_only_if_a_claim_says_that_it_is_verified() {
    let key = SigningKey::es256("a");
    let provider = Provider::start(&[key.public()]).await;
    let email = "user@example.com";
    for (more_keys, proof) in [
        ("claim = 'email'", "email_verified"),
        ("claim = 'email'\nverified_claim = 'xms_edov'", "xms_edov"),
    ] {
        let daybit = start(&provider, more_keys).await;
        let with = |value| key.token(json!({ "email": email, proof: value }));
        for verified in [json!(true), json!("true")] {
            let reply = me(&daybit, with(verified)).await;
            reply.has(json!({ "user": email }));
        }
        for unverified in [json!(false), json!("false"), json!(null)] {
            let reply = me(&daybit, with(unverified)).await;
            reply.refused(401, "unauthorized").says("not verified");
        }
    }
}

#[tokio::test]
async fn another_claim_can_name_the_audience() {
    let key = SigningKey::rs256("a");
    let provider = Provider::start(&[key.public()]).await;
    let daybit = start(&provider, "audience_claim = 'client_id'").await;

    let of_cognito = json!({ "aud": null, "client_id": "streaks" });
    me(&daybit, key.token(of_cognito)).await.is(200);
    for (changes, reason) in [
        (json!({ "client_id": "another" }), "`client_id` does not"),
        (json!({}), "no `client_id`"),
    ] {
        let reply = me(&daybit, key.token(changes)).await;
        reply.refused(401, "unauthorized").says(reason);
    }
}

#[tokio::test]
async fn a_session_has_its_own_length_and_outlasts_the_providers_token() {
    let key = SigningKey::es256("a");
    let provider = Provider::start(&[key.public()]).await;
    let daybit = start(&provider, "").await;
    let token = key.token(json!({ "exp": chrono::Utc::now().timestamp() + 5 }));

    let login = daybit.request(&format!("GET /login?token={token}"));
    let cookie = Reply::to(login).await.is(303).cookie();
    until("the provider's token expires", async || {
        me(&daybit, token.clone()).await.status == Some(401)
    })
    .await;

    Reply::to(daybit.request("GET /v1/me").header("cookie", cookie))
        .await
        .has(json!({ "user": "42" }));
}

#[tokio::test]
async fn a_login_link_takes_a_token_that_is_too_long_for_a_cookie() {
    let key = SigningKey::es256("a");
    let provider = Provider::start(&[key.public()]).await;
    let daybit = start(&provider, "").await;
    let token = key.token(json!({ "groups": "a-group ".repeat(700) }));

    let login = daybit.request(&format!("GET /login?token={token}"));
    let cookie = Reply::to(login).await.is(303).cookie();
    assert!(cookie.len() < 4096, "{cookie}");
    Reply::to(daybit.request("GET /v1/me").header("cookie", cookie))
        .await
        .has(json!({ "user": "42" }));
}

#[tokio::test]
async fn a_new_key_works_at_once_and_made_up_ones_share_a_fetch() {
    let old = SigningKey::es256("old");
    let new = SigningKey::es256("new");
    let provider = Provider::start(&[old.public()]).await;
    let daybit = start(&provider, "").await;
    me(&daybit, old.token(json!({}))).await.is(200);

    provider.publish(&[old.public(), new.public()]);
    let since = Instant::now();
    for reply in join_all((0..20).map(|_| me(&daybit, new.token(json!({}))))).await {
        reply.is(200);
    }
    let made_up = SigningKey::es256("made up");
    for _ in 0..50 {
        me(&daybit, made_up.token(json!({}))).await.is(401);
    }
    let allowed = 2 + since.elapsed().as_secs() as usize / 10;
    assert!(provider.fetches() <= allowed, "{}", provider.fetches());
}

#[tokio::test]
async fn a_key_that_is_withdrawn_stops_working_even_if_none_takes_its_place() {
    let old = SigningKey::es256("old");
    for successors in [vec![SigningKey::es256("new").public()], Vec::new()] {
        let provider = Provider::start(&[old.public()]).await;
        let mut daybit = start(&provider, "refresh_seconds = 1").await;
        me(&daybit, old.token(json!({}))).await.is(200);

        provider.publish(&successors);
        until("the old key is refused", async || {
            me(&daybit, old.token(json!({}))).await.status == Some(401)
        })
        .await;

        provider.go_down();
        daybit.restart(NOW).await;
        me(&daybit, old.token(json!({}))).await.is(503);
    }
}

#[tokio::test]
async fn known_keys_work_while_the_provider_is_down_even_after_a_restart() {
    let key = SigningKey::es256("a");
    let provider = Provider::start(&[key.public()]).await;
    let mut daybit = start(&provider, "refresh_seconds = 1").await;
    me(&daybit, key.token(json!({}))).await.is(200);

    provider.go_down();
    daybit.until_logged("502 Bad Gateway").await;
    me(&daybit, key.token(json!({}))).await.is(200);
    daybit.restart(NOW).await;
    me(&daybit, key.token(json!({}))).await.is(200);
    me(&daybit, SigningKey::es256("b").token(json!({})))
        .await
        .refused(503, "store_unavailable");
}
