//! Receivers that are busy, gone, or dead behind a proxy.

use std::future::ready;

use serde_json::Value;

use crate::harness::*;

const TWO_QUICK_ATTEMPTS: &str = "delivery = { first_retry_ms = 5, attempts = 2 }\n";
const REQUESTS_AT_ONCE: usize = 16;

async fn start(receiver: &Receiver) -> Daybit {
    Daybit::start(&(TWO_QUICK_ATTEMPTS.to_string() + &receiver.config())).await
}

async fn endpoint(daybit: &Api) -> Value {
    daybit.get("/v1/operations").await.ok()["webhooks"][0].clone()
}

#[tokio::test]
async fn retry_after_and_410_stop_all_requests_until_someone_says_to_send_now() {
    for (refusal, field) in [
        (Answer::status(429).retry_after("3600"), "held_until"),
        (Answer::status(502).retry_after("3600"), "held_until"),
        (Answer::status(410), "is_gone"),
    ] {
        let receiver = Receiver::new();
        let answer = receiver.answer_all(refusal).await;
        let mut daybit = start(&receiver).await;
        daybit.check_in_many(100).await;
        until("it is held", async || {
            let value = &endpoint(&daybit).await[field];
            value.is_string() || value == true
        })
        .await;

        daybit.process.stop(nix::sys::signal::Signal::SIGTERM);
        daybit.restart(NOW).await;
        daybit.user("later").check_in().await.is(201);
        until("the later one is queued", async || {
            daybit.database().count("deliveries").await == 101
        })
        .await;
        assert!(receiver.requests() <= REQUESTS_AT_ONCE);

        *answer.lock().unwrap() = Answer::status(204);
        let send_now = daybit.send("POST /v1/webhooks/send-now", json!({}));
        send_now.await.is(200);
        assert_eq!(receiver.events(101).await.len(), 101);
    }
}

#[tokio::test]
async fn a_dead_receiver_behind_a_proxy_uses_up_no_attempts() {
    let receiver = Receiver::new();
    let answer = receiver.answer_all(Answer::status(204)).await;
    let daybit = start(&receiver).await;
    daybit.user("before").check_in().await.is(201);
    receiver.events(1).await;

    *answer.lock().unwrap() = Answer::status(502);
    daybit.user("42").check_in().await.is(201);
    until("it has tried often", async || receiver.requests() > 6).await;
    let failing = daybit.get("/v1/webhooks/failing").await;
    failing.has(json!({ "deliveries": [{ "attempts": 0 }] }));

    *answer.lock().unwrap() = Answer::status(204);
    assert_eq!(receiver.events(2).await[1]["user"], "42");
}

#[tokio::test]
async fn a_proxy_that_closes_every_connection_uses_up_no_attempts() {
    let dead_receiver = Proxy::to(free_port()).await;
    dead_receiver.set(Fault::Cut);
    let daybit = start(&Receiver::on_port(dead_receiver.port)).await;
    daybit.user("42").check_in().await.is(201);

    until("it has failed", async || {
        endpoint(&daybit).await["failing"] == 1
    })
    .await;
    let failing = daybit.get("/v1/webhooks/failing").await;
    failing.has(json!({ "deliveries": [{ "attempts": 0 }] }));
}

#[tokio::test]
async fn an_event_that_alone_brings_the_receiver_down_is_set_aside() {
    let receiver = Receiver::new();
    let crashes_on_one = |event: &Value| {
        let status = if event["user"] == "poison" { 502 } else { 204 };
        ready(Answer::status(status))
    };
    receiver.answer_with(crashes_on_one).await;
    let daybit = start(&receiver).await;
    daybit.user("poison").check_in().await.is(201);

    until("it is set aside", async || {
        daybit.user("42").adjust(json!({ "points": 1 })).await;
        endpoint(&daybit).await["set_aside"] == 1
    })
    .await;
    let failed = daybit.get("/v1/webhooks/failed").await;
    failed.has(json!({ "deliveries": [{ "event": { "user": "poison" } }] }));
}
