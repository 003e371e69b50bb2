//! How a group's members are doing in a track, and the nudges that they send each other.
//!
//! A group is read with a few queries, however many members it has: one for the group, one for its
//! members, and one for their records.

mod for_members;
mod nudge;

use std::sync::Arc;

use daybit_shared::wire::{Group, GroupMember, UserId};
use daybit_shared::{GroupId, Rules};

use crate::db::Sql;
use crate::groups::{Groups, Member, load_group, load_members};
use crate::rules::Context;
use crate::support::error::Result;
use crate::users::{MOST_SHARING, UserView, Users, shared_streak_of};

pub(crate) struct GroupProgress {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
    pub(crate) groups: Arc<Groups>,
    pub(crate) users: Arc<Users>,
}

impl GroupProgress {
    /// Reads the group with a page of its members, and their ids.
    pub(crate) async fn for_operator(
        &self,
        id: &GroupId,
        rules: &Arc<Rules>,
        after: Option<&UserId>,
        limit: u32,
    ) -> Result<Group> {
        let reading = self.sql.read_or_refuse(async |db| {
            let group = load_group(db, id).await?;
            // A shared streak needs all members, whatever the page.
            let members = if group.size <= MOST_SHARING as u64 {
                load_members(db, id, None, group.size).await?
            } else {
                load_members(db, id, after, u64::from(limit) + 1).await?
            };
            Ok((group, members))
        });
        let (group, members) = reading.await?;
        let views = self.views_of(&members, rules).await?;
        let has_all = views.len() as u64 == group.size;
        let shared_streak = has_all.then(|| shared_streak_of(&views)).flatten();

        let users = members.iter().map(|member| &member.user);
        let mut page = Vec::from_iter(users.filter(|user| Some(*user) > after));
        let has_more = page.len() > limit as usize;
        page.truncate(limit as usize);
        let on_page = |view: &&UserView| page.binary_search(&view.id()).is_ok();
        Ok(Group {
            id: group.id,
            name: group.name,
            size: group.size,
            visible: group.is_visible,
            owner: group.owner,
            members: views.iter().filter(on_page).map(with_id).collect(),
            shared_streak,
            next: page.last().filter(|_| has_more).map(ToString::to_string),
        })
    }

    async fn views_of(&self, members: &[Member], rules: &Arc<Rules>) -> Result<Vec<UserView>> {
        let users = Vec::from_iter(members.iter().map(|member| &member.user));
        self.users.whole_views(&users, rules).await
    }
}

fn with_id(view: &UserView) -> GroupMember {
    GroupMember {
        user: view.id().clone(),
        name: view.name().map(String::from),
        checked_today: has_checked_today(view),
        streak: view.engine().streak(),
    }
}

fn has_checked_today(view: &UserView) -> bool {
    let engine = view.engine();
    engine.status(engine.today()).is_checked()
}

/// Whether the user's today still needs a check-in.
fn is_due(view: &UserView) -> bool {
    let engine = view.engine();
    let today = engine.today();
    let covered = engine.marks(today.month()).covered();
    engine.rules().runs_on(today) && !covered.contains(today.offset())
}
