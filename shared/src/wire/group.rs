//! Groups, as an API key sees them and as their members do.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Name, SharedStreakState, UserId};
use crate::{GroupId, Streak};

/// A group's settings. A field that is left out keeps its value.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupChange {
    /// What members see the group called. An empty name removes it.
    #[schema(value_type = Option<String>, max_length = 64)]
    pub name: Option<Name>,
    /// Whether the members can see the group and each other. It is false in a new group.
    pub visible: Option<bool>,
}

/// A group, without its members.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GroupSummary {
    /// The group's id.
    #[schema(value_type = String)]
    pub id: GroupId,
    /// What members see the group called.
    #[schema(required)]
    pub name: Option<String>,
    /// How many members it has.
    pub size: u64,
    /// Whether the members can see the group and each other.
    pub visible: bool,
    /// The member who runs a group that a user made. It is null in a group that an API key made.
    #[schema(required)]
    pub owner: Option<UserId>,
}

/// One page of the groups.
#[derive(Debug, Serialize, ToSchema)]
pub struct GroupPage {
    /// The groups, in the order of their ids.
    pub groups: Vec<GroupSummary>,
    /// Pass this as `after`. It is null on the last page.
    #[schema(required)]
    pub next: Option<String>,
}

/// Users to add to a group.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMembers {
    /// Their ids. They need not have checked in yet.
    #[schema(max_items = 1000)]
    pub users: Vec<UserId>,
}

/// A group, and how one page of its members are doing in a track.
#[derive(Debug, Serialize, ToSchema)]
pub struct Group {
    /// The group's id.
    #[schema(value_type = String)]
    pub id: GroupId,
    /// What members see the group called.
    #[schema(required)]
    pub name: Option<String>,
    /// How many members it has.
    pub size: u64,
    /// Whether the members can see the group and each other.
    pub visible: bool,
    /// The member who runs a group that a user made. It is null in a group that an API key made.
    #[schema(required)]
    pub owner: Option<UserId>,
    /// The members on this page, in the order of their ids.
    pub members: Vec<GroupMember>,
    /// The streak that all members keep together. It is null unless there are 2 to 50 of them, and
    /// the track counts days.
    #[schema(required)]
    pub shared_streak: Option<SharedStreakState>,
    /// Pass this as `after`. It is null on the last page.
    #[schema(required)]
    pub next: Option<String>,
}

/// How one member of a group is doing.
#[derive(Debug, Serialize, ToSchema)]
pub struct GroupMember {
    /// The user's id.
    pub user: UserId,
    /// The user's display name.
    #[schema(required)]
    pub name: Option<String>,
    /// Whether the user has checked in on their own today.
    pub checked_today: bool,
    /// The user's streak.
    pub streak: Streak,
}

/// One page of the groups that a user is in, and can see.
#[derive(Debug, Serialize, ToSchema)]
pub struct OwnGroups {
    /// The groups, in the order of their ids.
    pub groups: Vec<OwnGroup>,
    /// Pass this as `after`. It is null on the last page.
    #[schema(required)]
    pub next: Option<String>,
}

/// A group as one of its members sees it. It has no user's id.
#[derive(Debug, Serialize, ToSchema)]
pub struct OwnGroup {
    /// The group's id.
    #[schema(value_type = String)]
    pub id: GroupId,
    /// What the group is called.
    #[schema(required)]
    pub name: Option<String>,
    /// How many members it has.
    pub size: u64,
    /// The members, with the longest current streak first. It is empty if there are more than 200.
    pub members: Vec<FellowMember>,
    /// The streak that all members keep together. It is null unless there are 2 to 50 of them, and
    /// the track counts days.
    #[schema(required)]
    pub shared_streak: Option<GroupStreak>,
}

/// The streak that a group's members keep together.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct GroupStreak {
    /// On how many days of the current run all of them checked in.
    pub current: u32,
}

/// One member of a group, as the members see them.
#[derive(Debug, Serialize, ToSchema)]
pub struct FellowMember {
    /// Stands for them in this group, and says nothing about who they are.
    pub member: String,
    /// Their display name. It is null if they have none, or if an operator has hidden them.
    #[schema(required)]
    pub name: Option<String>,
    /// Whether they have checked in on their own today.
    pub checked_today: bool,
    /// Their streak.
    pub streak: Streak,
    /// Whether this is the user who sees the group.
    pub mine: bool,
    /// Whether they run the group.
    pub is_owner: bool,
    /// Whether the user can nudge them now.
    pub can_nudge: bool,
    /// Whether the user has nudged them today.
    pub nudged: bool,
    /// Whether they have nudged the user today.
    pub nudged_me: bool,
}

/// A group that a user is in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Membership {
    /// The group's id.
    #[schema(value_type = String)]
    pub id: GroupId,
    /// What the group is called.
    pub name: Option<String>,
}

/// Whom to ask to check in.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Nudge {
    /// The id of a group that both users are in.
    #[schema(value_type = String)]
    pub group: GroupId,
    /// Their `member` in that group. An API key may give their id instead.
    pub member: String,
}

/// What came of a nudge.
#[derive(Debug, Serialize, ToSchema)]
pub struct NudgeResult {
    /// It is false if the user had nudged this member today already, so that nothing was sent.
    pub new: bool,
}
