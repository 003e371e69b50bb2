//! Users, ranked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What a leaderboard ranks by: the current streak, the longest streak, the checked days of each
/// user's current month, or points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Board {
    #[default]
    Current,
    Longest,
    Month,
    Points,
}

/// One user on a leaderboard.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Entry {
    /// Users with the same value share a rank, and the next rank is skipped.
    pub rank: u64,
    /// The user's id.
    pub user: String,
    /// The user's display name.
    pub name: Option<String>,
    /// The number that the leaderboard ranks by.
    pub value: i64,
}

/// Where a user stands among the users who have a name.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Ranking {
    /// The user's rank, counting from 1.
    pub rank: u64,
    /// The number that the leaderboard ranks by. It comes from the user's state, so it can be newer
    /// than their entry.
    pub value: i64,
}

/// The top of a leaderboard, with the highest value first.
#[derive(Debug, Serialize, ToSchema)]
pub struct Leaderboard {
    /// The users at the top, with the highest value first.
    pub entries: Vec<Entry>,
}

/// A leaderboard as one user sees it. It has only users with a name, and nobody's id.
#[derive(Debug, Serialize, ToSchema)]
pub struct UserBoard {
    /// The users at the top, with the highest value first.
    pub entries: Vec<NamedEntry>,
    /// The user's place, even if they have no name or are not among the entries. It is null if
    /// their value is 0, or if they are hidden.
    pub place: Option<Ranking>,
}

/// One user on a leaderboard that users see.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct NamedEntry {
    /// Users with the same value share a rank, and the next rank is skipped.
    pub rank: u64,
    /// The user's display name. It is null if the viewer is a guest and this user is not.
    #[schema(required)]
    pub name: Option<String>,
    /// The number that the leaderboard ranks by.
    pub value: i64,
    /// Whether this is the user who sees the board.
    pub mine: bool,
}
