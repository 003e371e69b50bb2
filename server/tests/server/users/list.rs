//! `GET /v1/users`: its order, its pages and its filters.

use crate::harness::*;

async fn ids(daybit: &Api, query: &str) -> Vec<String> {
    texts(&daybit.listed_users(query).await, "user")
}

#[tokio::test]
async fn users_come_in_the_byte_order_of_their_ids_each_with_their_state() {
    let daybit = Daybit::start("").await;
    let nobody = daybit.get("/v1/users").await.ok();
    assert_eq!(nobody, json!({ "users": [], "next": null }));

    let in_order = ["10", "9", "B", "a", "a b&c=%", "é", "签到"];
    for id in in_order.iter().rev() {
        daybit.user(id).check_in().await.is(201);
    }
    let settings = json!({ "name": "Night owl", "zone": "Asia/Tokyo", "day_start": "03:00" });
    daybit.user("B").settings(settings).await.ok();
    daybit.user("only-read").state().await.is(200);
    daybit.user("erased").check_in().await.is(201);
    daybit.user("erased").erase().await.is(204);

    let mut states = Vec::new();
    for id in in_order {
        states.push(daybit.user(id).state().await.ok());
    }
    for limit in [1, 3, 7, 1000] {
        assert_eq!(daybit.listed_users(&format!("limit={limit}")).await, states);
    }

    let first_page = daybit.get("/v1/users?limit=3").await;
    first_page.has(json!({ "users": states[..3] }));
    let only_page = daybit.get("/v1/users").await;
    only_page.has(json!({ "users": states, "next": null }));
}

#[tokio::test]
async fn a_page_goes_on_after_a_user_who_has_since_been_erased() {
    let daybit = Daybit::start("").await;
    daybit.check_in_many(4).await;
    let first_page = daybit.get("/v1/users?limit=2").await.ok();

    daybit.user("1").erase().await.is(204);
    let next = first_page["next"].as_str().unwrap();
    daybit
        .get(&format!("/v1/users?after={next}"))
        .await
        .has(json!({ "users": [{ "user": "2" }, { "user": "3" }], "next": null }));
}

#[tokio::test]
async fn a_name_is_found_by_any_part_in_any_case() {
    let daybit = Daybit::start("").await;
    for (id, name) in [
        ("bird", "Early Bird"),
        ("chinese", "早起鸟"),
        ("french", "Écureuil"),
        ("percent", "100% there"),
        ("slash", "up\\down"),
        ("snake", "early_riser"),
    ] {
        daybit.user(id).settings(json!({ "name": name })).await.ok();
    }
    daybit.user("early-but-unnamed").check_in().await.is(201);

    let cases: [(&str, &[&str]); 10] = [
        ("EARLY", &["bird", "snake"]),
        ("ly%20bi", &["bird"]),
        ("起", &["chinese"]),
        ("éCU", &["french"]),
        ("%25", &["percent"]),
        ("e%25r", &[]),
        ("_", &["snake"]),
        ("early_", &["snake"]),
        ("%5C", &["slash"]),
        ("'", &[]),
    ];
    for (part, wanted) in cases {
        assert_eq!(
            ids(&daybit, &format!("name={part}")).await,
            wanted,
            "{part}"
        );
    }

    let renamed = daybit.user("bird").settings(json!({ "name": "Owl" })).await;
    renamed.ok();
    let unnamed = daybit.user("snake").settings(json!({ "name": null })).await;
    unnamed.ok();
    assert!(ids(&daybit, "name=early").await.is_empty());
    assert_eq!(ids(&daybit, "name=owl").await, ["bird"]);
}

