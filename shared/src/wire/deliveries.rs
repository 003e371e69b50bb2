//! Webhook deliveries that failed, and what an operator does about them.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Event, Text};

/// An event that a webhook endpoint has not taken.
#[derive(Debug, Serialize, ToSchema)]
pub struct FailedDelivery {
    /// The endpoint's `name`, or else its URL without the query.
    pub endpoint: String,
    /// How many attempts have failed.
    pub attempts: i64,
    /// Why the last attempt failed.
    pub error: String,
    /// The earliest time of the next attempt. It is absent once the delivery is set aside, and
    /// while the endpoint is gone or removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_try: Option<DateTime<Utc>>,
    /// The event that was sent.
    pub event: Event,
}

/// One page of failed deliveries.
#[derive(Debug, Serialize, ToSchema)]
pub struct FailedDeliveries {
    /// The deliveries on this page.
    pub deliveries: Vec<FailedDelivery>,
    /// Pass this as `after`. It is given even if the page is empty.
    pub next: String,
}

/// Which deliveries to try again. With neither field, it means all that were set aside.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Resend {
    /// Only the deliveries to the endpoint of this name are queued.
    #[schema(value_type = Option<String>)]
    pub endpoint: Option<Text<2000>>,
    /// Only the deliveries of the event with this id are queued.
    #[schema(value_type = Option<String>)]
    pub event: Option<Text<64>>,
}

/// What a request to send again did.
#[derive(Debug, Serialize, ToSchema)]
pub struct Resent {
    /// How many deliveries are due again.
    pub queued: u64,
}

/// Which removed endpoint's events to move, and where to.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveDeliveries {
    /// The name of an endpoint that has left the configuration.
    #[schema(value_type = String)]
    pub endpoint: Text<2000>,
    /// The name of the configured endpoint that is to get them.
    #[schema(value_type = String)]
    pub to: Text<2000>,
}

/// Which removed endpoint's events to give up.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DiscardDeliveries {
    /// The name of an endpoint that has left the configuration.
    #[schema(value_type = String)]
    pub endpoint: Text<2000>,
}

/// What discarding an endpoint's events did.
#[derive(Debug, Serialize, ToSchema)]
pub struct Discarded {
    /// How many queued deliveries were given up.
    pub discarded: u64,
}

/// Which webhook endpoints to act on.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EndpointChoice {
    /// The name of one endpoint. If it is left out, the request is for every endpoint.
    #[schema(value_type = Option<String>)]
    pub endpoint: Option<Text<2000>>,
}

/// The results of a test event, one for each endpoint.
#[derive(Debug, Serialize, ToSchema)]
pub struct TestResults {
    /// What each endpoint did with the event.
    pub results: Vec<TestResult>,
}

/// What one endpoint did with a test event.
#[derive(Debug, Serialize, ToSchema)]
pub struct TestResult {
    /// The endpoint's `name`, or else its URL without the query.
    pub endpoint: String,
    /// Why the delivery failed. It is null if the endpoint took the event.
    pub error: Option<String>,
}
