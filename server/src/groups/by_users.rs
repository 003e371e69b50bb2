//! The groups that users make for themselves. Each has an owner, and a link by which others join.

use std::slice;
use std::sync::atomic::Ordering;

use daybit_shared::GroupId;
use daybit_shared::wire::{Name, UserId};

use super::members::{add_members, is_member, load_members, remove_member};
use super::rows::{
    GroupRow, MOST_LISTED_MEMBERS, count_groups_by_users, load_group_of_invite, load_group_seen_by,
    load_groups_of, store_group,
};
use super::{Groups, SeenBy, name_to_store};
use crate::db::Db;
use crate::support::error::{Error, Result};

/// How many of these groups one user can be in.
const MOST_GROUPS: u64 = 50;

/// What an owner can do to their group.
pub(crate) enum OwnersChange<'a> {
    Rename(&'a Name),
    /// Makes a link. The previous one stops working.
    NewInvite,
    WithdrawInvite,
    /// Takes out the member with this handle. It also withdraws the link, with which they could
    /// come back.
    Remove {
        member: &'a str,
    },
}

impl Groups {
    /// Makes a group that has a link, and the user as its owner and only member. If they are
    /// alone in a group of this name already, as after a double click, it returns that one.
    pub(crate) async fn create_for(&self, user: &UserId, name: &Name) -> Result<GroupId> {
        let id = format!("g-{:016x}", rand::random::<u64>());
        let id: GroupId = id.parse().expect("it is short and plain");
        let mut group = GroupRow {
            name: name_to_store(name),
            is_visible: true,
            owner: Some(user.clone()),
            invite: Some(new_invite()),
            ..GroupRow::empty(id.clone())
        };
        let creating = self.sql.write_or_refuse(async |db| {
            let own = load_groups_of(db, user, SeenBy::Member, None, u32::MAX).await?;
            let is_same =
                |own: &GroupRow| own.size == 1 && own.is_owned_by(user) && own.name == group.name;
            if let Some(same) = own.into_iter().find(is_same) {
                return Ok(same.id);
            }
            require_room_for_a_group(db, user).await?;
            add_members(db, &mut group, slice::from_ref(user)).await?;
            Ok(id)
        });
        let id = creating.await?;
        self.has_visible.store(true, Ordering::Relaxed);
        Ok(id)
    }

    /// How many of these groups the user is in.
    pub(crate) async fn count_by_users(&self, user: &UserId) -> Result<u64> {
        let counting = self
            .sql
            .read(async |db| count_groups_by_users(db, user).await);
        Ok(counting.await?)
    }

    /// Refuses a user who cannot make or join another of these groups.
    pub(crate) async fn require_room_for_one_more(&self, user: &UserId) -> Result<()> {
        let checking = self
            .sql
            .read_or_refuse(async |db| require_room_for_a_group(db, user).await);
        checking.await
    }

    pub(crate) async fn of_invite(&self, invite: &str) -> Result<GroupRow> {
        let loading = self
            .sql
            .read_or_refuse(async |db| load_group_of_invite(db, invite).await);
        loading.await
    }

    /// It changes nothing for someone who is a member already.
    pub(crate) async fn join(&self, user: &UserId, invite: &str) -> Result<GroupId> {
        let joining = self.sql.write_or_refuse(async |db| {
            let mut group = load_group_of_invite(db, invite).await?;
            if !is_member(db, &group.id, user).await? {
                group.require_room_for(1)?;
                require_room_for_a_group(db, user).await?;
                add_members(db, &mut group, slice::from_ref(user)).await?;
            }
            Ok(group.id)
        });
        joining.await
    }

    pub(crate) async fn leave(&self, id: &GroupId, user: &UserId) -> Result<()> {
        let leaving = self.sql.write_or_refuse(async |db| {
            let group = load_group_seen_by(db, id, user).await?;
            // The operator runs a group that an API key made.
            if group.owner.is_none() {
                return Err(Error::NotGroupOwner);
            }
            Ok(remove_member(db, group, user).await?)
        });
        leaving.await
    }

    pub(crate) async fn change_as_owner(
        &self,
        id: &GroupId,
        user: &UserId,
        change: OwnersChange<'_>,
    ) -> Result<()> {
        let changing = self.sql.write_or_refuse(async |db| {
            let mut group = load_group_seen_by(db, id, user).await?;
            if !group.is_owned_by(user) {
                return Err(Error::NotGroupOwner);
            }
            match change {
                OwnersChange::Rename(name) => group.name = name_to_store(name),
                OwnersChange::NewInvite => group.invite = Some(new_invite()),
                OwnersChange::WithdrawInvite => group.invite = None,
                OwnersChange::Remove { member } => {
                    let removed = user_of_handle(db, id, member).await?;
                    group.invite = None;
                    return Ok(remove_member(db, group, &removed).await?);
                }
            }
            Ok(store_group(db, &group).await?)
        });
        changing.await
    }
}

/// It looks only among as many members as users can see.
pub(crate) async fn user_of_handle(db: &mut Db<'_>, id: &GroupId, handle: &str) -> Result<UserId> {
    let mut members = load_members(db, id, None, MOST_LISTED_MEMBERS)
        .await?
        .into_iter();
    let found = members.find(|member| member.handle.to_string() == handle);
    Ok(found.ok_or(Error::UnknownMember)?.user)
}

async fn require_room_for_a_group(db: &mut Db<'_>, user: &UserId) -> Result<()> {
    if count_groups_by_users(db, user).await? >= MOST_GROUPS {
        return Err(Error::TooManyGroups { most: MOST_GROUPS });
    }
    Ok(())
}

fn new_invite() -> String {
    format!("{:032x}", rand::random::<u128>())
}
