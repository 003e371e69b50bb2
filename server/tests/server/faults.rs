//! One fault of Redis at a time.

use crate::harness::*;

async fn behind_proxy() -> (Daybit, RedisServer, Proxy) {
    let redis = RedisServer::start(&[]).await;
    let proxy = Proxy::to(redis.port).await;
    let setup = Setup::new("").await.with("REDIS_URL", &proxy.redis_url());
    (setup.start().await, redis, proxy)
}

#[tokio::test]
async fn a_stalled_or_cut_redis_is_a_503_and_never_an_empty_streak() {
    let (daybit, _redis, proxy) = behind_proxy().await;
    let user = daybit.user("42");
    user.check_in().await.is(201);

    for fault in [Fault::Stall, Fault::Cut] {
        proxy.set(fault);
        let (read, write, page, ready) = tokio::join!(
            user.state(),
            user.check_in(),
            Reply::to(daybit.request("GET /")),
            daybit.get("/readyz")
        );
        for reply in [read, write, page, ready] {
            reply.refused(503, "store_unavailable");
        }
        daybit.get("/healthz").await.is(200);

        proxy.set(Fault::None);
        until("it recovers", async || {
            user.state().await.json["streak"]["current"] == 1
        })
        .await;
    }
}

#[tokio::test]
async fn a_write_whose_reply_was_lost_applies_once_when_it_is_repeated() {
    let (daybit, _redis, proxy) = behind_proxy().await;
    daybit.user("loads-the-script").check_in().await.is(201);
    let user = daybit.user("42");

    proxy.set(Fault::LoseScriptReplies);
    user.check_in().await.is(503);
    user.adjust_once("order-1", json!({ "points": 5 }))
        .await
        .is(503);

    proxy.set(Fault::None);
    user.check_in().await.is(200);
    user.adjust_once("order-1", json!({ "points": 5 }))
        .await
        .has(json!({ "points": 15 }));
    assert_eq!(user.ledger().await.len(), 2);
    assert!(proxy.hits() >= 4, "each write is sent twice");
}

/// The words of the latest script call in the slow log.
fn latest_script_call(redis: &RedisServer) -> Vec<Vec<u8>> {
    let entries: Vec<Vec<redis::Value>> = redis.run(&["SLOWLOG", "GET", "-1"]);
    for entry in entries {
        // An entry starts with its id, its time and its duration.
        let words: Vec<Vec<u8>> = redis::from_redis_value(entry[3].clone()).unwrap();
        if words[0] == b"EVALSHA" {
            return words;
        }
    }
    panic!("no script was called");
}

/// The cluster client resends by itself. Here the same bytes reach Redis twice.
#[tokio::test]
async fn a_resent_commit_knows_its_own_write() {
    let (daybit, redis) = Daybit::with_redis("").await;
    daybit.user("loads-the-script").check_in().await.is(201);

    redis.run::<()>(&["CONFIG", "SET", "slowlog-max-len", "100000"]);
    redis.run::<()>(&["CONFIG", "SET", "slowlog-log-slower-than", "0"]);
    daybit
        .user("42")
        .settings(json!({ "zone": "UTC" }))
        .await
        .is(200);
    let commit = latest_script_call(&redis);

    let before = redis.changes();
    let mut connection = redis.connection();
    let answer: Vec<i64> = redis::Cmd::new()
        .arg(commit)
        .query(&mut connection)
        .unwrap();
    assert_eq!(answer, [-3]);
    assert_eq!(redis.changes(), before);
}

#[tokio::test]
async fn with_memory_full_writes_are_refused_cleanly_and_the_drain_goes_on() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let held = daybit.database().hold_writes().await;
    daybit.check_in_many(200).await;
    redis.run::<()>(&["CONFIG", "SET", "maxmemory", "1"]);
    held.close().await;

    daybit
        .user("late")
        .check_in()
        .await
        .refused(503, "store_unavailable");
    daybit.get("/readyz").await.is(503);
    daybit.user("7").state().await.has(json!({ "points": 10 }));
    daybit
        .get("/v1/stats/active?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "any": 200 }));
    assert_eq!(daybit.all_events("/v1/events").await.len(), 200);
    assert_eq!(redis.keys("*late").len(), 0);
    let sign_in = daybit.request("POST /admin/sign-in");
    Reply::to(sign_in.body(format!("key={KEY}"))).await.is(303);

    redis.run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
    redis.run::<()>(&["SCRIPT", "FLUSH"]);
    daybit.user("late").check_in().await.is(201);
}

#[tokio::test]
async fn a_primary_that_became_a_replica_is_connected_to_afresh() {
    let (daybit, redis) = Daybit::with_redis("").await;
    daybit.user("1").check_in().await.is(201);
    let connections = || {
        let stats = redis.info("stats");
        stats.get::<u64>("total_connections_received").unwrap()
    };

    redis.run::<()>(&["REPLICAOF", "127.0.0.1", &free_port().to_string()]);
    let before = connections();
    daybit
        .user("2")
        .check_in()
        .await
        .refused(503, "store_unavailable");

    redis.run::<()>(&["REPLICAOF", "NO", "ONE"]);
    daybit.user("2").check_in().await.is(201);
    assert!(connections() >= before + 3, "two are this test's own");
}

#[tokio::test]
async fn a_record_that_went_back_unnoticed_is_named_and_its_repeat_is_not_paid() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.daily("2026-08-07").await;

    let keys = redis.keys("*:42");
    for key in &keys {
        redis.run::<()>(&["COPY", key, &format!("replica {key}")]);
    }
    user.daily("2026-08-08").await;
    for key in &keys {
        redis.run::<()>(&["RENAME", &format!("replica {key}"), key]);
    }

    let report = daybit.cli_refusal(&["verify"]).await;
    assert!(report.contains("42: the ledger has writes that Redis has lost"));

    user.check_in().await.is(201);
    assert_eq!(
        texts(&user.ledger().await, "day"),
        ["2026-08-07", "2026-08-08"]
    );
    daybit.cli(&["verify"]).await;
    user.state().await.has(json!({ "points": 20 }));
}
