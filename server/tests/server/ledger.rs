//! Events: the user's ledger, and the feed.

use std::collections::HashSet;

use futures_util::future::join_all;

use crate::harness::*;

#[tokio::test]
async fn the_ledger_says_when_from_where_and_why() {
    let daybit = Daybit::start("make_up.cost = 4").await;
    let user = daybit.user("42");
    user.check_in_with(json!({ "source": "ios" })).await.ok();
    let make_up = json!({ "day": "2026-08-06", "reason": "was ill" });
    user.send("POST", "/make-ups", make_up).await.ok();
    user.correct("2026-08-05", "frozen").await.ok();
    user.import("2026-08-01..2026-08-02").await.ok();
    user.settings(json!({ "name": "A" })).await.ok();
    user.adjust_once("k", json!({ "points": -6, "cards": 2 }))
        .await
        .has(json!({ "points": 0, "cards": 2 }));

    let page = user.get("/ledger").await.has(json!({ "events": [
        {
            "type": "day.checked",
            "version": 1,
            "user": "42",
            "at": "2026-08-07T12:00:00Z",
            "day": "2026-08-07",
            "points": 10,
            "streak_length": 1,
            "source": "ios",
        },
        { "type": "day.made_up", "day": "2026-08-06", "points": -4, "reason": "was ill" },
        { "type": "day.corrected", "day": "2026-08-05", "status": "frozen", "points": 0 },
        { "type": "days.imported", "days": ["2026-08-01", "2026-08-02"] },
        { "type": "settings.changed" },
        { "type": "balance.adjusted", "points": -6, "freezes": 0, "cards": 2, "key": "k" },
    ] }));

    let next = page.json["next"].as_str().unwrap();
    user.get(&format!("/ledger?after={next}"))
        .await
        .has(json!({ "events": [], "next": next }));
}

#[tokio::test]
async fn a_reader_who_follows_next_sees_every_event_once_while_three_servers_drain() {
    let (first, redis) = Daybit::with_redis("").await;
    let second = first.sibling("", &redis.url()).start().await;
    let third = first.sibling("", &redis.url()).start().await;
    let servers = [&first, &second, &third];

    let write = join_all((0..20).map(async |user: usize| {
        for points in 1..=30 {
            servers[(user + points) % 3]
                .user(&user.to_string())
                .adjust(json!({ "points": points }))
                .await
                .is(200);
        }
    }));
    let mut seen = Vec::new();
    let mut after = String::new();
    let read = until("the reader has caught up", async || {
        let page = servers[seen.len() % 3]
            .get(&format!("/v1/events?limit=50&after={after}"))
            .await
            .ok();
        after = page["next"].as_str().unwrap().into();
        seen.extend(page["events"].as_array().unwrap().clone());
        seen.len() >= 600
    });
    tokio::join!(write, read);

    assert_eq!(seen, first.all_events("/v1/events").await);
    let ids: HashSet<_> = texts(&seen, "id").into_iter().collect();
    assert_eq!(ids.len(), 600);
    let points_of_one_user = seen
        .iter()
        .filter(|event| event["user"] == "7")
        .map(|event| event["points"].as_u64().unwrap());
    assert!(points_of_one_user.eq(1..=30));
}

/// The bytes of the one entry in an outbox.
fn only_entry(redis: &RedisServer, outbox: &str) -> Vec<u8> {
    let entries: Vec<(String, (String, Vec<u8>))> = redis.run(&["XRANGE", outbox, "-", "+"]);
    let [(_id, (_field, bytes))] = entries.try_into().unwrap();
    bytes
}

/// Leaves the outbox with only this entry, under a very low id.
fn put_back(redis: &RedisServer, outbox: &str, entry: &[u8]) {
    let mut pipeline = redis::pipe();
    pipeline.atomic().del(outbox);
    pipeline.cmd("XADD").arg(&[outbox, "1-1", "e"]).arg(entry);
    pipeline.exec(&mut redis.connection()).unwrap();
}

/// As after a failover, when a new entry's id is below those that were drained before.
#[tokio::test]
async fn an_entry_with_a_low_id_is_drained_and_one_that_comes_back_is_not_doubled() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.daily("2026-08-07").await;

    let held = daybit.database().hold_writes().await;
    let outbox = redis.key("*:outbox");
    user.daily("2026-08-08").await;
    let entry = only_entry(&redis, &outbox);
    held.close().await;

    let both_days = ["2026-08-07", "2026-08-08"];
    put_back(&redis, &outbox, &entry);
    assert_eq!(texts(&user.ledger().await, "day"), both_days);

    let undo_entry = "
        DELETE FROM events WHERE position = (SELECT MAX(position) FROM events);
        UPDATE users SET revision = (SELECT MAX(id_time) FROM events), version = NULL";
    daybit.database().run(undo_entry).await;
    put_back(&redis, &outbox, &entry);
    assert_eq!(texts(&user.ledger().await, "day"), both_days);
}

/// As when Redis fails over in the middle of a round, with stream ids that are ahead of its clock.
#[tokio::test]
async fn a_new_entry_with_the_id_of_one_that_is_being_drained_is_kept() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.daily("2026-08-07").await;
    let outbox = redis.key("*:outbox");
    let reads = |stats: redis::InfoDict| stats.get::<String>("cmdstat_xrange");

    let held = daybit.database().hold_writes().await;
    let mut add = redis::pipe();
    add.atomic();
    add.cmd("XADD")
        .arg(&[&outbox, "4000000000000-1", "e", "lost"])
        .ignore();
    add.cmd("INFO").arg("commandstats");
    let (stats,) = add.query(&mut redis.connection()).unwrap();
    let before = reads(stats);
    until("the drain has read it", async || {
        reads(redis.info("commandstats")) != before
    })
    .await;

    redis.run::<()>(&["DEL", &outbox]);
    redis.run::<()>(&["XADD", &outbox, "MAXLEN", "0", "4000000000000-0", "e", ""]);
    user.daily("2026-08-08").await;
    held.close().await;

    assert_eq!(
        texts(&user.ledger().await, "day"),
        ["2026-08-07", "2026-08-08"]
    );
}

#[tokio::test]
async fn check_ins_go_on_while_sql_is_down_and_the_ledger_catches_up() {
    let mut postgres = Postgres::start().await;
    let daybit = Setup::bare("")
        .with("DATABASE_URL", &postgres.url())
        .start()
        .await;

    postgres.process.kill();
    until("SQL is missed", async || {
        daybit.get("/readyz").await.is(200).json["status"] == "degraded"
    })
    .await;

    daybit.check_in_many(100).await;
    daybit.user("7").make_up("2026-08-06").await.is(201);
    let token = daybit.user("7").token().await;
    Reply::to(daybit.request("GET /").bearer_auth(token))
        .await
        .is(200);
    daybit
        .get("/v1/events")
        .await
        .refused(503, "store_unavailable");
    daybit
        .get("/metrics")
        .await
        .says("daybit_outbox_entries 101");

    postgres.come_up().await;
    assert_eq!(daybit.all_events("/v1/events").await.len(), 101);
}
