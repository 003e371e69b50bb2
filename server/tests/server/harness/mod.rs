//! Every test owns its processes, on loopback, and they end with it.

mod api;
mod daybit;
mod postgres;
mod process;
mod proxy;
mod receiver;
mod redis_server;

use std::time::{Duration, Instant};

pub(crate) use api::{Api, Reply};
use chrono::NaiveDate;
pub(crate) use daybit::{Daybit, KEY, SECRET, Setup};
pub(crate) use postgres::{Database, Postgres};
pub(crate) use process::{Process, free_port};
pub(crate) use proxy::{Fault, Proxy};
pub(crate) use receiver::Receiver;
pub(crate) use redis_server::RedisServer;
use serde_json::Value;
pub(crate) use serde_json::json;

/// Polls until `probe` gives a value.
pub(crate) async fn until_some<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        if let Some(found) = probe().await {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

pub(crate) async fn until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    until_some(what, async || holds().await.then_some(())).await;
}

/// `2026-01-30..2026-02-01 2026-03-01` is four days.
pub(crate) fn days(spans: &str) -> Vec<String> {
    let span = |span: &str| {
        let (first, last) = span.split_once("..").unwrap_or((span, span));
        let [first, last] = [first, last].map(|day| day.parse::<NaiveDate>().unwrap());
        first
            .iter_days()
            .take_while(move |day| *day <= last)
            .map(|day| day.to_string())
    };
    spans.split_whitespace().flat_map(span).collect()
}

/// Whether `found` has every field of `wanted`. Lists must be as long, and are compared item by item.
pub(crate) fn holds(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::Object(_), Value::Object(fields)) => fields
            .iter()
            .all(|(name, value)| holds(&found[name], value)),
        (Value::Array(found), Value::Array(wanted)) => {
            found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| holds(a, b))
        }
        _ => found == wanted,
    }
}

pub(crate) fn texts(list: &[Value], field: &str) -> Vec<String> {
    list.iter()
        .map(|item| item[field].as_str().unwrap_or_default().into())
        .collect()
}
