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

/// Where a user stands among those with a name.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Ranking {
    pub rank: u64,
    pub value: i64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Leaderboard {
    pub entries: Vec<Entry>,
}

/// A board as one user sees it: only users with a name, and nobody's id.
#[derive(Debug, Serialize, ToSchema)]
pub struct UserBoard {
    pub entries: Vec<NamedEntry>,
    /// Null if the user has nothing on this board, or is kept off it.
    pub place: Option<Ranking>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct NamedEntry {
    /// Ties share a rank, and the next rank is skipped.
    pub rank: u64,
    pub name: String,
    pub value: i64,
    /// Whether this is the user who sees the board.
    pub mine: bool,
}
