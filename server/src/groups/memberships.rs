//! Finds out whether given users are in given groups, as a track's audience needs.
//!
//! Each question is one look-up by primary key, so the size of a group does not matter.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use daybit_shared::GroupId;
use daybit_shared::wire::UserId;
use tokio::time::timeout;

use super::members::Member;
use crate::db::{Db, Sql};
use crate::support::batcher::Batchable;
use crate::support::store_error::{Store, StoreResult};

/// Requests are waiting, so a stalled connection is given up soon.
const SQL_TIMEOUT: Duration = Duration::from_secs(3);

/// Those of the memberships that were asked about which exist.
#[derive(Default)]
pub(crate) struct Memberships(HashMap<UserId, BTreeSet<GroupId>>);

impl Memberships {
    /// It takes one statement, and none if nothing is wanted.
    pub(crate) async fn load(db: &mut Db<'_>, wanted: &[(&GroupId, &UserId)]) -> StoreResult<Self> {
        // With a join, PostgreSQL would scan the whole of a medium-sized table.
        const SELECT: &str = "SELECT column1 AS group_id, column2 AS user_id \
            FROM ({VALUES}) AS wanted WHERE \
            (SELECT handle FROM group_members WHERE group_id = column1 AND user_id = column2) \
            IS NOT NULL";
        let keys = Vec::from_iter(
            wanted
                .iter()
                .map(|&(group, user)| [group.into(), user.into()]),
        );
        let mut found = Self::default();
        for row in db.with_values(SELECT, &keys).await? {
            let groups = found.0.entry(row.get("user_id")?).or_default();
            groups.insert(row.get("group_id")?);
        }
        Ok(found)
    }

    pub(crate) fn contains(&self, group: &GroupId, user: &UserId) -> bool {
        let groups = self.0.get(user);
        groups.is_some_and(|groups| groups.contains(group))
    }

    pub(crate) fn groups_of(&self, user: &UserId) -> BTreeSet<GroupId> {
        self.0.get(user).cloned().unwrap_or_default()
    }

    pub(crate) fn remove_user(&mut self, user: &UserId) {
        self.0.remove(user);
    }
}

/// Lets the requests that arrive together share one statement.
pub(super) struct MembershipLoader {
    pub(super) sql: Arc<Sql>,
}

/// Asks which of these groups the user is in.
pub(super) struct MembershipQuery {
    pub(super) user: UserId,
    pub(super) groups: Vec<GroupId>,
}

impl Batchable for MembershipLoader {
    const STORE: Store = Store::Sql;
    type Request = MembershipQuery;
    type Answer = BTreeSet<GroupId>;

    fn key_count(query: &MembershipQuery) -> usize {
        query.groups.len()
    }

    async fn run(&self, queries: &[MembershipQuery]) -> StoreResult<Vec<Self::Answer>> {
        let mut wanted = Vec::new();
        for query in queries {
            wanted.extend(query.groups.iter().map(|group| (group, &query.user)));
        }
        let loading = self
            .sql
            .read(async |db| Memberships::load(db, &wanted).await);
        let loaded = timeout(SQL_TIMEOUT, loading).await;
        let found = loaded.map_err(|_| Store::Sql.too_slow())??;
        let answers = queries.iter().map(|query| found.groups_of(&query.user));
        Ok(answers.collect())
    }
}

/// Leaves out the members for whom a private track does not exist. They have nothing in it to show.
pub(crate) async fn keep_audience(
    db: &mut Db<'_>,
    members: &mut Vec<Member>,
    audience: Option<&GroupId>,
) -> StoreResult<()> {
    let Some(audience) = audience else {
        return Ok(());
    };
    let wanted = Vec::from_iter(members.iter().map(|member| (audience, &member.user)));
    let memberships = Memberships::load(db, &wanted).await?;
    members.retain(|member| memberships.contains(audience, &member.user));
    Ok(())
}
