//! What is in Redis, seen as `redis-cli` would.

use futures_util::future::join_all;

use crate::harness::*;

#[tokio::test]
async fn any_redis_a_month_is_one_key_of_plain_bits() {
    let (daybit, redis) = Daybit::with_redis("redis_prefix = 'app:streaks'").await;
    let user = daybit.user("42");
    user.daily("2026-10-01").await;
    let key = redis.key("app:streaks:{*}:m:2026-10:42");
    assert_eq!(redis.run::<Vec<u8>>(&["GET", &key]), [0x80]);

    user.daily("2026-10-02 2026-10-31").await;
    user.make_up("2026-10-09").await.is(201);
    let corrected = user.correct("2026-10-20", "frozen").await;
    let set_bits: u32 = redis.run(&["BITCOUNT", &key]);
    corrected.has(json!({ "month": { "count": set_bits } }));
    assert_eq!(
        redis.run::<Vec<u8>>(&["GET", &key]),
        [0xC0, 0x80, 0x00, 0x02]
    );
    assert_eq!(redis.run::<u8>(&["GETBIT", &key, "8"]), 1);
    assert_eq!(redis.run::<u8>(&["GETBIT", &key, "19"]), 0);
    assert_eq!(redis.run::<i64>(&["TTL", &key]), -1);

    let calls: String = redis.run(&["INFO", "commandstats"]);
    assert!(calls.contains("cmdstat_setbit"));
    assert!(calls.contains("cmdstat_getbit:calls="));
    assert!(calls.contains("cmdstat_bitcount"));
}

#[tokio::test]
async fn fifty_simultaneous_check_ins_on_two_servers_give_one_201() {
    let (first, redis) = Daybit::with_redis("").await;
    let second = first.sibling("", &redis.url()).start().await;
    let users = [first.user("42"), second.user("42")];

    let check_ins = (0..50).map(async |number| users[number % 2].check_in().await.status);
    let mut statuses = join_all(check_ins).await;

    statuses.sort_unstable();
    assert_eq!(statuses, [vec![Some(200); 49], vec![Some(201)]].concat());
    users[0].state().await.has(json!({ "points": 10 }));
    assert_eq!(users[0].ledger().await.len(), 1);
}

#[tokio::test]
async fn reads_repeats_refusals_and_visits_store_nothing() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    // A figure waits until Redis has all that a check-in leads to.
    let figure = "/v1/stats/days?from=2026-08-07&to=2026-08-07";
    daybit.get(figure).await.is(200);
    let before = redis.changes();

    user.check_in().await.is(200);
    user.make_up("2020-01-01").await.is(409);
    user.settings(json!({})).await.is(200);
    user.import("2026-08-07").await.is(200);
    daybit
        .user("stranger")
        .get("?zone=Asia/Tokyo")
        .await
        .is(200);
    for path in [
        "/",
        "/calendar/2026",
        "/history",
        "/leaderboard",
        "/settings",
    ] {
        Reply::to(daybit.request(&format!("GET {path}")))
            .await
            .is(200);
    }

    assert_eq!(redis.changes(), before);
}

#[tokio::test]
async fn every_track_has_month_bitmaps() {
    let (daybit, redis) = Daybit::with_redis("[tracks.gym]").await;
    let gym = daybit.user("42").track("gym");
    gym.daily("2026-08-01 2026-08-09").await;

    let key = redis.key("daybit:{*}:t:gym:m:2026-08:42");
    assert_eq!(redis.run::<Vec<u8>>(&["GET", &key])[..2], [0x80, 0x80]);
    assert_eq!(redis.keys("*}:m:*"), [""; 0]);
}

#[tokio::test]
async fn an_active_users_page_and_state_need_no_sql() {
    let daybit = Daybit::start("[tracks.gym]").await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    user.track("gym").check_in().await.is(201);
    let token = user.token().await;

    let hide_users = "ALTER TABLE users RENAME TO away";
    daybit.caught_up().await;
    daybit.database().run(hide_users).await;
    for track in ["default", "gym"] {
        let month = json!({ "month": { "checked": [7], "count": 1 } });
        user.track(track).state().await.has(month);
        let page = daybit.request(&format!("GET /?track={track}"));
        Reply::to(page.bearer_auth(&token))
            .await
            .says(r#"data-day="2026-08-07" data-status="checked""#);
    }
}

#[tokio::test]
async fn a_key_of_the_wrong_type_is_written_again() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.daily("2026-08-31").await;
    daybit.noon("2026-09-01").await;

    let record = redis.key("*:u:42");
    let keys = ["m:2026-09:42", "d:2026-09-01"].map(|name| record.replace("u:42", name));
    for key in &keys {
        redis.run::<()>(&["LPUSH", key, "not a bitmap"]);
    }
    user.check_in().await.is(201);

    user.state()
        .await
        .has(json!({ "points": 20, "month": { "checked": [1] } }));
    daybit
        .get("/v1/stats/active?from=2026-08-31&to=2026-09-01")
        .await
        .has(json!({ "every": 1 }));
    assert_eq!(redis.run::<u8>(&["GETBIT", &keys[0], "0"]), 1);
}

#[tokio::test]
async fn any_id_is_its_own_user() {
    let daybit = Daybit::start("").await;
    let ids = [
        "a",
        "A",
        "007",
        "7",
        "a/b",
        "a%2Fb",
        "{1}",
        "m:2026-08:a",
        "用户 1",
        "*",
        "me",
        "' OR 1=1 --",
        &"x".repeat(128),
    ];

    for id in ids {
        daybit
            .user(id)
            .check_in()
            .await
            .is(201)
            .has(json!({ "state": { "user": id, "points": 10 } }));
        assert_eq!(texts(&daybit.user(id).ledger().await, "user"), [id]);
    }

    let report = daybit.cli(&["verify"]).await;
    assert!(report.contains("compared 13 users; 0 differ"));
}

#[tokio::test]
async fn large_numbers_and_long_histories_are_stored_whole() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.adjust(json!({ "points": 999_999_999_999_979_i64 }))
        .await
        .ok();
    user.import("1996-01-01..2026-08-06")
        .await
        .has(json!({ "added": 11_176 }));

    user.check_in().await.has(json!({
        "state": { "points": 999_999_999_999_989_i64, "streak": { "current": 11_177 } },
    }));
}
