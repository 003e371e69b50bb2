//! One member asks another to check in.

use std::sync::Arc;

use daybit_shared::wire::{Nudge, NudgeResult, UserId};
use daybit_shared::{Event, EventDetails, Revision, Rules};

use super::{GroupProgress, is_due};
use crate::db::Db;
use crate::groups::{is_member, load_group_seen_by, user_of_handle};
use crate::ledger::{EventId, Origin};
use crate::notices::store_nudge;
use crate::records::next_revision;
use crate::support::actor::Actor;
use crate::support::error::{Error, Result, require};

impl GroupProgress {
    /// A sender nudges each user at most once on that user's day, in all groups and tracks together.
    pub(crate) async fn nudge(
        &self,
        sender: &UserId,
        nudge: &Nudge,
        rules: &Arc<Rules>,
        by: Actor,
    ) -> Result<NudgeResult> {
        let finding = self
            .sql
            .read_or_refuse(async |db| receiver_in_track(db, sender, nudge, rules, by).await);
        let receiver = finding.await?;
        require!(receiver != *sender, "a user cannot nudge themselves");
        let view = self.users.view_in(&receiver, rules, None).await?;
        if !is_due(&view) {
            return Err(Error::NudgeNotNeeded);
        }

        let day = view.engine().today();
        let details = EventDetails::Nudged {
            day,
            group: nudge.group.clone(),
            from: sender.to_string(),
            expires_at: view.today_ends_at(),
        };
        let id = EventId::new(next_revision(Revision::default())).to_string();
        let mut event = Event::new(id, &receiver, view.moment.now, details);
        event.track = Some(rules.track);
        event.metadata.api_key = by.key_name();
        let storing = self.sql.write_or_refuse(async |db| {
            // Either user may just have been erased, and the event would bring their id back.
            if receiver_in_track(db, sender, nudge, rules, by).await? != receiver {
                return Err(Error::UnknownMember);
            }
            Ok(store_nudge(db, sender, day, &event.into(), Origin::Live).await?)
        });
        Ok(NudgeResult {
            new: storing.await?,
        })
    }
}

/// In a track that has an audience, both users have to be in it.
async fn receiver_in_track(
    db: &mut Db<'_>,
    sender: &UserId,
    nudge: &Nudge,
    rules: &Rules,
    by: Actor,
) -> Result<UserId> {
    let receiver = receiver_of(db, sender, nudge, by).await?;
    if let Some(audience) = &rules.audience {
        if !is_member(db, audience, sender).await? {
            return Err(Error::UnknownTrack(rules.track.to_string()));
        }
        if !is_member(db, audience, &receiver).await? {
            return Err(Error::UnknownMember);
        }
    }
    Ok(receiver)
}

/// An API key can also use a hidden group, and name the receiver by their id.
async fn receiver_of(db: &mut Db<'_>, sender: &UserId, nudge: &Nudge, by: Actor) -> Result<UserId> {
    let Nudge { group, member } = nudge;
    if !by.is_key() {
        load_group_seen_by(db, group, sender).await?;
        return user_of_handle(db, group, member).await;
    }
    if !is_member(db, group, sender).await? {
        return Err(Error::UnknownGroup(group.clone()));
    }
    if let Ok(user) = member.parse()
        && is_member(db, group, &user).await?
    {
        return Ok(user);
    }
    user_of_handle(db, group, member).await
}
