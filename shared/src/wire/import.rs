//! Days from elsewhere.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::UserId;
use crate::Day;

/// Days to bring in from another system.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// The users, each with their days.
    pub users: Vec<ImportUser>,
    /// The id of the track. It is `default` if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<String>,
    /// If true, the request reports what would happen, but stores nothing.
    pub dry_run: Option<bool>,
}

/// One user's days in an import.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportUser {
    /// The user's id.
    pub user: UserId,
    /// An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet.
    pub zone: Option<String>,
    /// The days that the user checked.
    pub days: Vec<Day>,
    /// The days that were frozen. They keep a streak going, and cost no freeze.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen: Vec<Day>,
    /// The days that were skipped. They also keep a streak going. Those from today on become
    /// pauses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excused: Vec<Day>,
}

/// What an import did.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct ImportReport {
    /// How many days were added.
    pub added: u64,
    /// How many days were already there.
    pub existing: u64,
    /// The days that were not imported, each with the reason.
    pub rejected: Vec<Rejected>,
    /// How many of the users have no zone. They follow the default zone until they get their own.
    pub users_without_zone: u64,
}

/// A day that was not imported.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Rejected {
    /// The user's id.
    pub user: UserId,
    /// The day that was rejected.
    pub day: Day,
    /// The error code that says why, such as `day_in_future`.
    pub code: String,
}
