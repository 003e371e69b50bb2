//! Letting a user in.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A request for a user's token.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenRequest {
    /// How long the token lasts, in seconds. It is one day if left out, and at most 400 days.
    #[schema(minimum = 1, maximum = 34_560_000)]
    pub expires_in: Option<u32>,
}

/// A token for one user.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Token {
    /// Send this as `Authorization: Bearer TOKEN`.
    pub token: String,
    /// When the token stops working.
    pub expires_at: DateTime<Utc>,
    /// A link that signs the user in, and opens their calendar.
    pub url: String,
}
