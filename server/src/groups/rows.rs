//! Reads and writes the table `groups`.

use daybit_shared::GroupId;
use daybit_shared::wire::{GroupSummary, UserId};

use super::SeenBy;
use crate::db::{BEFORE_EVERY_ID, Db, Row};
use crate::support::error::{Error, Result};
use crate::support::store_error::StoreResult;

/// The most members of a group that a user made, and the most that users see listed in any group.
pub(crate) const MOST_LISTED_MEMBERS: u64 = 200;

const COLUMNS: &str = "id, size, is_visible, name, owner, invite";
const OF_USER: &str = "FROM group_members JOIN groups ON id = group_id WHERE user_id = $1";

#[derive(Clone)]
pub(crate) struct GroupRow {
    pub(crate) id: GroupId,
    pub(crate) name: Option<String>,
    pub(crate) size: u64,
    pub(crate) is_visible: bool,
    /// Only a group that a user made has one.
    pub(crate) owner: Option<UserId>,
    /// The secret with which anyone can join. Only the owner may see it.
    pub(crate) invite: Option<String>,
}

impl GroupRow {
    pub(super) fn empty(id: GroupId) -> Self {
        Self {
            id,
            name: None,
            size: 0,
            is_visible: false,
            owner: None,
            invite: None,
        }
    }

    pub(crate) fn is_owned_by(&self, user: &UserId) -> bool {
        self.owner.as_ref() == Some(user)
    }

    pub(crate) fn require_room_for(&self, more: u64) -> Result<()> {
        if self.owner.is_some() && self.size + more > MOST_LISTED_MEMBERS {
            return Err(Error::GroupFull {
                most: MOST_LISTED_MEMBERS,
            });
        }
        Ok(())
    }

    fn read(row: &Row) -> StoreResult<Self> {
        Ok(Self {
            id: row.get("id")?,
            name: row.get("name")?,
            size: row.get("size")?,
            is_visible: row.get("is_visible")?,
            owner: row.get("owner")?,
            invite: row.get("invite")?,
        })
    }
}

impl From<GroupRow> for GroupSummary {
    fn from(group: GroupRow) -> Self {
        Self {
            id: group.id,
            name: group.name,
            size: group.size,
            visible: group.is_visible,
            owner: group.owner,
        }
    }
}

pub(super) async fn find_group(db: &mut Db<'_>, id: &GroupId) -> StoreResult<Option<GroupRow>> {
    let select = db.statement(format!("SELECT {COLUMNS} FROM groups WHERE id = $1"));
    let row = select.bind(id).optional_row().await?;
    row.as_ref().map(GroupRow::read).transpose()
}

pub(crate) async fn load_group(db: &mut Db<'_>, id: &GroupId) -> Result<GroupRow> {
    let group = find_group(db, id).await?;
    group.ok_or_else(|| Error::UnknownGroup(id.clone()))
}

/// A group that is hidden, or that the user is not in, is as unknown as one that does not exist.
pub(crate) async fn load_group_seen_by(
    db: &mut Db<'_>,
    id: &GroupId,
    user: &UserId,
) -> Result<GroupRow> {
    let select = format!("SELECT {COLUMNS} {OF_USER} AND group_id = $2 AND is_visible = 1");
    let row = db.statement(select).bind(user).bind(id).optional_row();
    let row = row.await?.ok_or_else(|| Error::UnknownGroup(id.clone()))?;
    Ok(GroupRow::read(&row)?)
}

pub(super) async fn find_group_of_invite(
    db: &mut Db<'_>,
    invite: &str,
) -> StoreResult<Option<GroupRow>> {
    // PostgreSQL refuses a text with a NUL.
    if invite.contains(char::is_control) {
        return Ok(None);
    }
    let select = db.statement(format!("SELECT {COLUMNS} FROM groups WHERE invite = $1"));
    let row = select.bind(invite).optional_row().await?;
    row.as_ref().map(GroupRow::read).transpose()
}

pub(super) async fn load_group_of_invite(db: &mut Db<'_>, invite: &str) -> Result<GroupRow> {
    let group = find_group_of_invite(db, invite).await?;
    group.ok_or(Error::UnknownInvite)
}

pub(super) async fn load_groups_after(
    db: &mut Db<'_>,
    after: Option<&GroupId>,
    limit: u32,
) -> StoreResult<Vec<GroupRow>> {
    let select = format!("SELECT {COLUMNS} FROM groups WHERE id > $1 ORDER BY id LIMIT $2");
    let after = after.map_or(BEFORE_EVERY_ID, |after| after);
    let rows = db.statement(select).bind(after).bind(limit).rows().await?;
    rows.iter().map(GroupRow::read).collect()
}

/// Loads a page of the user's groups, in the order of their ids.
pub(super) async fn load_groups_of(
    db: &mut Db<'_>,
    user: &UserId,
    seen_by: SeenBy,
    after: Option<&GroupId>,
    limit: u32,
) -> StoreResult<Vec<GroupRow>> {
    // Adding 0 keeps the planner off the index of all visible groups.
    let select = db.statement(format!(
        "SELECT {COLUMNS} {OF_USER} AND group_id > $2 AND is_visible + 0 >= $3 \
         ORDER BY group_id LIMIT $4"
    ));
    let after = after.map_or(BEFORE_EVERY_ID, |after| after);
    let must_be_visible = seen_by == SeenBy::Member;
    let select = select.bind(user).bind(after).bind(must_be_visible);
    let rows = select.bind(limit).rows().await?;
    rows.iter().map(GroupRow::read).collect()
}

/// How many of the user's groups were made by users.
pub(super) async fn count_groups_by_users(db: &mut Db<'_>, user: &UserId) -> StoreResult<u64> {
    let select = format!("SELECT COUNT(*) AS found {OF_USER} AND owner IS NOT NULL");
    db.statement(select).bind(user).row().await?.get("found")
}

pub(super) async fn any_is_visible(db: &mut Db<'_>) -> StoreResult<bool> {
    const SELECT: &str = "SELECT id FROM groups WHERE is_visible = 1 LIMIT 1";
    Ok(db.statement(SELECT).optional_row().await?.is_some())
}

pub(super) async fn store_group(db: &mut Db<'_>, group: &GroupRow) -> StoreResult<()> {
    const UPSERT: &str = "INSERT INTO groups {ROWS} ON CONFLICT (id) DO UPDATE SET {ALL_COLUMNS}";
    let row = [
        ("id", (&group.id).into()),
        ("size", group.size.into()),
        ("is_visible", group.is_visible.into()),
        ("name", group.name.as_deref().into()),
        ("owner", group.owner.as_deref().into()),
        ("invite", group.invite.as_deref().into()),
    ];
    db.defer(UPSERT, &[row]).await
}

/// The group must have no members.
pub(super) async fn delete_group(db: &mut Db<'_>, id: &GroupId) -> StoreResult<()> {
    let delete = db.statement("DELETE FROM groups WHERE id = $1");
    delete.bind(id).run().await?;
    Ok(())
}
