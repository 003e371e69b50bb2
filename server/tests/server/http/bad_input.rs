//! What the API refuses, and the routes that it promises.

use crate::harness::*;

struct BadBody<'a> {
    route: &'a str,
    body: &'a str,
    /// What the refusal must mention.
    named: &'a str,
}

async fn assert_invalid(daybit: &Api, route: &str, body: &str, named: &str) {
    let request = daybit
        .request(route)
        .bearer_auth(KEY)
        .body(body.to_string());
    Reply::to(request)
        .await
        .refused(400, "invalid_request")
        .says(named);
}

#[tokio::test]
async fn bad_input_is_named_and_stores_nothing() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let before = redis.changes();

    let long_name = json!({ "name": "x".repeat(65) }).to_string();
    let too_many = json!({ "users": vec![1; 1001] }).to_string();
    let too_deep = format!(r#"{{"day":{}"#, "[".repeat(20_000));
    let bad_bodies = [
        BadBody {
            route: "POST /v1/users/1/check-ins",
            body: "{",
            named: "EOF",
        },
        BadBody {
            route: "POST /v1/users/1/check-ins",
            body: "{} {}",
            named: "trailing",
        },
        BadBody {
            route: "POST /v1/users/1/check-ins",
            body: "[null,null,null]",
            named: "object",
        },
        BadBody {
            route: "POST /v1/users/1/check-ins",
            body: r#"{"offset":3}"#,
            named: "offset",
        },
        BadBody {
            route: "POST /v1/users/1/check-ins",
            body: r#"{"source":"a\u0000b"}"#,
            named: "control",
        },
        BadBody {
            route: "POST /v1/users/1/check-ins",
            body: &too_deep,
            named: "day",
        },
        BadBody {
            route: "POST /v1/users/1/make-ups",
            body: "",
            named: "day",
        },
        BadBody {
            route: "POST /v1/users/1/make-ups",
            body: r#"{"day":"2027-02-29"}"#,
            named: "2027-02-29",
        },
        BadBody {
            route: "PATCH /v1/users/1/settings",
            body: r#"{"day_start":"12:01"}"#,
            named: "day_start",
        },
        BadBody {
            route: "PATCH /v1/users/1/settings",
            body: &long_name,
            named: "64",
        },
        BadBody {
            route: "PUT /v1/users/1/days/2026-08-01",
            body: r#"{"status":"checked","reason":" "}"#,
            named: "reason",
        },
        BadBody {
            route: "POST /v1/users/1/tokens",
            body: r#"{"expires_in":0}"#,
            named: "expires_in",
        },
        BadBody {
            route: "POST /v1/states",
            body: &too_many,
            named: "1000",
        },
        BadBody {
            route: "POST /v1/import",
            body: r#"{"users":[{"user":"1","days":["2026-08-01","soon"]}]}"#,
            named: "users[0].days[1]",
        },
    ];
    for BadBody { route, body, named } in bad_bodies {
        assert_invalid(&daybit, route, body, named).await;
    }

    let long_id = format!("POST /v1/users/{}/check-ins", "x".repeat(129));
    for (route, named) in [
        (long_id.as_str(), "128"),
        ("POST /v1/users/a%0Ab/check-ins", "control"),
        ("POST /v1/users/%FF/check-ins", "UTF-8"),
        ("GET /v1/users/1/days/2026-04-31", "2026-04-31"),
        ("GET /v1/users/1?month=2026-13", "month"),
        ("GET /v1/users/1?mnth=2026-12", "mnth"),
        ("GET /v1/users/1/months?from=2016-01&to=2026-01", "120"),
        ("GET /v1/users/1/months?from=2026-02&to=2026-01", "after"),
        ("GET /v1/events?limit=1001", "1000"),
        ("GET /v1/events?after=x", "cursor"),
        ("GET /v1/export?after=AA", "cursor"),
        ("GET /v1/leaderboard?by=luck", "luck"),
        (
            "GET /v1/stats/days?from=2024-01-01&to=2024-01-02",
            "stats.days",
        ),
        (
            "GET /v1/stats/active?from=2026-08-01&to=9999-01-01",
            "stats.days",
        ),
        ("GET /v1/stats/retention?day=2026-08-01&days=1,x", "days"),
    ] {
        assert_invalid(&daybit, route, "", named).await;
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
        for method in methods.as_object().unwrap().keys() {
            routes.push(format!("{} {path}", method.to_uppercase()));
        }
    }
    routes.sort();

    let promised: Vec<_> = include_str!("routes.txt").lines().collect();
    assert_eq!(routes, promised);
}
