//! Delivery, retries, and what is set aside.

use std::future::{pending, ready};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::harness::*;

const QUICK_RETRIES: &str =
    "delivery = { first_retry_ms = 20, attempts = 3, timeout_seconds = 300 }\n";

async fn wait_until_delivered(daybit: &Api) {
    daybit.drained().await;
    until("nothing waits", async || {
        daybit.get("/v1/operations").await.json["webhooks"][0]["waiting"] == 0
    })
    .await;
}

#[tokio::test]
async fn a_receiver_that_was_down_gets_everything_in_order_across_a_restart() {
    let receiver = Receiver::new();
    let mut daybit = Daybit::start(&(QUICK_RETRIES.to_string() + &receiver.config())).await;
    for day in days("2026-08-07..2026-08-11") {
        daybit.noon(&day).await;
        daybit.check_in_many(10).await;
    }
    until("it has tried", async || {
        daybit.get("/v1/operations").await.json["webhooks"][0]["last_error"].is_string()
    })
    .await;
    let operations = daybit.get("/v1/operations").await;
    assert!(!operations.text.contains("private"));
    assert!(!daybit.process.log().contains("private"));

    daybit.restart("2026-08-12T12:00:00Z").await;
    receiver.listen().await;
    wait_until_delivered(&daybit).await;

    let mut received = receiver.events(50).await;
    let mut feed = daybit.all_events("/v1/events").await;
    // The order is promised for each user alone, and this sort is stable.
    for events in [&mut received, &mut feed] {
        events.sort_by_key(|event| event["user"].to_string());
    }
    assert_eq!(received, feed);
}

#[tokio::test]
async fn a_receiver_that_hangs_delays_nobody_and_types_filter() {
    let hanging = Receiver::new();
    hanging.listen_with(|_| pending()).await;
    let picky = Receiver::new();
    picky.listen().await;
    let config = [
        QUICK_RETRIES,
        &hanging.config(),
        &picky.config(),
        "types = ['day.made_up', 'user.erased']",
    ];
    let daybit = Daybit::start(&config.concat()).await;

    daybit.check_in_many(200).await;
    daybit.user("7").make_up("2026-08-06").await.is(201);
    assert_eq!(texts(&picky.events(1).await, "type"), ["day.made_up"]);
}

#[tokio::test]
async fn an_event_that_keeps_failing_is_set_aside_and_can_be_sent_again() {
    let receiver = Receiver::new();
    let is_mended = Arc::new(AtomicBool::new(false));
    let mended = is_mended.clone();
    receiver
        .listen_with(move |event| {
            ready(event["day"] != "2026-08-08" || mended.load(Ordering::Relaxed))
        })
        .await;
    let daybit = Daybit::start(&(QUICK_RETRIES.to_string() + &receiver.config())).await;

    daybit.user("42").daily("2026-08-07..2026-08-09").await;
    assert_eq!(
        texts(&receiver.events(2).await, "day"),
        ["2026-08-07", "2026-08-09"]
    );
    let aside = json!({
        "attempts": 3,
        "error": "it answered 500 Internal Server Error",
        "event": { "day": "2026-08-08" },
    });
    let failed = daybit
        .get("/v1/webhooks/failed")
        .await
        .has(json!({ "deliveries": [aside] }));
    let id = failed.json["deliveries"][0]["event"]["id"].clone();
    daybit.get("/metrics").await.says(r#"state="set_aside"} 1"#);

    is_mended.store(true, Ordering::Relaxed);
    daybit
        .send("POST /v1/webhooks/resend", json!({ "event": "another" }))
        .await
        .has(json!({ "queued": 0 }));
    daybit
        .send("POST /v1/webhooks/resend", json!({ "event": id }))
        .await
        .has(json!({ "queued": 1 }));
    assert_eq!(receiver.events(3).await[2]["id"], id);
    daybit
        .get("/v1/webhooks/failed")
        .await
        .has(json!({ "deliveries": [] }));
}

#[tokio::test]
async fn one_server_sends_and_another_takes_over_when_it_dies() {
    let receiver = Receiver::new();
    receiver.listen().await;
    let (mut first, redis) = Daybit::with_redis(&receiver.config()).await;
    first.user("42").daily("2026-08-01").await;
    receiver.events(1).await;

    let second = first
        .sibling(&receiver.config(), &redis.url())
        .start()
        .await;
    second.user("42").daily("2026-08-02..2026-08-05").await;
    wait_until_delivered(&second).await;

    first.process.kill();
    second.user("42").daily("2026-08-06..2026-08-07").await;
    assert_eq!(
        texts(&receiver.events(7).await, "day"),
        days("2026-08-01..2026-08-07")
    );
}
