//! Stores what days off do to a user. A turn takes them in by itself, so that is needed first only
//! where a turn cannot reach: in archived months, and in the tracks that share its wallet.

use std::sync::Arc;

use daybit_shared::wire::UserId;
use daybit_shared::{DaysOff, DaysOffId, History, Month, Rules, User};

use super::{Decision, Note, Occasion, Update, Users};
use crate::error::Result;
use crate::store::{Record, Snapshot, StoreResult};

impl Users {
    /// A track that has to be caught up before a turn can begin in the one that is in focus.
    pub(crate) fn track_behind<'r>(&self, record: &Record, rules: &'r Rules) -> Option<&'r Rules> {
        if rules.days_off.is_empty() {
            return None;
        }
        let User { account, history } = &record.user;
        if first_month_reached(rules, account.days_off_seen, history)
            .is_some_and(|month| !history.is_open(month))
        {
            return Some(rules);
        }
        record.others.iter().find_map(|(track, progress)| {
            let rules = self.book().track(*track)?;
            let mut unseen = rules.days_off_after(progress.days_off_seen);
            let is_behind = progress.history.has_days() && unseen.any(may_have_ended_before);
            is_behind.then_some(rules)
        })
    }

    /// Also tells SQL anew of the user's values on that track's boards.
    pub(crate) async fn catch_up(&self, user: &UserId, rules: &Rules) -> Result<()> {
        let decide = |snapshot: Arc<Snapshot>| async move {
            if !snapshot.is_stored() {
                return Ok((Decision::Leave, ()));
            }
            let snapshot = self.in_track(snapshot, rules).await?;
            let update = self.caught_up(user, &snapshot.record, rules).await?;
            Ok((update.into(), ()))
        };
        self.transact(user, decide).await?;
        Ok(())
    }

    /// [`Users::catch_up`], unless another request has just done it.
    pub(super) async fn take_unseen_days_off(&self, user: &UserId, rules: &Rules) -> Result<()> {
        let decide = |snapshot: Arc<Snapshot>| async move {
            let snapshot = self.in_track(snapshot, rules).await?;
            let seen = snapshot.record.user.account.days_off_seen;
            if !snapshot.is_stored() || rules.days_off_after(seen).next().is_none() {
                return Ok((Decision::Leave, ()));
            }
            let update = self.caught_up(user, &snapshot.record, rules).await?;
            Ok((update.into(), ()))
        };
        self.transact(user, decide).await?;
        Ok(())
    }

    /// The track that `old` has in focus, once it has taken in all days off.
    pub(crate) async fn caught_up(
        &self,
        user: &UserId,
        old: &Record,
        rules: &Rules,
    ) -> StoreResult<Update> {
        let reopened = self.reopen_for_days_off(old, rules).await?;
        let stored = User {
            account: old.user.account.clone(),
            history: reopened.as_ref().unwrap_or(&old.user.history).clone(),
        };
        let moment = self.clock.moment();
        let opening = self.opening(user, stored, moment);
        let occasion = Occasion {
            user,
            at: moment.now,
            note: Note::default(),
            after: &opening.clone().begin(rules, None),
        };
        let update = Update::of_turn(old, &opening.up_to_days_off(rules), &occasion);
        Ok(match reopened {
            Some(reopened) => update.after_reopening(old, reopened),
            None => update,
        })
    }

    /// The whole history of the track in focus, if days off that it has not seen reach the archive.
    pub(crate) async fn reopen_for_days_off(
        &self,
        record: &Record,
        rules: &Rules,
    ) -> StoreResult<Option<History>> {
        let User { account, history } = &record.user;
        let month = first_month_reached(rules, account.days_off_seen, history);
        self.reopen_to_reach(record, month).await
    }
}

/// The earliest that days off after `seen` can change.
fn first_month_reached(rules: &Rules, seen: Option<DaysOffId>, history: &History) -> Option<Month> {
    let first_day = rules.days_off_after(seen).map(|off| off.days.from).min()?;
    history
        .has_days()
        .then(|| history.span_of(first_day).from.month())
}

/// Whether one of the days may have ended, in some zone, before they were declared.
fn may_have_ended_before(days_off: &DaysOff) -> bool {
    days_off.days.from.utc_start() < days_off.declared_at
}
