//! No event is stranded when an endpoint's table is changed or removed.

use nix::sys::signal::Signal;
use serde_json::Value;

use crate::harness::*;

const DAYS: [&str; 2] = ["2026-08-06", "2026-08-07"];

/// A server that has stopped while it owed two events to an endpoint that never answered.
async fn owing_two_events(name: &str) -> (Daybit, RedisServer) {
    let (mut daybit, redis) = Daybit::with_redis(&(Receiver::new().config() + name)).await;
    daybit.user("42").daily("2026-08-06..2026-08-07").await;
    daybit.process.stop(Signal::SIGTERM);
    (daybit, redis)
}

async fn endpoints(daybit: &Api) -> Value {
    daybit.get("/v1/operations").await.ok()["webhooks"].take()
}

#[tokio::test]
async fn an_unnamed_endpoint_whose_url_is_corrected_gets_what_was_waiting() {
    let (before, redis) = owing_two_events("").await;
    let receiver = Receiver::new();
    receiver.listen().await;
    let after = before
        .sibling(&receiver.config(), &redis.url())
        .start()
        .await;
    assert_eq!(texts(&receiver.events(2).await, "day"), DAYS);
    assert_eq!(endpoints(&after).await.as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_removed_endpoints_events_show_until_they_are_moved() {
    let (before, redis) = owing_two_events("name = 'old'").await;
    let receiver = Receiver::new();
    receiver.listen().await;
    // With other types, it is not taken for the same endpoint.
    let config = receiver.config() + "name = 'new'\ntypes = ['offer.bought']";
    let after = before.sibling(&config, &redis.url()).start().await;

    let owed = json!([{ "waiting": 0 }, { "endpoint": "old", "waiting": 2, "is_removed": true }]);
    after
        .get("/v1/operations")
        .await
        .has(json!({ "webhooks": owed }));
    after.get("/metrics").await.says(r#"state="waiting"} 2"#);
    for refused in [
        json!({ "endpoint": "new", "to": "new" }),
        json!({ "endpoint": "old", "to": "typo" }),
    ] {
        after
            .send("POST /v1/webhooks/move", refused)
            .await
            .refused(400, "invalid_request");
    }

    let request = json!({ "endpoint": "old", "to": "new" });
    after
        .send("POST /v1/webhooks/move", request)
        .await
        .has(json!({ "queued": 2 }));
    assert_eq!(texts(&receiver.events(2).await, "day"), DAYS);
    assert_eq!(endpoints(&after).await.as_array().unwrap().len(), 1);
    assert!(!after.get("/metrics").await.text.contains("removed#"));
}

#[tokio::test]
async fn a_start_without_the_endpoint_loses_nothing_until_an_operator_discards_it() {
    let (before, redis) = owing_two_events("name = 'old'").await;
    let without = before.sibling("", &redis.url()).start().await;
    without.user("43").check_in().await.is(201);
    assert_eq!(endpoints(&without).await[0]["waiting"], 2);
    // As if the server had stopped before it queued them.
    let unqueue = "DELETE FROM deliveries; UPDATE endpoints SET queued_through = 0";
    without.database().run(unqueue).await;
    let export = without.cli(&["export"]).await;
    assert_eq!(export.matches(r#""endpoint":"old""#).count(), 2);

    let request = json!({ "endpoint": "old" });
    without
        .send("POST /v1/webhooks/discard", request)
        .await
        .ok();
    assert_eq!(endpoints(&without).await, json!([]));
    assert_eq!(without.database().count("deliveries").await, 0);
    assert_eq!(without.user("42").ledger().await.len(), 2);
}

#[tokio::test]
async fn two_new_endpoints_with_the_same_secret_inherit_nothing() {
    let (before, redis) = owing_two_events("").await;
    let config = Receiver::new().config() + &Receiver::new().config();
    let after = before.sibling(&config, &redis.url()).start().await;
    let owed = json!([{ "waiting": 0 }, { "waiting": 0 }, { "waiting": 2, "is_removed": true }]);
    after
        .get("/v1/operations")
        .await
        .has(json!({ "webhooks": owed }));
}
