//! Days from elsewhere.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::UserId;
use crate::Day;

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Import {
    pub users: Vec<ImportUser>,
    /// `default` if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<String>,
    /// Reports what would happen, and stores nothing.
    pub dry_run: Option<bool>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportUser {
    pub user: UserId,
    /// A hint: used only if the user has no zone yet.
    pub zone: Option<String>,
    /// The checked ones.
    pub days: Vec<Day>,
    /// They keep a streak going, and cost no freeze.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen: Vec<Day>,
    /// Skipped days, which do the same. Today and later ones become pauses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excused: Vec<Day>,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct ImportReport {
    pub added: u64,
    pub existing: u64,
    pub rejected: Vec<Rejected>,
    /// Users whose days follow the default zone until they get one of their own.
    pub users_without_zone: u64,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Rejected {
    pub user: UserId,
    pub day: Day,
    pub code: String,
}
