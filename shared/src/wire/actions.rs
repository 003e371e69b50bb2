//! What is done to one user, and its outcome.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::{Name, Reason, Source, State, Text, UserId};
use crate::{Correction, Day, DayStart, Goal, Items, Price, RemindAt, Reward};

/// A request to check in.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckIn {
    /// The day that you expect today to be. If it is another, the request is refused with
    /// `day_changed`, so a check-in is never filed under the wrong day. Yesterday is accepted as a
    /// repeat if it is already checked.
    pub day: Option<Day>,
    /// When it happened, if that was earlier. This needs an API key, and a track with
    /// `late_minutes`.
    pub at: Option<DateTime<Utc>>,
    /// An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet.
    pub zone: Option<String>,
    /// Your own label for where the request came from. It is copied to the event.
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
}

/// Some progress towards the day's goal.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Activity {
    /// How much to add, in the unit of the track's `goal`.
    #[schema(minimum = 1, maximum = 1_000_000_000)]
    pub amount: u32,
    /// When it happened, if that was earlier. This needs an API key, and a track with
    /// `late_minutes`.
    pub at: Option<DateTime<Utc>>,
    /// An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet.
    pub zone: Option<String>,
    /// Your own label for where the request came from. It is copied to the event.
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
}

impl Activity {
    pub const MOST_AMOUNT: u32 = 1_000_000_000;
}

/// A request to check a past day.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MakeUp {
    /// The day to check.
    pub day: Day,
    /// An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet.
    pub zone: Option<String>,
    /// Why this is done. It is copied to the event.
    #[schema(value_type = Option<String>, max_length = 500)]
    pub reason: Option<Reason>,
    /// Your own label for where the request came from. It is copied to the event.
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
    /// The price that the user was shown. If the make-up would take anything else, it is refused
    /// with `price_changed`.
    pub price: Option<Price>,
    /// If true, the request answers as a real one would, but stores nothing.
    pub dry_run: Option<bool>,
}

/// What a check-in, a make-up or an activity did.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Outcome {
    /// Whether this request checked the day. It is false for a repeat, and for an activity that
    /// does not reach the goal.
    pub new: bool,
    /// The day that the request counted for.
    pub day: Day,
    /// The day's bit in its month's bitmap. The first day of a month is bit 0.
    pub offset: u32,
    /// It is 128 if the user was the 128th to check in to the track on `day`. A repeat gives the same
    /// number. A make-up and a late check-in have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<u32>,
    /// The points that were charged.
    pub cost: u32,
    /// All that was earned, before `cost` is taken off.
    pub reward: Reward,
    /// The user's state afterwards, with the month of `day`.
    pub state: State,
}

/// The settings to change.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingsPatch {
    /// The user's IANA time zone, such as `Asia/Shanghai`.
    pub zone: Option<String>,
    /// The time at which the user's day starts, from `00:00` to `12:00`.
    pub day_start: Option<DayStart>,
    /// The name that leaderboards show. Null removes it, and so does a name with no visible
    /// character.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>, max_length = 64)]
    pub name: Option<Option<Name>>,
    /// When to remind the user, or `off`. It applies to every track that has reminders. Null goes
    /// back to each track's own time.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<RemindAt>)]
    pub remind_at: Option<Option<RemindAt>>,
    /// If true, the user is kept off every leaderboard, and their page tells them so.
    pub hidden_from_boards: Option<bool>,
    /// If true, a change of zone or day start ignores the monthly limit, and does not count against
    /// it. It does not override `user_zones = false`.
    pub force: Option<bool>,
}

impl SettingsPatch {
    pub fn needs_api_key(&self) -> bool {
        self.hidden_from_boards.is_some() || self.force == Some(true)
    }
}

/// The preferences to change, in one track.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PreferencesPatch {
    /// The user's own goal. A user may choose one of the track's `goals`, and an API key may set
    /// any. Null goes back to the track's goal.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1_000_000_000)]
    pub goal: Option<Option<Goal>>,
    /// When to remind the user of this track, or `off`. Null goes back to the time in their
    /// settings.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<RemindAt>)]
    pub remind_at: Option<Option<RemindAt>>,
    /// An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet.
    pub zone: Option<String>,
}

/// Tells a null from a field that was left out.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

/// A new status for one day.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DayCorrection {
    /// What the day becomes. A made-up day that is set to `checked` stays made up.
    pub status: Correction,
    /// If true, the user is paid the prizes that the correction would otherwise use up, such as a
    /// milestone. They come as a `balance.adjusted` event.
    pub pay: Option<bool>,
    /// Why this is done. It is copied to the event.
    #[schema(value_type = String, min_length = 1, max_length = 500)]
    pub reason: Reason,
}

/// Changes to a user's balances. A negative number takes away.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Adjustment {
    /// The points to add, or to take if it is negative.
    pub points: Option<i64>,
    /// The freezes to add or take, in the request's track.
    pub freezes: Option<i64>,
    /// The make-up cards to add or take.
    pub cards: Option<i64>,
    /// The items to add or take, by id. Only an item of the catalog can be added, but any item that
    /// the user holds can be taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Items>,
    /// Why this is done. It is copied to the event.
    #[schema(value_type = String, min_length = 1, max_length = 500)]
    pub reason: Reason,
    /// Your own label for where the request came from. It is copied to the event.
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
}

/// The days to pause.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPause {
    /// The first day of the pause.
    pub from: Day,
    /// The last day of the pause.
    pub to: Day,
    /// An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet.
    pub zone: Option<String>,
}

/// A request to buy an offer.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Purchase {
    /// The offer's id in the catalog's `shop`.
    #[schema(value_type = String, max_length = 64)]
    pub offer: Text<64>,
    /// The price that the user was shown, in points. If the offer now has another, the request is
    /// refused with `price_changed`.
    pub price: Option<u32>,
}

/// A request to buy a lost streak back.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StreakRepair {
    /// The price that the user was shown, in points. If it is now another, the request is refused
    /// with `price_changed`.
    pub price: Option<u32>,
}

/// A request to move another user into this one.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Merge {
    /// The user to move, who is then erased.
    pub from: UserId,
}
