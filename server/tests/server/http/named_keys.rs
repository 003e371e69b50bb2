//! API keys that have a name, and only some of the main key's power.

use serde_json::Value;

use crate::harness::*;

const SCOPES: [&str; 8] = [
    "read", "check_in", "tokens", "adjust", "erase", "rules", "operate", "metrics",
];

fn secret(name: &str) -> String {
    format!("0123456789abcdef0123456789abcdef-{name}")
}

fn table(name: &str, scopes: &[&str]) -> String {
    let key = secret(name);
    format!("api_keys.{name} = {{ key = '{key}', scopes = {scopes:?} }}\n")
}

/// Each is named after its one scope.
fn key_for_each_scope() -> String {
    SCOPES.map(|scope| table(scope, &[scope])).concat()
}

async fn send_as(daybit: &Api, name: &str, route: &str, body: Value) -> Reply {
    let request = daybit.request(route).bearer_auth(secret(name));
    let request = request.header("idempotency-key", route);
    Reply::to(request.json(&body)).await
}

async fn sign_in(daybit: &Api, name: &str) -> String {
    let request = daybit.request("POST /admin/sign-in");
    let request = request.body(format!("key={}", secret(name)));
    Reply::to(request).await.is(303).cookie()
}

async fn in_console(daybit: &Api, cookie: &str, route: &str, form: &str) -> Reply {
    let request = daybit.request(route).header("cookie", cookie);
    Reply::to(request.header("accept", "text/html").body(form.to_string())).await
}

/// The lines of `scopes.txt` are a route, and then the scopes that open it.
#[tokio::test]
async fn each_route_is_open_to_its_scopes_and_to_no_other() {
    let daybit = Daybit::start(&key_for_each_scope()).await;
    let open_to_all = ["/v1/me", "/healthz", "/readyz", "GET /v1/rules"];
    let mut found = String::new();
    for route in include_str!("routes.txt").lines() {
        if route == "GET /v1/catalog" || open_to_all.iter().any(|path| route.contains(path)) {
            continue;
        }
        let mut filled = route.replace("{user}", "42").replace("{id}", "1");
        for date in ["{day}", "{from}"] {
            filled = filled.replace(date, "2026-08-06");
        }
        found.push_str(route);
        for scope in SCOPES {
            let reply = send_as(&daybit, scope, &filled, json!({})).await;
            assert!(matches!(reply.status, Some(..401 | 403..500)), "{reply:?}");
            if reply.status != Some(403) {
                found.push_str(&format!(" {scope}"));
            }
        }
        found.push('\n');
    }
    assert_eq!(found, include_str!("scopes.txt"), "{found}");
}

#[tokio::test]
async fn a_key_reaches_nothing_by_a_side_door() {
    let config = table("backend", &["check_in", "tokens"]);
    let daybit = Daybit::start(&config).await;
    let send = |route, body| send_as(&daybit, "backend", route, body);

    send("POST /v1/users/42/tokens", json!({})).await.is(200);
    send("POST /v1/users/guest-1/tokens", json!({}))
        .await
        .refused(403, "forbidden")
        .says("the key `backend` lacks the scope `erase`");
    for route in ["PATCH /v1/users/42/settings", "POST /v1/users/42/settings"] {
        send(route, json!({ "name": "A" })).await.is(200);
        send(route, json!({ "hidden_from_boards": true }))
            .await
            .refused(403, "forbidden")
            .says("`adjust`");
    }
    send("POST /v1/restore", json!({}))
        .await
        .refused(403, "forbidden")
        .says("the main API key");
    send("GET /admin/search?id=4", json!({})).await.is(403);
    let lookup = send("GET /admin/user?id=4", json!({})).await.is(200);
    assert!(!lookup.text.contains("data-match"));
    send("POST /admin/user/erase?id=42", json!({}))
        .await
        .is(403);
}

#[tokio::test]
async fn every_write_names_its_key_in_the_ledger_and_an_export_keeps_that() {
    let config = table("app", &SCOPES)
        + "shop.card = { price = 1, gives.cards = 1 }\ntracks.steps.goal = 9\n";
    let daybit = Daybit::start(&config).await;
    let writes = [
        ("POST /v1/users/42/check-ins", json!({})),
        ("POST /v1/users/42/make-ups", json!({ "day": "2026-08-06" })),
        ("POST /v1/users/42/purchases", json!({ "offer": "card" })),
        (
            "POST /v1/users/42/activities?track=steps",
            json!({ "amount": 1 }),
        ),
        (
            "POST /v1/users/42/adjustments",
            json!({ "points": 1, "reason": "r" }),
        ),
        (
            "PUT /v1/users/42/days/2026-08-01",
            json!({ "status": "checked", "reason": "r" }),
        ),
        (
            "PUT /v1/users/42/boost",
            json!({ "percent": 200, "until": "2026-08-09T00:00:00Z" }),
        ),
        ("PATCH /v1/users/42/settings", json!({ "name": "A" })),
        (
            "POST /v1/users/42/pauses",
            json!({ "from": "2026-08-10", "to": "2026-08-11" }),
        ),
        ("DELETE /v1/users/42/pauses/2026-08-10", json!({})),
        (
            "POST /v1/import",
            json!({ "users": [{ "user": 42, "days": ["2026-07-01"] }] }),
        ),
        (
            "POST /v1/check-ins",
            json!({ "check_ins": [{ "user": 43 }] }),
        ),
    ];
    let count = writes.len();
    for (route, body) in writes {
        send_as(&daybit, "app", route, body).await.ok();
    }
    daybit.user("44").check_in().await.is(201);

    let events = daybit.all_events("/v1/events").await;
    assert_eq!(events.len(), count + 1);
    for event in &events {
        let key = (event["user"] != "44").then_some("app");
        assert_eq!(event["api_key"].as_str(), key, "{event}");
    }

    let copy = Daybit::start(&config).await;
    let export = copy.file("export.jsonl", daybit.cli(&["export"]).await);
    copy.cli(&["import", export]).await;
    assert_eq!(
        copy.user("42").ledger().await,
        daybit.user("42").ledger().await
    );

    send_as(&daybit, "app", "DELETE /v1/users/43", json!({}))
        .await
        .is(204);
    let erasure = daybit.all_events("/v1/events").await.pop().unwrap();
    assert_eq!(erasure["type"], "user.erased");
    assert_eq!(erasure["api_key"], "app");
}

