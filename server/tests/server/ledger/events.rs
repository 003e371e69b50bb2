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
async fn a_reader_who_follows_next_sees_every_event_once_while_three_servers_write() {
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

#[tokio::test]
async fn a_write_is_in_the_ledger_and_the_feed_when_it_is_answered() {
    let (first, redis) = Daybit::with_redis("").await;
    let second = first.sibling("", &redis.url()).start().await;
    for points in 1..=20 {
        let adjustment = json!({ "points": points });
        first.user("42").adjust(adjustment).await.is(200);
        assert_eq!(second.user("42").ledger().await.len(), points);
        assert_eq!(second.all_events("/v1/events").await.len(), points);
    }
}
