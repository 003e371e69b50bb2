//! What events have paid.

use serde_json::Value;

pub(crate) fn sum_of_points(events: &[Value]) -> i64 {
    let amounts = events.iter().map(|event| event["points"].as_i64().unwrap());
    amounts.sum()
}
