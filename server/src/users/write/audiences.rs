//! Keeps users from taking part in a track whose audience they are not in.
//!
//! The memberships are loaded under the write lock, so nobody takes part once they are removed.

use std::collections::BTreeSet;

use daybit_shared::wire::UserId;
use daybit_shared::{GroupId, TrackId};

use super::command::{Action, ActionRequest, Command};
use crate::db::Db;
use crate::groups::Memberships;
use crate::rules::{Rulebook, TrackVisibility};
use crate::support::error::{Error, Result};
use crate::support::store_error::StoreResult;

/// Loads the memberships on which the commands depend.
pub(super) async fn load_memberships(
    db: &mut Db<'_>,
    book: &Rulebook,
    commands: &[(UserId, Command)],
) -> StoreResult<Memberships> {
    let mut wanted = Vec::new();
    for (user, command) in commands {
        if let Command::Act(request) = command {
            let audiences = request.audiences_that_matter(book);
            wanted.extend(audiences.into_iter().map(|group| (group, user)));
        }
    }
    Memberships::load(db, &wanted).await
}

impl ActionRequest {
    pub(super) fn require_audience(
        &self,
        visibility: &TrackVisibility,
        book: &Rulebook,
    ) -> Result<()> {
        match self.track_taken_part_in().and_then(|id| book.track(id)) {
            Some(rules) if !visibility.is_in_audience(rules) => {
                Err(Error::UnknownTrack(rules.track.to_string()))
            }
            _ => Ok(()),
        }
    }

    fn audiences_that_matter<'b>(&self, book: &'b Rulebook) -> BTreeSet<&'b GroupId> {
        // A user is sold make-up cards only if they know of a track that takes them.
        if let Action::Buy {
            offer: Some(offer), ..
        } = &self.action
            && offer.gives.cards > 0
            && !self.metadata.actor.is_key()
        {
            return book.audiences();
        }
        let track = self.track_taken_part_in();
        BTreeSet::from_iter(track.and_then(|track| book.audience_of(track)))
    }

    /// `None` for an action that applies to anyone, since a user who leaves keeps their days.
    fn track_taken_part_in(&self) -> Option<TrackId> {
        match &self.action {
            Action::CheckIn { .. }
            | Action::MakeUp { .. }
            | Action::AddActivity { .. }
            | Action::RepairStreak { .. }
            | Action::SetPreferences(_)
            | Action::Pause { .. } => Some(self.track),
            Action::Buy { offer, .. } => offer.as_ref().map(|offer| offer.track),
            Action::Adjust(_)
            | Action::OpenBalances { .. }
            | Action::ChangeSettings(_)
            | Action::SetBoost(_)
            | Action::Correct { .. }
            | Action::EndPause { .. }
            | Action::Import(_)
            | Action::UndoImport(_)
            | Action::Undo { .. } => None,
        }
    }
}
