use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::UserId;
use crate::{Amounts, Change, ChangeKind, Day, Status};

// A line break in a doc comment would show in the OpenAPI document.
#[doc = "One line of the ledger. The three amounts are net changes, so a user's events add up to \
         their stored balances."]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Event {
    pub id: String,
    /// The version of this format: 1.
    pub version: u32,
    #[serde(rename = "type")]
    pub kind: ChangeKind,
    pub user: UserId,
    pub at: DateTime<Utc>,
    pub points: i64,
    pub freezes: i64,
    pub cards: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<Day>,
    /// What `day` became.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// The streak as of `day`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streak_length: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub milestones: Vec<u32>,
    /// The days that an import added.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub days: Vec<Day>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The `Idempotency-Key` of an adjustment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

impl Event {
    pub const VERSION: u32 = 1;

    /// With no source, reason or key.
    pub fn new(id: String, user: &UserId, change: &Change, at: DateTime<Utc>) -> Self {
        let amounts = change.amounts();
        let event = Self {
            id,
            version: Self::VERSION,
            kind: change.kind(),
            user: user.clone(),
            at,
            points: amounts.points,
            freezes: amounts.freezes,
            cards: amounts.cards,
            day: None,
            status: None,
            streak_length: None,
            milestones: Vec::new(),
            days: Vec::new(),
            source: None,
            reason: None,
            key: None,
        };
        match change {
            Change::Checked {
                day,
                streak_length,
                reward,
            } => Self {
                milestones: reward.milestones.clone(),
                ..event.about_day(*day, Status::Checked, *streak_length)
            },
            Change::MadeUp {
                day,
                streak_length,
                reward,
                ..
            } => Self {
                milestones: reward.milestones.clone(),
                ..event.about_day(*day, Status::MadeUp, *streak_length)
            },
            Change::Frozen {
                day, streak_length, ..
            } => event.about_day(*day, Status::Frozen, *streak_length),
            Change::Corrected {
                day,
                streak_length,
                status,
            } => event.about_day(*day, *status, *streak_length),
            Change::Imported { days } => Self {
                days: days.clone(),
                ..event
            },
            Change::Adjusted { .. } | Change::SettingsChanged | Change::Erased => event,
        }
    }

    fn about_day(self, day: Day, status: Status, streak_length: u32) -> Self {
        Self {
            day: Some(day),
            status: Some(status),
            streak_length: Some(streak_length),
            ..self
        }
    }

    pub fn amounts(&self) -> Amounts {
        Amounts {
            points: self.points,
            freezes: self.freezes,
            cards: self.cards,
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct EventPage {
    pub events: Vec<Event>,
    /// Pass this as `after`, also when the page is empty.
    pub next: String,
}
