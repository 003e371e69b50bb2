//! Sends a test event to see whether a receiver works. The event is not stored.

use std::time::Duration;

use chrono::{DateTime, Utc};
use daybit_shared::Revision;
use daybit_shared::wire::{Event, TestResult};
use serde::Serialize;
use tokio::time::timeout;

use super::endpoint::Endpoint;
use crate::ledger::EventId;
use crate::records::next_revision;

/// An operator is waiting for the result.
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Serialize)]
struct TestEvent {
    id: String,
    version: u32,
    #[serde(rename = "type")]
    kind: &'static str,
    at: DateTime<Utc>,
}

/// Sends the event once, regardless of the endpoint's event types and of any hold.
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
