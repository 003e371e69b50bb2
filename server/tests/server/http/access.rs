//! The API key, tokens, guests and other sites.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jsonwebtoken::Algorithm;
use ring::hmac;
use serde_json::Value;

use crate::harness::*;

/// Spelled out, so that it shares no mistake with the server's library.
pub(super) fn mint(secret: &str, algorithm: Algorithm, claims: &Value) -> String {
    let hash = match algorithm {
        Algorithm::HS256 => hmac::HMAC_SHA256,
        Algorithm::HS512 => hmac::HMAC_SHA512,
        other => panic!("cannot sign with {other:?}"),
    };
    let header = json!({ "typ": "JWT", "alg": algorithm });
    let header = BASE64_URL_SAFE_NO_PAD.encode(header.to_string());
    let claims = BASE64_URL_SAFE_NO_PAD.encode(claims.to_string());
    let message = format!("{header}.{claims}");

    let key = hmac::Key::new(hash, secret.as_bytes());
    let signature = BASE64_URL_SAFE_NO_PAD.encode(hmac::sign(&key, message.as_bytes()));
    format!("{message}.{signature}")
}

pub(super) fn in_an_hour() -> i64 {
    chrono::Utc::now().timestamp() + 3600
}

pub(super) async fn with_token(daybit: &Api, token: &str, route: &str) -> Reply {
    Reply::to(daybit.request(route).bearer_auth(token)).await
}

pub(super) async fn with_cookie(daybit: &Api, cookie: &str, route: &str) -> Reply {
    Reply::to(daybit.request(route).header("cookie", cookie)).await
}

#[tokio::test]
async fn a_token_from_any_library_reaches_its_own_user_and_nothing_else() {
    let daybit = Daybit::start("").await;
    let claims = json!({ "sub": 42, "exp": in_an_hour() as f64 + 0.5, "aud": "app" });
    let token = mint(SECRET, Algorithm::HS256, &claims);

    with_token(&daybit, &token, "POST /v1/me/check-ins")
        .await
        .is(201)
        .has(json!({ "state": { "user": "42" } }));
    let state = with_token(&daybit, &token, "GET /v1/me").await.ok();
    assert!(state["basis"].is_string());

    for route in [
        "GET /v1/users/42",
        "GET /v1/events",
        "GET /metrics",
        "GET /v1/export",
        "POST /v1/import",
        "PUT /v1/test-clock",
        "DELETE /v1/me",
        "POST /v1/me/tokens",
        "POST /v1/me/adjustments",
        "PUT /v1/me/days/2026-08-01",
    ] {
        with_token(&daybit, &token, route)
            .await
            .refused(403, "forbidden");
        Reply::to(daybit.request(route))
            .await
            .refused(401, "unauthorized");
    }
    daybit.get("/v1/me").await.refused(403, "forbidden");

    let session = format!("daybit_console={token}");
    with_cookie(&daybit, &session, "GET /admin/user?id=42")
        .await
        .is(401);
}

#[tokio::test]
async fn a_bad_token_is_refused_and_never_becomes_a_guest() {
    let daybit = Daybit::start("").await;
    let good = json!({ "sub": "42", "exp": in_an_hour() });
    let expired = json!({ "sub": "42", "exp": in_an_hour() - 3602 });
    let endless = json!({ "sub": "42" });
    let bad_user = json!({ "sub": "..", "exp": in_an_hour() });

    for token in [
        mint(SECRET, Algorithm::HS256, &expired),
        mint(SECRET, Algorithm::HS256, &endless),
        mint(SECRET, Algorithm::HS256, &bad_user),
        mint(SECRET, Algorithm::HS512, &good),
        mint(KEY, Algorithm::HS256, &good),
        "nonsense".into(),
    ] {
        with_token(&daybit, &token, "GET /v1/me")
            .await
            .refused(401, "unauthorized");

        let cookie = format!("daybit={token}");
        let page = with_cookie(&daybit, &cookie, "GET /").await.is(401);
        assert_eq!(page.cookie(), "");

        let login = daybit.request(&format!("GET /login?token={token}"));
        assert_eq!(Reply::to(login).await.is(401).cookie(), "");
    }
}

