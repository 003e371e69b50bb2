//! Users, ranked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Board {
    #[default]
    Current,
    Longest,
    Month,
    Points,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Entry {
    /// Ties share a rank, and the next rank is skipped.
    pub rank: u64,
    pub user: String,
    pub name: Option<String>,
    pub value: i64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Leaderboard {
    pub entries: Vec<Entry>,
}
