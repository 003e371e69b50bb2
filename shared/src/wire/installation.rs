//! The parts of an export that belong to no user's record.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Event, TokensEnded, UserId};
use crate::{Day, TrackId};

/// One part of what an installation stores besides its users and its rules.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum InstallationPart {
    CutOffs,
    Erasures,
    Notices,
    Totals,
    Deliveries,
}

/// Some of what an installation stores besides its users and its rules. Empty lists are left out.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InstallationRows {
    /// When users were erased, or their tokens were ended. Restore these before the users.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cut_offs: Vec<CutOffExport>,
    /// The `user.erased` events. Restore these before the users.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub erasures: Vec<Event>,
    /// The reminders and notices of lost streaks. Restore these after the users.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Event>,
    /// The sums behind the points figures. Restore these after the users.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub totals: Vec<TotalExport>,
    /// The events that webhooks are still owed. Restore these last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deliveries: Vec<OwedDelivery>,
}

/// One page of one part of an installation.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct InstallationPage {
    /// The rows on this page.
    pub installation: InstallationRows,
    /// Pass this as `after`. It is null once there are no more rows.
    pub next: Option<String>,
}

/// When a user's tokens were ended, and when the user was erased.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CutOffExport {
    /// A digest of the user's id.
    pub digest: String,
    /// Which of their tokens are refused.
    pub tokens_ended: TokensEnded,
    /// When they were last erased. It is null if they never were.
    pub erased_at: Option<DateTime<Utc>>,
}

/// How much of one good was issued and spent on one day, for one cause.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TotalExport {
    /// The day, in the default zone.
    pub day: Day,
    /// The track.
    pub track: TrackId,
    /// A reward's rule, or else the type of the events.
    pub cause: String,
    /// The source of an adjustment. It is empty for any other cause.
    pub source: String,
    /// It is `points`, `freezes`, `cards`, or `items.` and an id.
    pub good: String,
    /// How much was issued.
    pub issued: i64,
    /// How much was spent.
    pub spent: i64,
}

/// An event that a webhook endpoint has not taken yet.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OwedDelivery {
    /// The endpoint's `name`, or else its URL without the query.
    pub endpoint: String,
    /// The event's user.
    pub user: UserId,
    /// The event's id.
    pub event: String,
    /// The event's time.
    pub at: DateTime<Utc>,
    /// How many attempts have failed.
    pub attempts: u32,
    /// Why the last attempt failed. It is empty if none has.
    pub error: String,
    /// Whether the event has used up its attempts.
    pub set_aside: bool,
}
