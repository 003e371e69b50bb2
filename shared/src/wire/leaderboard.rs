//! Users, ranked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Day, DayRange, Weekday};

/// What a leaderboard ranks by. Without a period, that is the `current` streak, the `longest`
/// streak, the checked days of each user's current `month`, or `points`. In a period, it is the
/// checked `days`, the points `earned` in the track, the `amount` of activities, or the `order` of
/// a day's check-ins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Board {
    #[default]
    Current,
    Longest,
    Month,
    Points,
    Days,
    Earned,
    Amount,
    Order,
}

/// How long a board's period is. A week starts on the track's `week_start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Day,
    Week,
    Month,
}

impl Period {
    pub const ALL: [Self; 3] = [Self::Day, Self::Week, Self::Month];

    /// The days of the period that holds `date`.
    pub fn holding(self, date: Day, week_start: Weekday) -> DayRange {
        match self {
            Self::Day => DayRange::one(date),
            Self::Week => DayRange::week_of(date, week_start),
            Self::Month => date.month().range(),
        }
    }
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

/// Where a user stands among the users who have a name, or among the members of a group.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Ranking {
    /// The user's rank, counting from 1.
    pub rank: u64,
    /// The number that the leaderboard ranks by. On a board without a period, it comes from the
    /// user's state, so it can be newer than their entry.
    pub value: i64,
}

/// The top of a leaderboard.
#[derive(Debug, Serialize, ToSchema)]
pub struct Leaderboard {
    /// The first day of the period. It is left out on a board that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Day>,
    /// The last day of the period. It is left out on a board that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Day>,
    /// The users at the top, with the best value first.
    pub entries: Vec<Entry>,
    /// Whether the board lacks some writes that were made before the request. That happens only in
    /// a long burst of writes. It is left out unless it is true.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub behind: bool,
}

/// A leaderboard as one user sees it. It has nobody's id. Outside a group, it has only users with a
/// name.
#[derive(Debug, Serialize, ToSchema)]
pub struct UserBoard {
    /// The first day of the period. It is left out on a board that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Day>,
    /// The last day of the period. It is left out on a board that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Day>,
    /// The users at the top, with the best value first.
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
    /// The user's display name. In a group, it is null if they have none. Elsewhere, it is null if
    /// the viewer is a guest and this user is not.
    #[schema(required)]
    pub name: Option<String>,
    /// The number that the leaderboard ranks by.
    pub value: i64,
    /// Whether this is the user who sees the board.
    pub mine: bool,
}
