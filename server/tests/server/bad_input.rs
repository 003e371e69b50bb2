use crate::harness::*;

#[tokio::test]
async fn bad_input_is_named_and_stores_nothing() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let before = redis.changes();
    let (long_id, long_name) = (
        format!("POST /v1/users/{}/check-ins", "x".repeat(129)),
        json!({ "name": "x".repeat(65) }).to_string(),
    );
    let (too_many, deep) = (
        json!({ "users": vec![1; 1001] }).to_string(),
        format!(r#"{{"day":{}"#, "[".repeat(20_000)),
    );
    for (route, body, named) in [
        ("POST /v1/users/1/check-ins", "{", "EOF"),
        ("POST /v1/users/1/check-ins", "{} {}", "trailing"),
        ("POST /v1/users/1/check-ins", "[null,null,null]", "object"),
        ("POST /v1/users/1/check-ins", r#"{"offset":3}"#, "offset"),
        (
            "POST /v1/users/1/check-ins",
            r#"{"source":"a\u0000b"}"#,
            "control",
        ),
        ("POST /v1/users/1/check-ins", &deep, "day"),
        ("POST /v1/users/1/make-ups", "", "day"),
        (
            "POST /v1/users/1/make-ups",
            r#"{"day":"2027-02-29"}"#,
            "2027-02-29",
        ),
        (
            "PATCH /v1/users/1/settings",
            r#"{"day_start":"12:01"}"#,
            "day_start",
        ),
        ("PATCH /v1/users/1/settings", &long_name, "64"),
        (
            "PUT /v1/users/1/days/2026-08-01",
            r#"{"status":"checked","reason":" "}"#,
            "reason",
        ),
        (
            "POST /v1/users/1/tokens",
            r#"{"expires_in":0}"#,
            "expires_in",
        ),
        (&long_id, "", "128"),
        ("POST /v1/users/a%0Ab/check-ins", "", "control"),
        ("POST /v1/users/%FF/check-ins", "", "UTF-8"),
        ("GET /v1/users/1/days/2026-04-31", "", "2026-04-31"),
        ("GET /v1/users/1?month=2026-13", "", "month"),
        ("GET /v1/users/1?mnth=2026-12", "", "mnth"),
        ("GET /v1/users/1/months?from=2016-01&to=2026-01", "", "120"),
        (
            "GET /v1/users/1/months?from=2026-02&to=2026-01",
            "",
            "after",
        ),
        ("GET /v1/events?limit=1001", "", "1000"),
        ("GET /v1/events?after=x", "", "cursor"),
        ("GET /v1/export?after=AA", "", "cursor"),
        ("GET /v1/leaderboard?by=luck", "", "luck"),
        (
            "GET /v1/stats/days?from=2024-01-01&to=2024-01-02",
            "",
            "stats.days",
        ),
        (
            "GET /v1/stats/active?from=2026-08-01&to=9999-01-01",
            "",
            "stats.days",
        ),
        (
            "GET /v1/stats/retention?day=2026-08-01&days=1,x",
            "",
            "days",
        ),
        ("POST /v1/states", &too_many, "1000"),
        (
            "POST /v1/import",
            r#"{"users":[{"user":"1","days":["2026-08-01","soon"]}]}"#,
            "users[0].days[1]",
        ),
    ] {
        Reply::to(
            daybit
                .request(route)
                .bearer_auth(KEY)
                .body(body.to_string()),
        )
        .await
        .refused(400, "invalid_request")
        .says(named);
    }
    daybit
        .user("1")
        .check_in_with(json!({ "zone": "Mars/Olympus" }))
        .await
        .refused(400, "unknown_zone")
        .says("Mars/Olympus");
    daybit.get("/v1/nothing").await.refused(404, "not_found");
    daybit
        .get("/v1/import")
        .await
        .refused(405, "invalid_request");
    assert_eq!(redis.changes(), before);
}

#[tokio::test]
async fn the_openapi_document_keeps_every_route() {
    let daybit = Daybit::start("").await;
    let document = Reply::to(daybit.request("GET /openapi.json")).await.ok();
    let mut routes = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        routes.extend(
            methods
                .as_object()
                .unwrap()
                .keys()
                .map(|method| format!("{} {path}", method.to_uppercase())),
        );
    }
    routes.sort();
    assert_eq!(
        routes,
        include_str!("routes.txt").lines().collect::<Vec<_>>()
    );
}