#[tokio::test]
async fn a_version_of_the_rules_names_its_key() {
    let daybit = Daybit::start(&table("growth", &["rules"])).await;
    let track = |points| json!({ "rewards": { "daily": [points] } });
    send_as(&daybit, "growth", "PUT /v1/tracks/gym", track(1))
        .await
        .is(201);
    daybit.send("PUT /v1/tracks/gym", track(2)).await.is(200);
    let cookie = sign_in(&daybit, "growth").await;
    let form = "from=2026-08-01&to=2026-08-01&reason=down&previewed=2026-08-01+2026-08-01+";
    in_console(&daybit, &cookie, "POST /admin/days-off", form)
        .await
        .is(303);

    let versions = daybit.get("/v1/tracks/gym/versions").await.ok();
    assert_eq!(versions["versions"][0]["api_key"], "growth");
    assert_eq!(versions["versions"][1].get("api_key"), None);
    daybit.get("/v1/export/rules").await.has(json!({ "rules": [
        { "subject": "clock" },
        { "by": "api", "api_key": "growth" },
        { "by": "api" },
        { "by": "console", "api_key": "growth" },
    ] }));
}

#[tokio::test]
async fn sending_webhooks_leads_back_to_a_page_that_the_key_may_see() {
    let daybit = Daybit::start(&table("on-call", &["operate"])).await;
    let cookie = sign_in(&daybit, "on-call").await;
    for route in ["POST /admin/resend", "POST /admin/send-now"] {
        let answer = in_console(&daybit, &cookie, route, "").await.is(303);
        assert!(answer.header("location").ends_with("/admin/webhooks"));
    }
    in_console(&daybit, &cookie, "GET /admin/webhooks", "")
        .await
        .is(200);
}

#[tokio::test]
async fn support_staff_mend_a_user_in_the_console_and_can_do_no_more() {
    let daybit = Daybit::start(&table("support", &["read", "adjust"])).await;
    daybit.user("42").check_in().await.is(201);
    let cookie = sign_in(&daybit, "support").await;
    let open = |route, form| in_console(&daybit, &cookie, route, form);

    open("GET /admin", "").await.is(200);
    open("POST /admin/user/adjust?id=42", "points=5&reason=sorry")
        .await
        .is(303);
    let page = open("GET /admin/user?id=42", "")
        .await
        .says("by the key support");
    open("GET /admin/webhooks", "")
        .await
        .is(403)
        .says("lacks the scope “operate”");
    assert!(!page.text.contains("Erasing cannot be undone"));

    for (route, scope) in [
        ("POST /admin/user/erase?id=42", "erase"),
        ("POST /admin/rules/track?id=default", "rules"),
        ("POST /admin/rules/catalog", "rules"),
        ("POST /admin/days-off", "rules"),
        ("POST /admin/days-off/delete", "rules"),
        ("POST /admin/resend", "operate"),
    ] {
        let request = daybit.request(route).header("cookie", &cookie);
        Reply::to(request.body("sure=on"))
            .await
            .is(403)
            .says(&format!("lacks the scope `{scope}`"));
    }
    daybit.user("42").state().await.has(json!({ "points": 15 }));
}

#[tokio::test]
async fn a_session_lasts_through_a_rotation_and_ends_with_its_key() {
    let mut daybit = Daybit::start(&table("old", &["read"])).await;
    let cookie = sign_in(&daybit, "old").await;

    let (new, old) = (secret("new"), secret("old"));
    let rotating =
        format!("api_keys.a = {{ key = '{new}', previous_key = '{old}', scopes = ['read'] }}");
    daybit.file("config.toml", rotating);
    daybit.restart(NOW).await;
    in_console(&daybit, &cookie, "GET /admin/points", "")
        .await
        .is(200);
    send_as(&daybit, "old", "GET /v1/events", json!({}))
        .await
        .is(200);

    daybit.file("config.toml", table("new", &["read"]));
    daybit.restart(NOW).await;
    in_console(&daybit, &cookie, "GET /admin/points", "")
        .await
        .is(401);
    send_as(&daybit, "old", "GET /v1/events", json!({}))
        .await
        .is(401);
}

#[tokio::test]
async fn a_named_key_may_be_neither_the_main_key_nor_the_token_secret() {
    for (value, variable) in [(KEY, "DAYBIT_API_KEY"), (SECRET, "DAYBIT_SECRET")] {
        let config = format!("api_keys.a = {{ key = '{value}', scopes = ['read'] }}");
        let said = Setup::bare(&config).refusal().await;
        assert!(said.contains(variable) && !said.contains(value), "{said}");
    }
}
