use sqlx::Connection;

use crate::harness::*;

async fn assert_gone(daybit: &Daybit, redis: &RedisServer) {
    daybit.drained().await;
    assert_eq!(redis.keys("*gone*"), [""; 0]);
    assert_eq!(
        daybit
            .database()
            .count("archive WHERE life IN (SELECT life FROM tombstones)")
            .await,
        0
    );
    assert_eq!(
        daybit
            .database()
            .count("standings WHERE user_id = 'gone'")
            .await,
        0
    );
    let left: Vec<_> = daybit
        .all_events("/v1/events")
        .await
        .into_iter()
        .filter(|event| event["user"] == "gone")
        .collect();
    assert_eq!(texts(&left, "type"), ["user.erased"]);
    assert_eq!(
        left[0].as_object().unwrap().keys().collect::<Vec<_>>(),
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
    let delivered = receiver
        .events(4)
        .await
        .into_iter()
        .filter(|event| event["user"] == "gone");
    assert_eq!(
        texts(&delivered.collect::<Vec<_>>(), "type"),
        ["user.erased"]
    );

    let counter = redis.key("*:u:stays").replace("u:stays", "bits");
    let bits = || {
        redis
            .keys("*:bits")
            .iter()
            .map(|key| redis.run::<u32>(&["GET", key]))
            .sum::<u32>()
    };
    assert!(redis.keys("*:bits").contains(&counter));
    user.adjust_once("order-1", json!({ "points": 7 }))
        .await
        .has(json!({ "points": 7, "streak": { "total": 0 } }));
    assert_eq!(
        (bits(), user.ledger().await.len()),
        (3, 1),
        "a new life has a new bit number and a new ledger"
    );
}

#[tokio::test]
async fn a_drain_or_an_archive_pass_in_flight_brings_nothing_back() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let (other, user) = (
        daybit.sibling("", &redis.url()).start().await,
        daybit.user("gone"),
    );
    user.import("2026-01-01..2026-08-06").await.ok();
    daybit.drained().await;

    let (before, held) = (redis.reads(), daybit.database().hold_writes().await);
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
            held.close().await.unwrap();
        };
        tokio::join!(user.erase(), release).0.is(204);
        // A server that read the check-in before the erasure, and commits it only now.
        let mut connection = redis.connection();
        redis::cmd("RESTORE")
            .arg(&outbox)
            .arg(0)
            .arg(waiting)
            .arg("REPLACE")
            .exec(&mut connection)
            .unwrap();
    };
    tokio::join!(other.cli(&["archive"]), erase);
    assert_gone(&daybit, &redis).await;
}
