//! Requests about many users at once.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Outcome, Source, State, UserId};
use crate::{Day, Month};

/// One user's check-in in a batch. Its other fields are those of a single check-in.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BatchCheckIn {
    /// The user to check in.
    pub user: UserId,
    /// The day that you expect the user's today to be. If it is another, the item is refused with
    /// `day_changed`.
    pub day: Option<Day>,
    /// When it happened, if that was earlier. This needs a track with `late_minutes`.
    pub at: Option<DateTime<Utc>>,
    /// An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet.
    pub zone: Option<String>,
    /// Your own label for where the check-in came from. It is copied to the event.
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
}

/// The result of one item. A success has the fields of an outcome. A failure has `title`, `code`
/// and `detail` instead.
#[derive(Debug, Serialize, ToSchema)]
pub struct BatchResult {
    /// The item's user. It is null if the item named none.
    pub user: Option<String>,
    /// The HTTP status that a single check-in would have answered.
    pub status: u16,
    #[serde(flatten)]
    pub answer: BatchAnswer,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum BatchAnswer {
    Outcome(Box<Outcome>),
    Problem {
        /// The phrase of the HTTP status, if the item failed.
        title: String,
        /// The error code, if the item failed.
        code: String,
        /// Why the item failed, in English.
        detail: String,
    },
}

/// The results of a batch of check-ins.
#[derive(Debug, Serialize, ToSchema)]
pub struct BatchResults {
    /// There is one for each item, in the order of the request.
    pub results: Vec<BatchResult>,
}

/// The users to read.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StatesRequest {
    /// The ids of up to 1,000 users.
    #[schema(max_items = 1000)]
    pub users: Vec<UserId>,
    /// The month to include in each state. It is each user's current month if left out.
    pub month: Option<Month>,
    /// The id of the track. It is `default` if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<String>,
}

/// The states of several users.
#[derive(Debug, Serialize, ToSchema)]
pub struct States {
    /// There is one for each user, in the order of the request.
    pub states: Vec<StateAnswer>,
}

/// A user's state. If that user's record is damaged, it has only `user`, `code` and `detail`.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum StateAnswer {
    State(Box<State>),
    Problem {
        /// The user's id.
        user: UserId,
        /// The error code, if the user's state cannot be read.
        code: String,
        /// Why the user's state cannot be read, in English.
        detail: String,
    },
}

/// One page of the list of users.
#[derive(Debug, Serialize, ToSchema)]
pub struct UserPage {
    /// The state of each user on this page.
    pub users: Vec<State>,
    /// Pass this as `after`, even if the page is short. It is null on the last page.
    pub next: Option<String>,
}

/// The users who share a streak.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SharedStreakRequest {
    /// The ids of 2 to 50 users.
    #[schema(min_items = 2, max_items = 50)]
    pub users: Vec<UserId>,
    /// Days before this one do not count. It is usually the day on which they became friends.
    pub since: Option<Day>,
    /// The id of a track whose streaks count days. It is `default` if left out.
    pub track: Option<String>,
}

/// A streak that several users keep together.
#[derive(Debug, Serialize, ToSchema)]
pub struct SharedStreakState {
    /// The length of the streak, in days.
    pub current: u32,
    /// The users for whom today is not yet checked, frozen or excused. If their zones give them
    /// different dates, today is the earliest of those.
    pub waiting_for: Vec<UserId>,
}
