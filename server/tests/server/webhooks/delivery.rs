//! Delivery, retries, and what is set aside.

use std::future::{pending, ready};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use chrono::{DateTime, TimeDelta, Utc};
use nix::sys::signal::Signal;

use crate::harness::*;

const QUICK_RETRIES: &str =
    "delivery = { first_retry_ms = 20, attempts = 3, timeout_seconds = 300 }\n";

async fn wait_until_delivered(daybit: &Api) {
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

#[tokio::test]
async fn a_request_that_hangs_holds_back_only_its_own_user() {
    let receiver = Receiver::new();
    let hangs_for_the_slow = |event: &serde_json::Value| {
        let is_slow = event["user"].as_str().unwrap().starts_with("slow");
        async move { !is_slow || pending().await }
    };
    receiver.listen_with(hangs_for_the_slow).await;
    let daybit = Daybit::start(&(QUICK_RETRIES.to_string() + &receiver.config())).await;
    // More than are sent at once.
    for number in 0..20 {
        daybit.user(&format!("slow{number}")).check_in().await;
    }
    until("they all hang", async || receiver.requests() == 20).await;

    daybit.user("slow0").daily("2026-08-08").await;
    daybit.user("42").daily("2026-08-08..2026-08-09").await;
    assert_eq!(texts(&receiver.events(2).await, "user"), ["42", "42"]);
    assert_eq!(receiver.requests(), 22);
}

#[tokio::test]
async fn a_failing_event_keeps_its_cause_in_view_and_can_be_sent_now() {
    let receiver = Receiver::new();
    let answer = receiver.answer_all(Answer::status(400)).await;
    let config = format!("delivery.first_retry_ms = 3000000\n{}", receiver.config());
    let daybit = Daybit::start(&config).await;
    daybit.user("42").daily("2026-08-07..2026-08-08").await;
    until("it has failed", async || {
        daybit.get("/v1/operations").await.json["webhooks"][0]["failing"] == 1
    })
    .await;

    *answer.lock().unwrap() = Answer::status(204);
    daybit.user("7").check_in().await.is(201);
    until("the other user's is delivered", async || {
        let state = &daybit.get("/v1/operations").await.json["webhooks"][0];
        receiver.requests() == 2 && state["waiting"] == 2
    })
    .await;
    let error = "it answered 400 Bad Request";
    let operations = daybit.get("/v1/operations").await;
    operations.has(json!({ "webhooks": [{ "last_error": error }] }));
    let failing = daybit.get("/v1/webhooks/failing").await.has(json!({
        "deliveries": [{ "attempts": 1, "error": error, "event": { "day": "2026-08-07" } }],
    }));
    let next_try = failing.json["deliveries"][0]["next_try"].as_str().unwrap();
    assert!(next_try.parse::<DateTime<Utc>>().unwrap() > Utc::now() + TimeDelta::minutes(20));

    let send_now = async |body| daybit.send("POST /v1/webhooks/send-now", body).await;
    send_now(json!({ "endpoint": "another" })).await.is(400);
    send_now(json!({})).await.has(json!({ "queued": 1 }));
    assert_eq!(texts(&receiver.events(3).await, "user"), ["7", "42", "42"]);
}

#[tokio::test]
async fn a_test_event_is_signed_with_both_secrets_and_reports_the_answer() {
    let receiver = Receiver::new();
    // The receiver knows only the previous one.
    let both = format!("secret = 'whsec_{}'\nprevious_secret =", "A".repeat(32));
    let daybit = Daybit::start(&receiver.config().replace("secret =", &both)).await;
    let test = async || daybit.send("POST /v1/webhooks/test", json!({})).await;
    test().await.says("refused");

    receiver.listen().await;
    test().await.has(json!({ "results": [{ "error": null }] }));
    assert_eq!(texts(&receiver.events(1).await, "type"), ["webhook.test"]);
    assert!(daybit.all_events("/v1/events").await.is_empty());
}

#[tokio::test]
async fn metrics_and_logs_do_not_show_an_endpoints_path() {
    let receiver = Receiver::new();
    receiver.listen().await;
    let secret_path = receiver.config().replace("/hook", "/hook/T0KEN");
    let daybit = Daybit::start(&(QUICK_RETRIES.to_string() + &secret_path)).await;
    daybit.user("42").check_in().await.is(201);
    until("it is set aside", async || {
        daybit.get("/v1/operations").await.json["webhooks"][0]["set_aside"] == 1
    })
    .await;

    let operations = daybit.get("/v1/operations").await.ok();
    let label = operations["webhooks"][0]["label"].as_str().unwrap();
    let metrics = daybit
        .get("/metrics")
        .await
        .says(r#"job_failures_total{task="boards"}"#);
    for text in [metrics.text, daybit.process.log()] {
        assert!(text.contains(label) && !text.contains("T0KEN"), "{text}");
    }
}

#[tokio::test]
async fn an_endpoint_that_is_given_a_name_keeps_its_progress() {
    let receiver = Receiver::new();
    let (mut unnamed, redis) = Daybit::with_redis(&receiver.config()).await;
    unnamed.user("42").daily("2026-08-06..2026-08-07").await;
    until("both are queued", async || {
        unnamed.database().count("deliveries").await == 2
    })
    .await;
    unnamed.process.stop(Signal::SIGTERM);

    receiver.listen().await;
    let config = receiver.config() + "name = 'payouts'";
    let _named = unnamed.sibling(&config, &redis.url()).start().await;
    let arrived = receiver.events(2).await;
    assert_eq!(texts(&arrived, "day"), ["2026-08-06", "2026-08-07"]);
}

#[tokio::test]
async fn a_reminder_whose_day_has_ended_is_dropped_and_what_follows_it_is_sent() {
    let receiver = Receiver::new();
    let rules = "notices = { remind_at = '20:00', streak_lost = true }\n";
    let types = "types = ['reminder.due', 'streak.lost']";
    let daybit = Daybit::start(&[QUICK_RETRIES, rules, &receiver.config(), types].concat()).await;
    daybit.user("42").in_utc().await.daily("2026-08-07").await;
    for now in ["2026-08-08T20:00:00Z", "2026-08-09T00:30:00Z"] {
        daybit.at(now).await;
        daybit.notices_done().await;
    }

    receiver.listen().await;
    wait_until_delivered(&daybit).await;
    assert_eq!(texts(&receiver.events(1).await, "type"), ["streak.lost"]);
    daybit.get("/metrics").await.says(r#"result="expired"} 1"#);
}

#[tokio::test]
async fn an_erasure_goes_out_though_the_events_before_it_never_did() {
    let receiver = Receiver::new();
    let daybit = Daybit::start(&(QUICK_RETRIES.to_string() + &receiver.config())).await;
    let user = daybit.user("42");
    user.daily("2026-08-06..2026-08-07").await;
    until("both are queued", async || {
        daybit.database().count("deliveries").await == 2
    })
    .await;
    user.erase().await.is(204);

    receiver.listen().await;
    wait_until_delivered(&daybit).await;
    let arrived = texts(&receiver.events(1).await, "type");
    assert_eq!(arrived.last().unwrap(), "user.erased");
}
