//! Reads and writes the table `group_members`, and keeps each group's size and owner in step.

use std::collections::HashSet;
use std::fmt;

use daybit_shared::GroupId;
use daybit_shared::wire::UserId;

use super::SeenBy;
use super::rows::{GroupRow, delete_group, load_groups_of, store_group};
use crate::db::{BEFORE_EVERY_ID, Db, Row, stored_as_number};
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

const MEMBERS_PER_CHUNK: u32 = 1000;

pub(crate) struct Member {
    pub(crate) user: UserId,
    pub(crate) handle: Handle,
    pub(super) joined_at: RealTime,
}

/// Stands for a member among the others, who must not learn their id.
#[derive(Clone, Copy)]
pub(crate) struct Handle(i64);

stored_as_number!(Handle, |handle| handle.0, |n| Some(Handle(n)));

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

pub(crate) async fn is_member(
    db: &mut Db<'_>,
    group: &GroupId,
    user: &UserId,
) -> StoreResult<bool> {
    const SELECT: &str = "SELECT handle FROM group_members WHERE group_id = $1 AND user_id = $2";
    let row = db.statement(SELECT).bind(group).bind(user).optional_row();
    Ok(row.await?.is_some())
}

/// Loads a page of the members, in the order of their ids.
pub(crate) async fn load_members(
    db: &mut Db<'_>,
    group: &GroupId,
    after: Option<&UserId>,
    limit: u64,
) -> StoreResult<Vec<Member>> {
    const SELECT: &str = "SELECT user_id, handle, joined_at FROM group_members \
        WHERE group_id = $1 AND user_id > $2 ORDER BY user_id LIMIT $3";
    let after = after.map_or(BEFORE_EVERY_ID, |after| after);
    let select = db.statement(SELECT).bind(group).bind(after).bind(limit);
    let read = |row: &Row| {
        Ok(Member {
            user: row.get("user_id")?,
            handle: row.get("handle")?,
            joined_at: row.get("joined_at")?,
        })
    };
    select.rows().await?.iter().map(read).collect()
}

/// How many different users of these are not members. It reads the whole group.
pub(super) async fn count_outsiders(
    db: &mut Db<'_>,
    group: &GroupId,
    users: &[UserId],
) -> StoreResult<u64> {
    let mut outsiders = HashSet::<&UserId>::from_iter(users);
    for member in load_members(db, group, None, u32::MAX.into()).await? {
        outsiders.remove(&member.user);
    }
    Ok(outsiders.len() as u64)
}

/// Adds those of the users who are not members yet, and stores the group with its new size.
pub(super) async fn add_members(
    db: &mut Db<'_>,
    group: &mut GroupRow,
    users: &[UserId],
) -> StoreResult<()> {
    let now = RealTime::now();
    let joining = Vec::from_iter(users.iter().map(|user| (user, now)));
    add_members_since(db, group, &joining).await
}

/// Like [`add_members`], with the time at which each joined.
pub(super) async fn add_members_since(
    db: &mut Db<'_>,
    group: &mut GroupRow,
    users: &[(&UserId, RealTime)],
) -> StoreResult<()> {
    const INSERT: &str = "INSERT INTO group_members {ROWS} ON CONFLICT DO NOTHING RETURNING handle";
    let mut rows = Vec::with_capacity(users.len());
    for &(user, joined_at) in users {
        rows.push([
            ("group_id", (&group.id).into()),
            ("user_id", user.into()),
            ("handle", Handle(rand::random()).into()),
            ("joined_at", joined_at.into()),
        ]);
    }
    let added = db.insert(INSERT, &rows).await?;
    group.size += added.len() as u64;
    store_group(db, group).await
}

/// If the owner goes, the member who joined first takes over. A group that a user made ends with
/// its last member.
pub(super) async fn remove_member(
    db: &mut Db<'_>,
    mut group: GroupRow,
    user: &UserId,
) -> StoreResult<()> {
    const DELETE: &str = "DELETE FROM group_members WHERE group_id = $1 AND user_id = $2";
    const FIRST: &str = "SELECT user_id FROM group_members WHERE group_id = $1 \
        ORDER BY joined_at, user_id LIMIT 1";
    let removed = db
        .statement(DELETE)
        .bind(&group.id)
        .bind(user)
        .run()
        .await?;
    group.size = group.size.saturating_sub(removed);
    if group.is_owned_by(user) {
        let Some(first) = db.statement(FIRST).bind(&group.id).optional_row().await? else {
            return delete_group(db, &group.id).await;
        };
        group.owner = Some(first.get("user_id")?);
        // The one who leaves knows the link.
        group.invite = None;
    }
    store_group(db, &group).await
}

/// Returns whether the group may have more members.
pub(super) async fn remove_some_members(db: &mut Db<'_>, group: &GroupId) -> StoreResult<bool> {
    const DELETE: &str = "DELETE FROM group_members WHERE group_id = $1 AND user_id IN \
        (SELECT user_id FROM group_members WHERE group_id = $1 ORDER BY user_id LIMIT $2)";
    const SHRINK: &str = "UPDATE groups SET size = size - $1 WHERE id = $2";
    let delete = db.statement(DELETE).bind(group).bind(MEMBERS_PER_CHUNK);
    let removed = delete.run().await?;
    db.statement(SHRINK).bind(removed).bind(group).run().await?;
    Ok(removed == u64::from(MEMBERS_PER_CHUNK))
}

pub(crate) async fn leave_all_groups(db: &mut Db<'_>, user: &UserId) -> StoreResult<()> {
    for group in load_groups_of(db, user, SeenBy::Operator, None, u32::MAX).await? {
        remove_member(db, group, user).await?;
    }
    Ok(())
}

/// Gives one user's places in groups to another, when the two are merged.
pub(crate) struct MembershipMove {
    pub(crate) from: UserId,
    pub(crate) into: UserId,
}

impl MembershipMove {
    pub(crate) async fn store(&self, db: &mut Db<'_>) -> StoreResult<()> {
        const MOVE: &str =
            "UPDATE group_members SET user_id = $1 WHERE group_id = $2 AND user_id = $3";
        let Self { from, into } = self;
        for mut group in load_groups_of(db, from, SeenBy::Operator, None, u32::MAX).await? {
            // An API key's group may open a track that pays, and a guest brings nothing of value.
            let stays_behind = from.is_guest() && group.owner.is_none();
            if group.is_owned_by(from) {
                group.owner = Some(into.clone());
            }
            if stays_behind || is_member(db, &group.id, into).await? {
                remove_member(db, group, from).await?;
            } else {
                let update = db.statement(MOVE).bind(into).bind(&group.id).bind(from);
                update.run().await?;
                store_group(db, &group).await?;
            }
        }
        Ok(())
    }
}
