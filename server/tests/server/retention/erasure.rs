//! An erased user leaves nothing in either store.

use futures_util::future::join_all;

use crate::harness::*;

async fn assert_gone(daybit: &Daybit, redis: &RedisServer) {
    assert_eq!(redis.keys("*gone*"), [""; 0]);

    let database = daybit.database();
    assert_eq!(database.count("users WHERE user_id = 'gone'").await, 0);
    assert_eq!(database.count("standings WHERE user_id = 'gone'").await, 0);
    assert_eq!(database.count("erased_users").await, 0);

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

    user.adjust_once("order-1", json!({ "points": 7 }))
        .await
        .has(json!({ "points": 7, "streak": { "total": 0 } }));
    let reused = daybit
        .database()
        .count("users WHERE number < 2 AND user_id = 'gone'");
    assert_eq!(reused.await, 0, "a user who returns has a new number");
    assert_eq!(user.ledger().await.len(), 1, "and a new ledger");
}

#[tokio::test]
async fn a_read_or_an_archive_pass_in_flight_brings_nothing_back() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let other = daybit.sibling("", &redis.url()).start().await;
    let user = daybit.user("gone");
    user.import("2026-01-01..2026-08-06").await.ok();
    // The reads then miss, and put back what they find in SQL.
    redis.run::<()>(&["DEL", &redis.key("*:u:gone")]);

    let reader = other.user("gone");
    let reads = join_all((0..50).map(|_| reader.state()));
    let (_, _, erased) = tokio::join!(reads, other.cli(&["archive"]), user.erase());

    erased.is(204);
    assert_gone(&daybit, &redis).await;
}

#[tokio::test]
async fn a_long_ledger_is_hidden_at_once_and_deleted_after_a_kill() {
    let (mut daybit, redis) = Daybit::with_redis("").await;
    let ledger = LongLedger {
        user: "gone",
        length: 20_000,
    };
    let file = daybit.file("long.jsonl", ledger.line().to_string());
    daybit.cli(&["import", file]).await;

    let user = daybit.user("gone");
    let kill = async {
        let database = daybit.database();
        until("the user's row has gone", async || {
            database.count("users").await == 0
        })
        .await;
        assert_eq!(user.ledger().await.len(), 0);
        daybit.process.kill();
    };
    tokio::join!(user.erase(), kill);

    daybit.restart(NOW).await;
    let database = daybit.database();
    until("it is purged", async || {
        database.count("erased_users").await == 0
    })
    .await;
    assert_eq!(database.count("events").await, 1);
    assert_gone(&daybit, &redis).await;
}