#[tokio::test]
async fn checked_today_follows_each_users_own_clock() {
    let daybit = Daybit::start("").await;
    for (id, settings) in [
        ("east", json!({ "zone": "Asia/Tokyo" })),
        ("late", json!({ "zone": "UTC", "day_start": "03:00" })),
        ("west", json!({ "zone": "America/Lima" })),
    ] {
        daybit.user(id).settings(settings).await.ok();
        daybit.user(id).check_in().await.is(201);
    }
    daybit.user("idle").make_up("2026-08-06").await.is(201);
    daybit.user("revoked").check_in().await.is(201);
    let revoked = daybit.user("revoked").correct("2026-08-07", "missed").await;
    revoked.ok();

    let cases: [(&str, &[&str]); 5] = [
        ("2026-08-07T14:59:59Z", &["east", "late", "west"]),
        ("2026-08-07T15:00:00Z", &["late", "west"]),
        ("2026-08-08T02:59:59Z", &["late", "west"]),
        ("2026-08-08T03:00:00Z", &["west"]),
        ("2026-08-08T05:00:00Z", &[]),
    ];
    for (now, checked) in cases {
        daybit.at(now).await;
        assert_eq!(ids(&daybit, "checked_today=true").await, checked, "{now}");

        let mut others = vec!["east", "idle", "late", "revoked", "west"];
        others.retain(|id| !checked.contains(id));
        assert_eq!(ids(&daybit, "checked_today=false").await, others, "{now}");
    }
}

#[tokio::test]
async fn a_least_streak_follows_the_clock_and_counts_freezes() {
    struct Case {
        now: &'static str,
        least: u32,
        users: &'static [&'static str],
    }

    let daybit = Daybit::start("").await;
    let long = daybit.user("long");
    long.import("2026-08-05..2026-08-07").await.ok();
    let protected = daybit.user("protected");
    protected.import("2026-08-06..2026-08-07").await.ok();
    protected.adjust(json!({ "freezes": 1 })).await.ok();
    let stopped = daybit.user("stopped");
    stopped.import("2026-07-01..2026-07-31").await.ok();

    let cases = [
        Case {
            now: NOW,
            least: 3,
            users: &["long"],
        },
        Case {
            now: "2026-08-08T23:59:59Z",
            least: 2,
            users: &["long", "protected"],
        },
        Case {
            now: "2026-08-09T00:00:00Z",
            least: 2,
            users: &["protected"],
        },
        Case {
            now: "2026-08-09T00:00:00Z",
            least: 3,
            users: &[],
        },
        Case {
            now: "2026-08-10T00:00:00Z",
            least: 1,
            users: &[],
        },
        Case {
            now: "2026-08-10T00:00:00Z",
            least: 0,
            users: &["long", "protected", "stopped"],
        },
    ];
    for Case { now, least, users } in cases {
        daybit.at(now).await;
        let query = format!("min_streak={least}");
        assert_eq!(ids(&daybit, &query).await, users, "{query} at {now}");
    }
}

#[tokio::test]
async fn filters_combine_and_find_the_few_among_many() {
    let daybit = Daybit::start("").await;
    daybit.import_many(1000, "2026-08-05..2026-08-06").await;
    for id in ["1", "500", "998", "999"] {
        let named = daybit.user(id).settings(json!({ "name": "Owl" })).await;
        named.ok();
    }
    daybit.user("500").check_in().await.is(201);
    daybit
        .user("998")
        .correct("2026-08-05", "missed")
        .await
        .ok();

    let at_risk = "name=owl&checked_today=false&min_streak=2&limit=1";
    assert_eq!(ids(&daybit, at_risk).await, ["1", "999"]);
    assert_eq!(ids(&daybit, "min_streak=3").await, ["500"]);
    assert_eq!(ids(&daybit, "checked_today=false").await.len(), 999);
}

#[tokio::test]
async fn the_list_needs_the_api_key_and_a_sound_query() {
    let daybit = Daybit::start("").await;
    let token = daybit.user("42").token().await;
    Reply::to(daybit.request("GET /v1/users").bearer_auth(token))
        .await
        .refused(403, "forbidden");
    Reply::to(daybit.request("GET /v1/users"))
        .await
        .refused(401, "unauthorized");

    for (query, named) in [
        ("checked_today=maybe", "checked_today"),
        ("min_streak=-1", "min_streak"),
        ("limit=0", "limit"),
        ("after=!", "after"),
        ("streak=1", "streak"),
    ] {
        daybit
            .get(&format!("/v1/users?{query}"))
            .await
            .refused(400, "invalid_request")
            .says(named);
    }
    daybit.get("/v1/users?limit=1001").await.is(400);

    // PostgreSQL has no text with a NUL in it.
    let unstorable = daybit.get("/v1/users?name=%00").await;
    assert!(
        matches!(unstorable.status, Some(200 | 400)),
        "{unstorable:?}"
    );
}
