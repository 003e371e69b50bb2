//! An erased user leaves nothing in either store.

use crate::harness::*;

async fn assert_gone(daybit: &Daybit, redis: &RedisServer) {
    assert_eq!(redis.keys("*gone*"), [""; 0]);

    let database = daybit.database();
    let months = "archive WHERE life IN (SELECT life FROM tombstones)";
    assert_eq!(database.count(months).await, 0);
    assert_eq!(database.count("users WHERE user_id = 'gone'").await, 0);

    let mut left = daybit.all_events("/v1/events").await;
    left.retain(|event| event["user"] == "gone");
    assert_eq!(texts(&left, "type"), ["user.erased"]);
    let fields: Vec<_> = left[0].as_object().unwrap().keys().collect();
    assert_eq!(
        fields,
        [
            "at", "cards", "freezes", "id", "points", "type", "user", "version"
        ]
    );

    daybit.cli(&["verify"]).await;
}

fn replace_key(redis: &RedisServer, key: &str, dump: Vec<u8>) {
    redis::cmd("RESTORE")
        .arg(key)
        .arg(0)
        .arg(dump)
        .arg("REPLACE")
        .exec(&mut redis.connection())
        .unwrap();
}

/// How many places in the day bitmaps have been handed out to users.
fn bit_numbers_given(redis: &RedisServer) -> u32 {
    let counters = redis.keys("*:bits");
    counters
        .iter()
        .map(|key| redis.run::<u32>(&["GET", key]))
        .sum()
}

#[tokio::test]
async fn nothing_is_left_but_the_event_that_says_so() {
    let receiver = Receiver::new();
    let (daybit, redis) = Daybit::with_redis(&receiver.config()).await;
    for user in ["gone", "stays"].map(|id| daybit.user(id)) {
        user.import("2026-01-01..2026-08-06").await.ok();
        user.check_in().await.is(201);
        user.adjust_once("order-1", json!({ "points": 5 }))
            .await
            .ok();
    }
    daybit.cli(&["archive"]).await;

    let user = daybit.user("gone");
    user.erase().await.is(204);
    user.erase().await.is(204);

    assert_gone(&daybit, &redis).await;
    user.get("/export")
        .await
        .has(json!({ "months": [], "events": [], "balances": { "points": 0 } }));
    daybit
        .get("/v1/stats/active?from=2026-01-01&to=2026-08-07")
        .await
        .has(json!({ "any": 1, "every": 1 }));
    daybit
        .get("/v1/leaderboard")
        .await
        .has(json!({ "entries": [{ "user": "stays" }] }));

    receiver.listen().await;
    let mut delivered = receiver.events(4).await;
    delivered.retain(|event| event["user"] == "gone");
    assert_eq!(texts(&delivered, "type"), ["user.erased"]);

    let counter = redis.key("*:u:stays").replace("u:stays", "bits");

    assert!(redis.keys("*:bits").contains(&counter));
    user.adjust_once("order-1", json!({ "points": 7 }))
        .await
        .has(json!({ "points": 7, "streak": { "total": 0 } }));
    assert_eq!(
        bit_numbers_given(&redis),
        3,
        "a user who returns has a new bit number"
    );
    assert_eq!(user.ledger().await.len(), 1, "and a new ledger");
}

#[tokio::test]
async fn a_drain_or_an_archive_pass_in_flight_brings_nothing_back() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let other = daybit.sibling("", &redis.url()).start().await;
    let user = daybit.user("gone");
    user.import("2026-01-01..2026-08-06").await.ok();

    let before = redis.reads();
    let held = daybit.database().hold_writes().await;
    let erase = async {
        until("the archiver has read them", async || {
            redis.reads() != before
        })
        .await;
        user.check_in().await.is(201);
        let outbox = redis.key("*:outbox");
        let waiting: Vec<u8> = redis.run(&["DUMP", &outbox]);

        let release = async {
            until("Redis has forgotten them", async || {
                redis.keys("*gone*").is_empty()
            })
            .await;
            held.close().await;
        };
        let (erased, ()) = tokio::join!(user.erase(), release);
        erased.is(204);

        // A server that read the check-in before the erasure, and commits it only now.
        replace_key(&redis, &outbox, waiting);
    };
    tokio::join!(other.cli(&["archive"]), erase);

    assert_gone(&daybit, &redis).await;
}

#[tokio::test]
async fn a_late_entry_from_the_other_side_of_a_failover_brings_nothing_back() {
    let (old_side, old_primary) = Daybit::with_redis("").await;
    let _held = old_side.database().hold_writes().await;
    old_side.user("gone").check_in().await.is(201);
    let outbox = old_primary.key("*:outbox");
    let waiting: Vec<u8> = old_primary.run(&["DUMP", &outbox]);

    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("gone");
    user.check_in().await.is(201);
    user.erase().await.is(204);

    replace_key(&redis, &outbox, waiting);
    assert_gone(&daybit, &redis).await;
}

#[tokio::test]
async fn an_erasure_that_redis_lost_is_not_called_complete() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("gone");
    user.check_in().await.is(201);

    // The drain takes this entry and waits for SQL, so the erasure's stays in the outbox.
    let held = daybit.database().hold_writes().await;
    user.import("2026-08-06").await.ok();
    let fetches = || redis.info("commandstats").get::<String>("cmdstat_xrange");
    let before = fetches();
    until("the drain has fetched", async || fetches() != before).await;

    let lose_the_entry = async {
        until("Redis has forgotten them", async || {
            redis.keys("*gone*").is_empty()
        })
        .await;
        redis.run::<u32>(&["XTRIM", &redis.key("*:outbox"), "MAXLEN", "0"]);
        held.close().await;
    };
    let (answer, ()) = tokio::join!(user.erase(), lose_the_entry);

    // Rarely, the drain is quick enough to take the erasure too.
    let is_left = daybit.database().count("users").await > 0;
    answer.is(if is_left { 503 } else { 204 });
    user.erase().await.is(204);
    assert_gone(&daybit, &redis).await;
}
