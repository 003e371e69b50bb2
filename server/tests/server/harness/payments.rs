//! Whether events pay for anything twice.

use std::collections::HashMap;

use serde_json::Value;

use super::{Api, Receiver, until};

/// Waits until all is delivered. An event that was sent again is listed once.
pub(crate) async fn delivered_events(daybit: &Api, receiver: &Receiver) -> Vec<Value> {
    let ledger = daybit.all_events("/v1/events").await;
    let mut by_id = HashMap::new();
    until("the ledger's events are delivered", async || {
        for event in receiver.events(0).await {
            by_id.insert(event["id"].clone(), event);
        }
        ledger.iter().all(|event| by_id.contains_key(&event["id"]))
    })
    .await;
    by_id.into_values().collect()
}

/// No user has two events for one day, or for one idempotency key.
#[track_caller]
pub(crate) fn assert_paid_once(events: &[Value]) {
    let mut payments = HashMap::new();
    for event in events {
        let occasion = match event["type"].as_str().unwrap() {
            "day.checked" | "day.made_up" => &event["day"],
            _ => &event["key"],
        };
        if occasion.is_null() {
            continue;
        }
        if let Some(first) = payments.insert([&event["user"], occasion], event) {
            panic!("paid twice:\n{first}\n{event}");
        }
    }
}

pub(crate) fn sum_of_points(events: &[Value]) -> i64 {
    let amounts = events.iter().map(|event| event["points"].as_i64().unwrap());
    amounts.sum()
}
