//! Requests and answers about one user.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::{Name, Reason, Source, UserId};
use crate::{Correction, Day, DayStart, Marks, Month, Reward, Status, Streak};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct State {
    pub user: UserId,
    pub name: Option<String>,
    pub zone: String,
    /// Whether the user has a stored zone of their own.
    pub zone_set: bool,
    pub day_start: DayStart,
    pub now: DateTime<Utc>,
    pub today: Day,
    pub today_ends_at: DateTime<Utc>,
    pub checked_today: bool,
    pub last_checked: Option<Day>,
    pub streak: Streak,
    pub points: i64,
    pub freezes: i64,
    pub cards: i64,
    /// The allowance left this month, plus cards.
    pub make_ups_left: i64,
    pub month: MonthState,
    /// Under `/v1/me` only, for daybit's own calendar. Its content is not public.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<String>,
}

/// Days are numbered from 1.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MonthState {
    pub month: Month,
    pub count: u32,
    /// Includes `made_up`.
    pub checked: Vec<u32>,
    pub made_up: Vec<u32>,
    pub frozen: Vec<u32>,
}

impl MonthState {
    pub fn new(month: Month, marks: Marks) -> Self {
        Self {
            month,
            count: marks.checked.count(),
            checked: marks.checked.numbers(),
            made_up: marks.made_up.numbers(),
            frozen: marks.frozen.numbers(),
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Months {
    pub months: Vec<MonthState>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct DayState {
    pub day: Day,
    pub offset: u32,
    pub status: Status,
    /// The streak as of this day.
    pub streak_length: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Outcome {
    /// False for a repeat.
    pub new: bool,
    pub day: Day,
    pub offset: u32,
    pub cost: u32,
    pub reward: Reward,
    pub state: State,
}

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckIn {
    /// The day that the caller believes it is. A click is never filed under another day.
    pub day: Option<Day>,
    /// A hint: used only if the user has no zone yet.
    pub zone: Option<String>,
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MakeUp {
    pub day: Day,
    /// A hint: used only if the user has no zone yet.
    pub zone: Option<String>,
    #[schema(value_type = Option<String>, max_length = 500)]
    pub reason: Option<Reason>,
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
    /// Answers as the real call would, and stores nothing.
    pub dry_run: Option<bool>,
}

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingsPatch {
    pub zone: Option<String>,
    pub day_start: Option<DayStart>,
    /// Null or blank removes the name.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>, max_length = 64)]
    pub name: Option<Option<Name>>,
}

/// Tells a null from a field that was left out.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DayCorrection {
    pub status: Correction,
    #[schema(value_type = String, min_length = 1, max_length = 500)]
    pub reason: Reason,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Adjustment {
    pub points: Option<i64>,
    pub freezes: Option<i64>,
    pub cards: Option<i64>,
    #[schema(value_type = String, min_length = 1, max_length = 500)]
    pub reason: Reason,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenRequest {
    /// Seconds, up to 400 days. A day if left out.
    #[schema(minimum = 1, maximum = 34_560_000)]
    pub expires_in: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Token {
    pub token: String,
    pub expires_at: DateTime<Utc>,
    /// Opens the user's calendar.
    pub url: String,
}
