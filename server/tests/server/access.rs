//! The API key, tokens, guests and other sites.

use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde_json::Value;

use crate::harness::*;

fn mint(secret: &str, algorithm: Algorithm, claims: &Value) -> String {
    jsonwebtoken::encode(
        &Header::new(algorithm),
        claims,
        &EncodingKey::from_secret(secret.as_bytes()).unwrap(),
    )
    .unwrap()
}

fn in_an_hour() -> i64 {
    chrono::Utc::now().timestamp() + 3600
}

async fn with_token(daybit: &Api, token: &str, route: &str) -> Reply {
    Reply::to(daybit.request(route).bearer_auth(token)).await
}

#[tokio::test]
async fn a_token_from_any_library_reaches_its_own_user_and_nothing_else() {
    let daybit = Daybit::start("").await;
    let token = mint(
        SECRET,
        Algorithm::HS256,
        &json!({ "sub": 42, "exp": in_an_hour() as f64 + 0.5, "aud": "app" }),
    );
    with_token(&daybit, &token, "POST /v1/me/check-ins")
        .await
        .is(201)
        .has(json!({ "state": { "user": "42" } }));
    assert!(with_token(&daybit, &token, "GET /v1/me").await.ok()["basis"].is_string());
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
    Reply::to(
        daybit
            .request("GET /admin/user?id=42")
            .header("cookie", session),
    )
    .await
    .is(401);
}

#[tokio::test]
async fn a_bad_token_is_refused_and_never_becomes_a_guest() {
    let daybit = Daybit::start("").await;
    let good = json!({ "sub": "42", "exp": in_an_hour() });
    for token in [
        mint(
            SECRET,
            Algorithm::HS256,
            &json!({ "sub": "42", "exp": in_an_hour() - 3602 }),
        ),
        mint(SECRET, Algorithm::HS256, &json!({ "sub": "42" })),
        mint(
            SECRET,
            Algorithm::HS256,
            &json!({ "sub": "..", "exp": in_an_hour() }),
        ),
        mint(SECRET, Algorithm::HS512, &good),
        mint(KEY, Algorithm::HS256, &good),
        "nonsense".into(),
    ] {
        with_token(&daybit, &token, "GET /v1/me")
            .await
            .refused(401, "unauthorized");
        let page = Reply::to(
            daybit
                .request("GET /")
                .header("cookie", format!("daybit={token}")),
        )
        .await
        .is(401);
        let login = Reply::to(daybit.request(&format!("GET /login?token={token}")))
            .await
            .is(401);
        assert_eq!([page.cookie(), login.cookie()], ["", ""]);
    }
}

#[tokio::test]
async fn a_login_sets_a_cookie_that_lasts_as_long_as_its_token() {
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
    assert!((900..=1000).contains(&seconds.parse::<u32>().unwrap()));
    assert_eq!(
        Reply::to(daybit.request(&format!("GET {path}&next=//other.example")))
            .await
            .header("location"),
        "/streaks/"
    );
}

#[tokio::test]
async fn a_guest_keeps_an_identity_and_can_erase_it() {
    let daybit = Daybit::start("").await;
    let first = Reply::to(daybit.request("GET /")).await.is(200);
    let as_guest =
        async |route| Reply::to(daybit.request(route).header("cookie", first.cookie())).await;
    let id = as_guest("POST /v1/me/check-ins").await.is(201).ok()["state"]["user"]
        .as_str()
        .unwrap()
        .to_string();
    assert!(id.starts_with("guest-"));
    assert!(
        as_guest("GET /")
            .await
            .header("set-cookie")
            .ends_with("Max-Age=34560000")
    );
    as_guest("DELETE /v1/me").await.is(204);
    daybit.user(&id).state().await.has(json!({ "points": 0 }));
}

#[tokio::test]
async fn guests_and_self_check_in_can_be_turned_off() {
    let daybit = Daybit::start("guests = false\nself_check_in = false\nleaderboard = false").await;
    Reply::to(daybit.request("GET /")).await.is(401);
    let token = daybit.user("42").token().await;
    with_token(&daybit, &token, "POST /v1/me/check-ins")
        .await
        .refused(403, "forbidden");
    Reply::to(
        daybit
            .request("POST /v1/me/make-ups")
            .bearer_auth(&token)
            .body(r#"{"day":"2026-08-06"}"#),
    )
    .await
    .is(403);
    Reply::to(
        daybit
            .request("POST /calendar/2026-08")
            .bearer_auth(&token)
            .body("check_in=today"),
    )
    .await
    .is(403);
    with_token(&daybit, &token, "GET /leaderboard")
        .await
        .is(404);
    daybit.user("42").check_in().await.is(201);
}

#[tokio::test]
async fn another_site_cannot_write_with_the_cookie() {
    let daybit = Daybit::start("embed_origins = ['https://host.example']").await;
    let cookie = format!("daybit={}", daybit.user("guest-1").token().await);
    let console = Reply::to(
        daybit
            .request("POST /admin/sign-in")
            .body(format!("key={KEY}")),
    )
    .await
    .is(303)
    .cookie();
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
    Reply::to(
        daybit
            .request("POST /v1/me/check-ins")
            .header("cookie", cookie)
            .header("origin", &daybit.url),
    )
    .await
    .is(201);
}

#[tokio::test]
async fn only_embed_origins_may_call_as_a_user() {
    let daybit = Daybit::start("embed_origins = ['https://host.example']").await;
    let token = daybit.user("42").token().await;
    for (origin, allowed, status) in [
        ("https://other.example", "", 403),
        ("https://host.example", "https://host.example", 201),
    ] {
        let preflight = daybit
            .request("OPTIONS /v1/me/check-ins")
            .header("access-control-request-method", "POST");
        assert_eq!(
            Reply::to(preflight.header("origin", origin))
                .await
                .header("access-control-allow-origin"),
            allowed
        );
        Reply::to(
            daybit
                .request("POST /v1/me/check-ins")
                .bearer_auth(&token)
                .header("origin", origin),
        )
        .await
        .is(status);
    }
}

#[tokio::test]
async fn keys_rotate_with_an_overlap_and_never_reach_the_log() {
    let (old_key, old_secret) = (
        "the-previous-api-key-0123456789abcdef",
        "the-previous-secret-0123456789abcdef",
    );
    let setup = Setup::new("")
        .await
        .with("API_KEY_PREVIOUS", old_key)
        .with("SECRET_PREVIOUS", old_secret);
    let daybit = setup
        .with("LOG", "debug")
        .with("LOG_JSON", "true")
        .start()
        .await;
    let old_token = mint(
        old_secret,
        Algorithm::HS256,
        &json!({ "sub": "guest-1", "exp": in_an_hour() }),
    );
    with_token(&daybit, old_key, "GET /v1/users/42")
        .await
        .is(200);
    let login = Reply::to(
        daybit
            .request(&format!("GET /login?token={old_token}"))
            .header("x-request-id", "trace-7"),
    )
    .await
    .is(303);
    assert_eq!(login.header("x-request-id"), "trace-7");
    let renewed = Reply::to(daybit.request("GET /").header("cookie", login.cookie()))
        .await
        .is(200)
        .cookie();
    assert_ne!(renewed, login.cookie());

    let log = daybit.process.log();
    assert!(
        [KEY, SECRET, old_key, old_secret, &old_token, &renewed[7..]]
            .iter()
            .all(|secret| !log.contains(secret))
    );
    let line = log.lines().find(|line| line.contains("trace-7")).unwrap();
    assert!(holds(
        &serde_json::from_str(line).unwrap(),
        &json!({ "route": "/login", "status": 303 })
    ));
}
