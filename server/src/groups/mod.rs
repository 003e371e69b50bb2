//! Groups, and who is in them.
//!
//! A group is a row of the table `groups`, and each member is a row of `group_members`. Neither is
//! part of a user's record, so a group of any size costs a check-in nothing.
//!
//! An API key makes groups here, and `by_users` has those that users make for themselves.

mod backup;
mod by_users;
mod members;
mod memberships;
mod rows;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use daybit_shared::GroupId;
use daybit_shared::wire::{GroupChange, GroupPage, GroupSummary, Name, UserId};

pub(crate) use self::backup::{
    GroupCursor, check_group, export_groups, memberships_of, rejoin_groups, restore_group,
};
pub(crate) use self::by_users::{OwnersChange, user_of_handle};
pub(crate) use self::members::{Member, MembershipMove, is_member, leave_all_groups, load_members};
pub(crate) use self::memberships::{Memberships, keep_audience};
pub(crate) use self::rows::{GroupRow, MOST_LISTED_MEMBERS, load_group, load_group_seen_by};

use self::members::{add_members, count_outsiders, remove_member, remove_some_members};
use self::memberships::{MembershipLoader, MembershipQuery};
use self::rows::{
    any_is_visible, delete_group, find_group, load_groups_after, load_groups_of, store_group,
};
use crate::db::Sql;
use crate::support::batcher::Batcher;
use crate::support::error::{Result, require};
use crate::support::jobs::Job;
use crate::support::store_error::StoreResult;
use crate::support::visible_text::is_visible;

const VISIBILITY_PAUSE: Duration = Duration::from_secs(2);

pub(crate) struct Groups {
    sql: Arc<Sql>,
    has_visible: AtomicBool,
    membership_loader: Batcher<MembershipLoader>,
}

/// Who is asking for a user's groups.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SeenBy {
    Operator,
    /// Hidden groups are left out.
    Member,
}

impl Groups {
    pub(crate) fn new(sql: Arc<Sql>) -> Self {
        Self {
            membership_loader: Batcher::start(MembershipLoader { sql: sql.clone() }),
            sql,
            has_visible: AtomicBool::new(false),
        }
    }

    /// Whether any user has a group to see. It asks no store, and may be a few seconds old.
    pub(crate) fn has_visible_groups(&self) -> bool {
        self.has_visible.load(Ordering::Relaxed)
    }

    pub(crate) async fn refresh_visibility(&self) -> StoreResult<()> {
        let any = self.sql.read(async |db| any_is_visible(db).await).await?;
        self.has_visible.store(any, Ordering::Relaxed);
        Ok(())
    }

    pub(crate) async fn get(&self, id: &GroupId) -> Result<GroupRow> {
        self.sql
            .read_or_refuse(async |db| load_group(db, id).await)
            .await
    }

    /// A group that is hidden, or that the user is not in, is as unknown as one that does not exist.
    pub(crate) async fn seen_by(&self, id: &GroupId, user: &UserId) -> Result<GroupRow> {
        let loading = self
            .sql
            .read_or_refuse(async |db| load_group_seen_by(db, id, user).await);
        loading.await
    }

    pub(crate) async fn list(&self, after: Option<&GroupId>, limit: u32) -> StoreResult<GroupPage> {
        let loading = self
            .sql
            .read(async |db| load_groups_after(db, after, limit + 1).await);
        Ok(page_of(loading.await?, limit))
    }

    pub(crate) async fn of_user(
        &self,
        user: &UserId,
        seen_by: SeenBy,
        after: Option<&GroupId>,
        limit: u32,
    ) -> StoreResult<GroupPage> {
        let loading = self
            .sql
            .read(async |db| load_groups_of(db, user, seen_by, after, limit + 1).await);
        Ok(page_of(loading.await?, limit))
    }

    /// Those of the groups that the user is in.
    pub(crate) async fn joined_among(
        &self,
        user: &UserId,
        groups: BTreeSet<&GroupId>,
    ) -> StoreResult<BTreeSet<GroupId>> {
        let query = MembershipQuery {
            user: user.clone(),
            groups: groups.into_iter().cloned().collect(),
        };
        self.membership_loader.call(query).await
    }

    /// Makes the group, or changes its settings.
    pub(crate) async fn put(&self, id: &GroupId, change: &GroupChange) -> Result<GroupSummary> {
        let group = self.sql.write_or_refuse(async |db| {
            let stored = find_group(db, id).await?;
            let mut group = stored.unwrap_or_else(|| GroupRow::empty(id.clone()));
            require!(
                group.owner.is_none() || change.visible != Some(false),
                "a group that a user made cannot be hidden from its members"
            );
            if let Some(name) = &change.name {
                group.name = name_to_store(name);
            }
            group.is_visible = change.visible.unwrap_or(group.is_visible);
            store_group(db, &group).await?;
            Ok(group)
        });
        let group = group.await?;
        self.refresh_visibility().await?;
        Ok(group.into())
    }

    /// The members go first, a few at a time, so that a large group holds up no check-in.
    pub(crate) async fn delete(&self, id: &GroupId) -> StoreResult<()> {
        let mut has_members = true;
        while has_members {
            let removing = self.sql.write(async |db| {
                let has_members = remove_some_members(db, id).await?;
                if !has_members {
                    delete_group(db, id).await?;
                }
                Ok(has_members)
            });
            has_members = removing.await?;
        }
        self.refresh_visibility().await
    }

    /// Those who are members already stay as they are.
    pub(crate) async fn add(&self, id: &GroupId, users: &[UserId]) -> Result<()> {
        let adding = self.sql.write_or_refuse(async |db| {
            let mut group = load_group(db, id).await?;
            if group.owner.is_some() {
                group.require_room_for(count_outsiders(db, id, users).await?)?;
            }
            Ok(add_members(db, &mut group, users).await?)
        });
        adding.await
    }

    /// It also withdraws the group's link, with which they could come back. It does nothing if the
    /// user is no member.
    pub(crate) async fn remove(&self, id: &GroupId, user: &UserId) -> Result<()> {
        let removing = self.sql.write_or_refuse(async |db| {
            let mut group = load_group(db, id).await?;
            if is_member(db, id, user).await? {
                group.invite = None;
            }
            Ok(remove_member(db, group, user).await?)
        });
        removing.await
    }
}

/// `groups` has one more than `limit` if there is a next page.
fn page_of(mut groups: Vec<GroupRow>, limit: u32) -> GroupPage {
    let has_more = groups.len() > limit as usize;
    groups.truncate(limit as usize);
    let last = groups.last().filter(|_| has_more);
    GroupPage {
        next: last.map(|group| group.id.to_string()),
        groups: groups.into_iter().map(GroupSummary::from).collect(),
    }
}

fn name_to_store(name: &Name) -> Option<String> {
    is_visible(name).then(|| name.trim().into())
}

/// The job that notices when another server has made the first visible group, or removed the last.
impl Job for Arc<Groups> {
    const NAME: &'static str = "visible_groups";

    async fn round(&self) -> Result<Duration> {
        self.refresh_visibility().await?;
        Ok(VISIBILITY_PAUSE)
    }
}