#[tokio::test]
async fn a_token_may_come_from_a_clock_that_is_ahead_or_counts_milliseconds() {
    let daybit = Daybit::start("").await;
    let now = chrono::Utc::now().timestamp();
    for (claims, status) in [
        (json!({ "sub": 1, "exp": now + 3600, "nbf": now + 30 }), 200),
        (
            json!({ "sub": 1, "exp": now + 3600, "nbf": now + 600 }),
            401,
        ),
        (json!({ "sub": 1, "exp": (now + 3600) * 1000 }), 200),
        (json!({ "sub": 1, "exp": (now - 2) * 1000 }), 401),
        (json!({ "sub": 1, "exp": (now - 2) * 1_000_000 }), 401),
    ] {
        let token = mint(SECRET, Algorithm::HS256, &claims);
        with_token(&daybit, &token, "GET /v1/me").await.is(status);
    }
}

#[tokio::test]
async fn a_login_sets_a_cookie_that_outlives_its_token() {
    let daybit = Setup::new("")
        .await
        .with("PUBLIC_URL", "https://app.example/streaks/")
        .start()
        .await;
    let link = daybit
        .cli(&["token", "42", "--link", "--expires-in", "1000"])
        .await;
    let path = link.trim().strip_prefix("https://app.example").unwrap();

    let login = Reply::to(daybit.request(&format!("GET {path}&next=/calendar/2026")))
        .await
        .is(303);
    assert_eq!(login.header("location"), "/streaks/calendar/2026");
    let (attributes, seconds) = login.header("set-cookie").split_once("; Max-Age=").unwrap();
    assert!(
        attributes.ends_with("; HttpOnly; SameSite=Lax; Secure; Path=/streaks"),
        "{attributes}"
    );
    assert_eq!(seconds, "34560000");

    let elsewhere = Reply::to(daybit.request(&format!("GET {path}&next=//other.example"))).await;
    assert_eq!(elsewhere.header("location"), "/streaks/");
}

#[tokio::test]
async fn a_guest_keeps_an_identity_and_can_erase_it() {
    let daybit = Daybit::start("").await;
    let first = Reply::to(daybit.request("GET /")).await.is(200);
    let as_guest = async |route| with_cookie(&daybit, &first.cookie(), route).await;

    let check_in = as_guest("POST /v1/me/check-ins").await.is(201).ok();
    let id = check_in["state"]["user"].as_str().unwrap();
    assert!(id.starts_with("guest-"));

    let page = as_guest("GET /").await;
    assert!(page.header("set-cookie").ends_with("Max-Age=34560000"));

    as_guest("DELETE /v1/me").await.is(204);
    daybit.user(id).state().await.has(json!({ "points": 0 }));
}

