//! Exports and restores groups.

use std::collections::HashSet;
use std::slice;

use daybit_shared::GroupId;
use daybit_shared::wire::{GroupExport, MemberExport, Membership, UserId};
use serde::{Deserialize, Serialize};

use super::SeenBy;
use super::members::{add_members, add_members_since, load_members, remove_member};
use super::rows::{
    GroupRow, MOST_LISTED_MEMBERS, find_group, find_group_of_invite, load_groups_after,
    load_groups_of,
};
use crate::db::Db;
use crate::records::{IdDigest, load_cut_offs, load_names};
use crate::support::error::{Result, require};
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

/// A group that a user made fits in one part, so its owner is restored with all its members.
const MEMBERS_PER_PART: u64 = 500;

/// A page ends with the part that takes its groups and members past this number.
const ROWS_PER_PAGE: usize = 400;

/// The last group that has been exported.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct GroupCursor {
    group: Option<GroupId>,
    /// Its last member that has been exported, if it may have more.
    member: Option<UserId>,
}

/// Reads the next page, and moves the cursor past it. It is empty at the end.
pub(crate) async fn export_groups(
    db: &mut Db<'_>,
    cursor: &mut GroupCursor,
) -> StoreResult<Vec<GroupExport>> {
    let mut parts = Vec::new();
    let mut rows = 0;
    while rows < ROWS_PER_PAGE
        && let Some(group) = next_group(db, cursor).await?
    {
        let members = load_members(db, &group.id, cursor.member.as_ref(), MEMBERS_PER_PART).await?;
        let may_have_more = members.len() as u64 == MEMBERS_PER_PART;
        let last = members.last().filter(|_| may_have_more);
        cursor.member = last.map(|member| member.user.clone());
        cursor.group = Some(group.id.clone());
        rows += 1 + members.len();
        let members = members.into_iter().map(|member| MemberExport {
            user: member.user,
            joined_at: member.joined_at.to_date_time(),
        });
        parts.push(GroupExport {
            id: group.id,
            name: group.name.and_then(|name| name.try_into().ok()),
            visible: group.is_visible,
            owner: group.owner,
            invite: group.invite.and_then(|invite| invite.try_into().ok()),
            members: members.collect(),
        });
    }
    Ok(parts)
}

async fn next_group(db: &mut Db<'_>, cursor: &mut GroupCursor) -> StoreResult<Option<GroupRow>> {
    if let (Some(id), Some(_)) = (&cursor.group, &cursor.member)
        && let Some(unfinished) = find_group(db, id).await?
    {
        return Ok(Some(unfinished));
    }
    cursor.member = None;
    Ok(load_groups_after(db, cursor.group.as_ref(), 1).await?.pop())
}

pub(crate) fn check_group(export: &GroupExport) -> Result<()> {
    let id = &export.id;
    let Some(owner) = &export.owner else {
        require!(
            export.invite.is_none(),
            "group `{id}` has an invite, but no owner"
        );
        return Ok(());
    };
    require!(
        export.visible && export.members.len() as u64 <= MOST_LISTED_MEMBERS,
        "group `{id}` has an owner, so it must be visible and have at most {MOST_LISTED_MEMBERS} members"
    );
    require!(
        export.members.iter().any(|member| member.user == *owner),
        "the owner of group `{id}` is not among its members"
    );
    Ok(())
}

/// A group that is here already keeps its settings. If an API key made it, it gains the members.
pub(crate) async fn restore_group(db: &mut Db<'_>, export: &GroupExport) -> StoreResult<()> {
    let mut group = match find_group(db, &export.id).await? {
        Some(stored) if stored.owner.is_some() => return Ok(()),
        Some(stored) => stored,
        None => new_group(db, export).await?,
    };
    let erased = erased_since_joining(db, &export.members).await?;
    let members = export
        .members
        .iter()
        .filter(|member| !erased.contains(&member.user));
    let joining = Vec::from_iter(members.map(|member| (&member.user, member.joined_at.into())));
    add_members_since(db, &mut group, &joining).await?;
    if let Some(owner) = export.owner.as_ref().filter(|owner| erased.contains(owner)) {
        remove_member(db, group, owner).await?;
    }
    Ok(())
}

async fn new_group(db: &mut Db<'_>, export: &GroupExport) -> StoreResult<GroupRow> {
    let mut invite = export.invite.as_deref();
    if let Some(secret) = invite
        && find_group_of_invite(db, secret).await?.is_some()
    {
        invite = None;
    }
    Ok(GroupRow {
        name: export.name.as_deref().map(String::from),
        is_visible: export.visible,
        owner: export.owner.clone(),
        invite: invite.map(String::from),
        ..GroupRow::empty(export.id.clone())
    })
}

/// The members who have been erased, and are not here again.
async fn erased_since_joining<'m>(
    db: &mut Db<'_>,
    members: &'m [MemberExport],
) -> StoreResult<HashSet<&'m UserId>> {
    let digests = Vec::from_iter(members.iter().map(|member| IdDigest::of(&member.user)));
    let cut_offs = load_cut_offs(db, &digests).await?;
    let mut erased = HashSet::new();
    for (member, digest) in members.iter().zip(&digests) {
        let erased_at = cut_offs.get(digest).and_then(|cut_off| cut_off.erased_at);
        if erased_at >= Some(RealTime::from(member.joined_at)) {
            erased.insert(&member.user);
        }
    }
    for stored in load_names(db, &Vec::from_iter(erased.iter().copied())).await? {
        erased.remove(&stored.id);
    }
    Ok(erased)
}

pub(crate) async fn memberships_of(
    db: &mut Db<'_>,
    user: &UserId,
    seen_by: SeenBy,
) -> StoreResult<Vec<Membership>> {
    let groups = load_groups_of(db, user, seen_by, None, u32::MAX).await?;
    let membership = |GroupRow { id, name, .. }| Membership { id, name };
    Ok(groups.into_iter().map(membership).collect())
}

/// Puts a restored user back into those of their groups that are here and have room.
pub(crate) async fn rejoin_groups(
    db: &mut Db<'_>,
    user: &UserId,
    memberships: &[Membership],
) -> StoreResult<()> {
    for membership in memberships {
        if let Some(mut group) = find_group(db, &membership.id).await?
            && group.require_room_for(1).is_ok()
        {
            add_members(db, &mut group, slice::from_ref(user)).await?;
        }
    }
    Ok(())
}
