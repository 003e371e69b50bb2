//! The parts of an export that belong to no user's record.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Event, Name, Text, TokensEnded, UserId};
use crate::{Code, Day, GroupId, ItemId, TrackId};

/// One part of what an installation stores besides its users and its rules.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum InstallationPart {
    CutOffs,
    Erasures,
    Notices,
    Codes,
    Groups,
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
    /// The reminders, the nudges, and the notices of lost streaks and low items. Restore these after
    /// the users.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Event>,
    /// The codes of all items. Restore these after the users.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<CodeExport>,
    /// The groups, with their members. Restore these after the users.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupExport>,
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

/// One code of an item.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CodeExport {
    /// The item's id.
    #[schema(value_type = String)]
    pub item: ItemId,
    /// The code itself.
    #[schema(value_type = String)]
    pub code: Code,
    /// Whether it has been given to anyone. Each user's export lists their own.
    pub given: bool,
}

/// A group, with up to 500 of its members. A larger group comes again, with its next members.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupExport {
    /// The group's id.
    #[schema(value_type = String)]
    pub id: GroupId,
    /// What members see the group called.
    #[schema(value_type = Option<String>, max_length = 64)]
    pub name: Option<Name>,
    /// Whether the members can see the group and each other.
    pub visible: bool,
    /// The member who runs a group that a user made.
    pub owner: Option<UserId>,
    /// The secret in the link by which users join, if the group has one.
    #[schema(value_type = Option<String>, max_length = 64)]
    pub invite: Option<Text<64>>,
    /// The members, in the order of their ids.
    pub members: Vec<MemberExport>,
}

/// One member of a group.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MemberExport {
    /// The user's id.
    pub user: UserId,
    /// When they joined.
    pub joined_at: DateTime<Utc>,
}

/// How much of one good was issued and spent on one day, for one cause.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TotalExport {
    /// The day, in the default zone.
    pub day: Day,
    /// The track.
    pub track: TrackId,
    /// A reward's rule, `draws`, or else the type of the events.
    pub cause: String,
    /// The source of an adjustment, or the id of a draw. It is empty for any other cause.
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
