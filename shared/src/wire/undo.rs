//! Undoing a write.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{IdempotencyKey, Reason, Text};
use crate::{Day, ItemCode, Month, RewardPart, UndoneDay};

/// A request to undo a write. It names the write by one of `day`, `key` and `event`.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    /// The day whose check-in or make-up to undo, with its activities.
    pub day: Option<Day>,
    /// The `Idempotency-Key` of an activity, a purchase, an adjustment or a streak repair.
    #[schema(value_type = Option<String>, max_length = 255)]
    pub key: Option<IdempotencyKey>,
    /// The id of the event of any of those writes.
    #[schema(value_type = Option<String>, max_length = 64)]
    pub event: Option<Text<64>>,
    /// Why this is done. An API key has to give it. It is copied to the event.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 500)]
    pub reason: Option<Reason>,
    /// If true, an undo takes what is there from a user who no longer holds all that was paid.
    pub force: Option<bool>,
}

/// What an undo has taken back from one day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UndoneDayExport {
    /// The day that was undone.
    pub day: Day,
    /// Whether it was checked, and has not been checked again.
    pub was_checked: bool,
    /// The prizes that have not been earned again.
    pub prizes: Vec<RewardPart>,
    /// The codes of the prizes' items.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<ItemCode>,
    /// The month that the prizes' points belonged to. It is left out unless points expired then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earned_in: Option<Month>,
}

impl From<&UndoneDay> for UndoneDayExport {
    fn from(undone: &UndoneDay) -> Self {
        Self {
            day: undone.day,
            was_checked: undone.was_checked,
            prizes: undone.prizes.iter().cloned().map(Into::into).collect(),
            codes: undone.codes.clone(),
            earned_in: undone.earned_in,
        }
    }
}

impl From<&UndoneDayExport> for UndoneDay {
    fn from(export: &UndoneDayExport) -> Self {
        Self {
            day: export.day,
            was_checked: export.was_checked,
            prizes: export.prizes.iter().map(Into::into).collect(),
            codes: export.codes.clone(),
            earned_in: export.earned_in,
        }
    }
}
