//! Requests about many users at once.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Outcome, Source, State, UserId};
use crate::{Day, Month};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BatchCheckIn {
    pub user: UserId,
    pub day: Option<Day>,
    pub at: Option<DateTime<Utc>>,
    pub zone: Option<String>,
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
}

/// The outcome of one item, or its problem's `code` and `detail`.
#[derive(Debug, Serialize, ToSchema)]
pub struct BatchResult {
    /// Null if the item named no user.
    pub user: Option<String>,
    /// What a single call would have answered.
    pub status: u16,
    #[serde(flatten)]
    pub answer: BatchAnswer,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum BatchAnswer {
    Outcome(Box<Outcome>),
    Problem {
        title: String,
        code: String,
        detail: String,
    },
}

#[derive(Debug, Serialize, ToSchema)]
pub struct BatchResults {
    pub results: Vec<BatchResult>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StatesRequest {
    #[schema(max_items = 1000)]
    pub users: Vec<UserId>,
    pub month: Option<Month>,
    /// `default` if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct States {
    pub states: Vec<StateAnswer>,
}

/// A user's state, or the problem if what is stored about that one user is damaged.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum StateAnswer {
    State(Box<State>),
    Problem {
        user: UserId,
        code: String,
        detail: String,
    },
}

#[derive(Debug, Serialize, ToSchema)]
pub struct UserPage {
    pub users: Vec<State>,
    /// Pass this as `after`, even if the page is short. Null on the last page.
    pub next: Option<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SharedStreakRequest {
    #[schema(min_items = 2, max_items = 50)]
    pub users: Vec<UserId>,
    /// Days before it do not count. It is usually the day on which they became friends.
    pub since: Option<Day>,
    /// `default` if left out. Its streaks must count days.
    pub track: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SharedStreakState {
    pub current: u32,
    /// Those for whom the earliest of the users' todays is not in a run yet.
    pub waiting_for: Vec<UserId>,
}