#[tokio::test]
async fn guests_and_self_check_in_can_be_turned_off() {
    let daybit = Daybit::start("guests = false\nself_check_in = false\nleaderboard = false").await;
    Reply::to(daybit.request("GET /")).await.is(401);

    let token = daybit.user("42").token().await;
    with_token(&daybit, &token, "POST /v1/me/check-ins")
        .await
        .refused(403, "forbidden");
    let make_up = daybit
        .request("POST /v1/me/make-ups")
        .bearer_auth(&token)
        .body(r#"{"day":"2026-08-06"}"#);
    Reply::to(make_up).await.is(403);
    let form = daybit
        .request("POST /calendar/2026-08")
        .bearer_auth(&token)
        .body("check_in=today");
    Reply::to(form).await.is(303);
    let state = with_token(&daybit, &token, "GET /v1/me").await;
    state.has(json!({ "checked_today": false }));
    with_token(&daybit, &token, "GET /leaderboard")
        .await
        .is(404);

    daybit.user("42").check_in().await.is(201);
}

#[tokio::test]
async fn another_site_cannot_write_with_the_cookie() {
    let daybit = Daybit::start("embed_origins = ['https://host.example']").await;
    let cookie = format!("daybit={}", daybit.user("guest-1").token().await);
    let sign_in = daybit
        .request("POST /admin/sign-in")
        .body(format!("key={KEY}"));
    let console = Reply::to(sign_in).await.is(303).cookie();

    for (header, value) in [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("origin", "https://host.example"),
        ("origin", "null"),
    ] {
        for route in [
            "POST /v1/me/check-ins",
            "POST /calendar/2026-08",
            "POST /settings/erase",
            "POST /admin/user/erase?id=1",
            "POST /login",
            "POST /logout",
        ] {
            let request = daybit
                .request(route)
                .header("cookie", format!("{cookie}; {console}"))
                .header(header, value);
            Reply::to(request.body("check_in=today&sure=on"))
                .await
                .refused(403, "forbidden");
        }
    }

    let from_own_site = daybit
        .request("POST /v1/me/check-ins")
        .header("cookie", cookie)
        .header("origin", &daybit.url);
    Reply::to(from_own_site).await.is(201);
}

#[tokio::test]
async fn only_embed_origins_may_call_as_a_user() {
    struct Case {
        origin: &'static str,
        allowed_origin: &'static str,
        status: u16,
    }

    let daybit = Daybit::start("embed_origins = ['https://host.example']").await;
    let token = daybit.user("42").token().await;
    let cases = [
        Case {
            origin: "https://other.example",
            allowed_origin: "",
            status: 403,
        },
        Case {
            origin: "https://host.example",
            allowed_origin: "https://host.example",
            status: 201,
        },
    ];

    for case in cases {
        let preflight = daybit
            .request("OPTIONS /v1/me/check-ins")
            .header("access-control-request-method", "POST")
            .header("origin", case.origin);
        let permission = Reply::to(preflight).await;
        assert_eq!(
            permission.header("access-control-allow-origin"),
            case.allowed_origin
        );

        let check_in = daybit
            .request("POST /v1/me/check-ins")
            .bearer_auth(&token)
            .header("origin", case.origin);
        Reply::to(check_in).await.is(case.status);
    }
}

#[tokio::test]
async fn keys_rotate_with_an_overlap_and_never_reach_the_log() {
    let old_key = "the-previous-api-key-0123456789abcdef";
    let old_secret = "the-previous-secret-0123456789abcdef";
    let daybit = Setup::new("")
        .await
        .with("API_KEY_PREVIOUS", old_key)
        .with("SECRET_PREVIOUS", old_secret)
        .with("LOG", "debug")
        .with("LOG_JSON", "true")
        .start()
        .await;
    let claims = json!({ "sub": "guest-1", "exp": in_an_hour() });
    let old_token = mint(old_secret, Algorithm::HS256, &claims);

    with_token(&daybit, old_key, "GET /v1/users/42")
        .await
        .is(200);
    let request = daybit
        .request(&format!("GET /login?token={old_token}"))
        .header("x-request-id", "trace-7");
    let login = Reply::to(request).await.is(303);
    assert_eq!(login.header("x-request-id"), "trace-7");

    let page = with_cookie(&daybit, &login.cookie(), "GET /").await.is(200);
    let renewed = page.cookie();
    assert_ne!(renewed, login.cookie());

    let log = daybit.process.log();
    let new_token = &renewed["daybit=".len()..];
    for secret in [KEY, SECRET, old_key, old_secret, &old_token, new_token] {
        assert!(!log.contains(secret));
    }
    let line = log.lines().find(|line| line.contains("trace-7")).unwrap();
    let logged: Value = serde_json::from_str(line).unwrap();
    assert!(holds(&logged, &json!({ "route": "/login", "status": 303 })));
}

#[tokio::test]
async fn signing_out_of_the_console_ends_that_session_on_every_server() {
    let (one, redis) = Daybit::with_redis("").await;
    let other = one.sibling("", &redis.url()).start().await;
    let sign_in = async || {
        let request = one
            .request("POST /admin/sign-in")
            .body(format!("key={KEY}"));
        Reply::to(request).await.is(303).cookie()
    };
    one.user("42").check_in().await.ok();
    let copied = sign_in().await;
    let colleague = sign_in().await;
    let export = "GET /admin/user/export?id=42";
    with_cookie(&other, &copied, export).await.is(200);

    with_cookie(&one, &copied, "POST /admin/sign-out")
        .await
        .is(303);
    with_cookie(&other, &copied, export).await.is(401);
    let erase = other
        .request("POST /admin/user/erase?id=42")
        .header("cookie", &copied);
    Reply::to(erase.body("sure=on")).await.is(303);
    with_cookie(&other, &colleague, export)
        .await
        .says("day.checked");
}

#[tokio::test]
async fn a_track_follows_the_default_ones_self_check_in_unless_it_has_its_own() {
    let daybit =
        Daybit::start("self_check_in = false\n[tracks.fair]\n[tracks.open]\nself_check_in = true")
            .await;
    daybit
        .send("PUT /v1/tracks/of-api", json!({}))
        .await
        .is(201);
    let guest = Reply::to(daybit.request("GET /")).await.cookie();
    let check_in = async |track| {
        with_cookie(
            &daybit,
            &guest,
            &format!("POST /v1/me/check-ins?track={track}"),
        )
        .await
    };

    check_in("fair").await.refused(403, "forbidden");
    check_in("of-api").await.refused(403, "forbidden");
    check_in("open").await.is(201);

    daybit
        .send("PUT /v1/tracks/default", json!({}))
        .await
        .is(200);
    check_in("fair").await.is(201);
}
