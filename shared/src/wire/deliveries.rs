//! Webhook deliveries that were set aside.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Event, Text};

/// An event that a webhook endpoint kept refusing.
#[derive(Debug, Serialize, ToSchema)]
pub struct FailedDelivery {
    pub endpoint: String,
    pub attempts: i64,
    pub error: String,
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
