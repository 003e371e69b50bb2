//! Groups as their members see them, with no user's id.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use daybit_shared::wire::{FellowMember, GroupStreak, OwnGroup, OwnGroups, UserId};
use daybit_shared::{GroupId, Rules};

use super::{GroupProgress, has_checked_today, is_due};
use crate::groups::{
    GroupRow, MOST_LISTED_MEMBERS, Member, SeenBy, keep_audience, load_group_seen_by, load_members,
};
use crate::notices::{RecentNudges, load_recent_nudges};
use crate::support::error::{Error, Result};
use crate::users::{UserView, shared_streak_of};

/// A page has room for all the groups that a user can join by themselves.
const GROUPS_PER_PAGE: u32 = 50;

/// What one user sees of a group.
struct Viewpoint<'a> {
    group: &'a GroupRow,
    viewer: &'a UserView,
    nudges: &'a RecentNudges,
}

impl GroupProgress {
    pub(crate) async fn all_for_member(
        &self,
        user: &UserId,
        rules: &Arc<Rules>,
        after: Option<&GroupId>,
    ) -> Result<OwnGroups> {
        let listing = self
            .groups
            .of_user(user, SeenBy::Member, after, GROUPS_PER_PAGE);
        let page = listing.await?;
        let viewer = self.users.view_in(user, rules, None).await?;
        let mut groups = Vec::with_capacity(page.groups.len());
        for listed in page.groups {
            match self.for_member(&listed.id, &viewer, rules).await {
                // The user has left it since it was listed.
                Err(Error::UnknownGroup(_)) => {}
                group => groups.push(group?),
            }
        }
        Ok(OwnGroups {
            groups,
            next: page.next,
        })
    }

    /// `viewer` must be in the track of `rules`.
    pub(crate) async fn for_member(
        &self,
        id: &GroupId,
        viewer: &UserView,
        rules: &Arc<Rules>,
    ) -> Result<OwnGroup> {
        let earliest_today = self.context.default_today().earliest_elsewhere();
        let reading = self.sql.read_or_refuse(async |db| {
            let group = load_group_seen_by(db, id, viewer.id()).await?;
            let mut members = Vec::new();
            if group.size <= MOST_LISTED_MEMBERS {
                members = load_members(db, id, None, MOST_LISTED_MEMBERS).await?;
                keep_audience(db, &mut members, rules.audience.as_ref()).await?;
            }
            let nudges = load_recent_nudges(db, viewer.id(), earliest_today).await?;
            Ok((group, members, nudges))
        });
        let (group, members, nudges) = reading.await?;
        let views = self.views_of(&members, rules).await?;
        let has_all = views.len() == members.len();
        let shared_streak = has_all.then(|| shared_streak_of(&views)).flatten();
        let viewpoint = Viewpoint {
            group: &group,
            viewer,
            nudges: &nudges,
        };
        Ok(OwnGroup {
            members: viewpoint.fellows(&members, &views),
            shared_streak: shared_streak.map(|streak| GroupStreak {
                current: streak.current,
            }),
            id: group.id,
            name: group.name,
            size: group.size,
        })
    }
}

impl Viewpoint<'_> {
    fn fellows(&self, members: &[Member], views: &[UserView]) -> Vec<FellowMember> {
        let views = HashMap::<_, _>::from_iter(views.iter().map(|view| (view.id(), view)));
        let fellow = |member: &Member| Some(self.fellow(member, views.get(&member.user)?));
        let mut fellows = Vec::from_iter(members.iter().filter_map(fellow));
        // The order must say nothing about their ids.
        fellows.sort_by_cached_key(|fellow| {
            let longest_first = Reverse(fellow.streak.current);
            (longest_first, fellow.name.clone(), fellow.member.clone())
        });
        fellows
    }

    fn fellow(&self, member: &Member, view: &UserView) -> FellowMember {
        let user = &member.user;
        let engine = view.engine();
        let mine = user == self.viewer.id();
        let is_hidden = engine.user().account.settings.hidden_from_boards && !mine;
        let nudged = self
            .nudges
            .sent_to
            .contains(&(user.clone(), engine.today()));
        let viewers_today = self.viewer.engine().today();
        let received = &self.nudges.received_from;
        FellowMember {
            member: member.handle.to_string(),
            name: view.name().filter(|_| !is_hidden).map(String::from),
            checked_today: has_checked_today(view),
            streak: engine.streak(),
            mine,
            is_owner: self.group.is_owned_by(user),
            can_nudge: !mine && !nudged && is_due(view),
            nudged,
            nudged_me: received.contains(&(user.clone(), viewers_today)),
        }
    }
}
