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

/// When a user's tokens were last ended, by an erasure or by `DELETE /tokens`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokensEnded {
    /// Tokens that were issued up to this time are refused.
    pub at: DateTime<Utc>,
    /// What becomes of the tokens that do not say when they were issued.
    pub undated: UndatedTokens,
}

/// What becomes of a user's tokens that have no `iat`, once their tokens have been ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum UndatedTokens {
    Accepted,
    RefusedUntilKeyWrites,
    Refused,
}
