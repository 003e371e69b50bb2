//! An event that is in no ledger, to see whether a receiver works.

use std::time::Duration;

use chrono::{DateTime, Utc};
use daybit_shared::Revision;
use daybit_shared::wire::{Event, TestResult};
use serde::Serialize;
use tokio::time::timeout;

use super::endpoint::Endpoint;
use crate::ledger::EventId;
use crate::records::next_revision;

/// Someone is waiting for the answer.
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Serialize)]
struct TestEvent {
    id: String,
    version: u32,
    #[serde(rename = "type")]
    kind: &'static str,
    at: DateTime<Utc>,
}

/// It goes once, whatever the endpoint's types and hold.
pub(super) async fn send_test_event(endpoint: &Endpoint, at: DateTime<Utc>) -> TestResult {
    let event = TestEvent {
        id: EventId::new(next_revision(Revision::default())).to_string(),
        version: Event::VERSION,
        kind: "webhook.test",
        at,
    };
    let error = match timeout(TIMEOUT, endpoint.send(&event.id, &event)).await {
        Ok(answer) => answer.err().map(|failure| failure.error),
        Err(_) => Some(format!("no answer in {} seconds", TIMEOUT.as_secs())),
    };
    TestResult {
        endpoint: endpoint.name.clone(),
        error,
    }
}
