//! Webhook deliveries that failed, and what an operator does about them.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Event, Text};

/// An event that a webhook endpoint has not taken.
#[derive(Debug, Serialize, ToSchema)]
pub struct FailedDelivery {
    pub endpoint: String,
    pub attempts: i64,
    pub error: String,
    /// The earliest. There is none once it is set aside, or while its endpoint is gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_try: Option<DateTime<Utc>>,
    pub event: Event,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct FailedDeliveries {
    pub deliveries: Vec<FailedDelivery>,
    /// Pass this as `after`, also when the page is empty.
    pub next: String,
}

/// With neither field, everything that was set aside is sent again.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Resend {
    #[schema(value_type = Option<String>)]
    pub endpoint: Option<Text<2000>>,
    /// An event's id.
    #[schema(value_type = Option<String>)]
    pub event: Option<Text<64>>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Resent {
    pub queued: u64,
}

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EndpointChoice {
    /// Every endpoint if left out.
    #[schema(value_type = Option<String>)]
    pub endpoint: Option<Text<2000>>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct TestResults {
    pub results: Vec<TestResult>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct TestResult {
    pub endpoint: String,
    /// Null if the endpoint took the event.
    pub error: Option<String>,
}
