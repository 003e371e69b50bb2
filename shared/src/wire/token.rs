//! Letting a user in.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenRequest {
    /// Seconds, up to 400 days. A day if left out.
    #[schema(minimum = 1, maximum = 34_560_000)]
    pub expires_in: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Token {
    pub token: String,
    pub expires_at: DateTime<Utc>,
    /// Opens the user's calendar.
    pub url: String,
}
