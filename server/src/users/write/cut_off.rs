//! Decides the two commands that cut a user off: an erasure, and the end of their tokens.

use daybit_shared::wire::UserId;

use super::batch::{Batch, Erasure};
use super::command::CommandResult;
use super::draft::Draft;
use crate::db::Db;
use crate::records::{CutOff, IdDigest, TokenCutOff};
use crate::support::actor::Actor;
use crate::support::error::Result;
use crate::support::real_time::RealTime;

impl Batch<'_> {
    /// Returns the time of the cut-off, unless it leaves none.
    pub(super) fn erase(
        &mut self,
        user: &UserId,
        by: Actor,
        first_made_at: Option<RealTime>,
    ) -> Option<RealTime> {
        let entry = self.users.remove(user);
        self.memberships.remove_user(user);
        self.restores.retain(|(restored, _)| restored != user);
        // Anyone can be a new guest without limit, so one who has stored nothing leaves no row.
        let leaves_a_row = entry.is_some() || !matches!(by, Actor::User(_));
        let at = leaves_a_row.then(|| first_made_at.unwrap_or_else(RealTime::now));
        if let Some(at) = at {
            self.set_cut_off(user, CutOff::by_erasure(self.cut_off(user), at));
        }
        let user = user.clone();
        self.erasures.push(Erasure {
            user,
            entry,
            by,
            has_handed_over: false,
        });
        at
    }

    pub(super) fn end_tokens(
        &mut self,
        db: &mut Db<'_>,
        user: &UserId,
        first_made_at: Option<RealTime>,
    ) -> Result<CommandResult> {
        let at = first_made_at.unwrap_or_else(RealTime::now);
        let cut_off = CutOff::by_ending_tokens(self.cut_off(user), at);
        self.maintain(db, user, |draft| draft.end_tokens(cut_off.tokens))?;
        self.set_cut_off(user, cut_off);
        Ok(CommandResult::CutOff(Some(at)))
    }

    pub(super) fn cut_off(&self, user: &UserId) -> Option<CutOff> {
        self.cut_offs.get(&IdDigest::of(user)).copied()
    }

    /// Sets the cut-off both in its table and in the user's record.
    pub(super) fn set_token_cut_off(&mut self, draft: &mut Draft<'_>, tokens: TokenCutOff) {
        let earlier = self.cut_off(draft.user);
        let erased_at = earlier.and_then(|earlier| earlier.erased_at);
        self.set_cut_off(draft.user, CutOff { tokens, erased_at });
        draft.record.tokens_ended = Some(tokens);
    }

    fn set_cut_off(&mut self, user: &UserId, cut_off: CutOff) {
        self.cut_offs.insert(IdDigest::of(user), cut_off);
        self.new_cut_offs.insert(IdDigest::of(user), cut_off);
    }
}
