//! What is done to one user, and its outcome.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::{Name, Reason, Source, State, Text};
use crate::{Correction, Day, DayStart, Items, Price, RemindAt, Reward};

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckIn {
    /// The day that the caller believes it is. A click is never filed under another day.
    pub day: Option<Day>,
    /// When it happened, if that was earlier. It needs the API key, and `late_minutes`.
    pub at: Option<DateTime<Utc>>,
    /// A hint: used only if the user has no zone yet.
    pub zone: Option<String>,
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Activity {
    #[schema(minimum = 1, maximum = 1_000_000_000)]
    pub amount: u32,
    /// When it happened, if that was earlier. It needs the API key, and `late_minutes`.
    pub at: Option<DateTime<Utc>>,
    /// A hint: used only if the user has no zone yet.
    pub zone: Option<String>,
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
}

impl Activity {
    pub const MOST_AMOUNT: u32 = 1_000_000_000;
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
    /// The price that the user was shown. If it is another by now, nothing is charged.
    pub price: Option<Price>,
    /// Answers as the real call would, and stores nothing.
    pub dry_run: Option<bool>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Outcome {
    /// False for a repeat, and for an activity that does not reach the goal.
    pub new: bool,
    pub day: Day,
    pub offset: u32,
    pub cost: u32,
    pub reward: Reward,
    pub state: State,
}

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingsPatch {
    pub zone: Option<String>,
    pub day_start: Option<DayStart>,
    /// Null removes the name, and so does one with no visible character.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>, max_length = 64)]
    pub name: Option<Option<Name>>,
    /// For every track that has reminders. Null goes back to each track's own time.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<RemindAt>)]
    pub remind_at: Option<Option<RemindAt>>,
    /// Keeps the user off every leaderboard, whatever their name. It needs the API key.
    pub hidden_from_boards: Option<bool>,
    /// Passes the month's limit on changes of zone and day start. It needs the API key.
    pub force: Option<bool>,
}

impl SettingsPatch {
    pub fn needs_api_key(&self) -> bool {
        self.hidden_from_boards.is_some() || self.force == Some(true)
    }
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
    /// Only an item of the catalog can be added. Any that is held can be taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Items>,
    #[schema(value_type = String, min_length = 1, max_length = 500)]
    pub reason: Reason,
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPause {
    pub from: Day,
    /// Its last day.
    pub to: Day,
    /// A hint: used only if the user has no zone yet.
    pub zone: Option<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Purchase {
    /// Its id in the catalog's `shop`.
    #[schema(value_type = String, max_length = 64)]
    pub offer: Text<64>,
    /// The price that the user was shown. If it is another by now, nothing is charged.
    pub price: Option<u32>,
}
