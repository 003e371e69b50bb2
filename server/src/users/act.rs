//! The transaction behind most actions: the rules take a turn, and what it did is stored.

use std::sync::Arc;

use daybit_shared::wire::UserId;
use daybit_shared::{History, Month, Rules, Turn, User};

use super::{Decision, Note, Occasion, Opening, Update, UserView, Users};
use crate::error::Result;
use crate::store::{Record, Snapshot, StoreResult};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Store,
    /// Answers as the real call would, and stores nothing.
    DryRun,
}

impl Mode {
    /// From a request's `dry_run` field.
    pub(crate) fn of_request(dry_run: Option<bool>) -> Self {
        if dry_run == Some(true) {
            Self::DryRun
        } else {
            Self::Store
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Action<'a> {
    pub(super) note: Note<'a>,
    /// The earliest month that it may change. If that is archived, the history is reopened.
    pub(super) reaches: Option<Month>,
    pub(super) mode: Mode,
}

/// A turn that has been taken, and what the rules said of it.
pub(super) struct Taken<'u, R> {
    pub(super) turn: Turn<'u>,
    pub(super) report: R,
}

pub(super) struct Acted<'u, R> {
    pub(super) view: UserView<'u>,
    pub(super) report: R,
}

impl Users {
    pub(super) async fn act<'u, R>(
        &'u self,
        user: &UserId,
        rules: &Rules,
        action: Action<'_>,
        take_turn: impl Fn(Opening<'_>) -> Result<Taken<'u, R>>,
    ) -> Result<Acted<'u, R>> {
        let take_turn = &take_turn;
        let decide = |snapshot: Arc<Snapshot>| async move {
            let old = &snapshot.record;
            let reopened = self.reopen_to_reach(old, action.reaches).await?;
            let history = reopened.as_ref().unwrap_or(&old.user.history).clone();
            let moment = self.clock.moment();
            let stored = User {
                account: old.user.account.clone(),
                history,
            };
            let taken = take_turn(self.opening(user, stored, moment))?;
            let decision = if taken.turn.acted() && action.mode == Mode::Store {
                let occasion = Occasion {
                    user,
                    at: moment.now,
                    note: action.note,
                    after: &taken.turn,
                };
                let mut update = Update::of_turn(old, &taken.turn, &occasion);
                self.move_other_tracks(old, &mut update, &occasion, moment)?;
                match reopened {
                    Some(reopened) => update.after_reopening(old, reopened).into(),
                    None => update.into(),
                }
            } else {
                Decision::Leave
            };
            Ok((decision, (taken, moment)))
        };
        let transacted = self.transact_today(user, rules, decide).await?;

        let (Taken { turn, report }, moment) = transacted.answer;
        let mut record = transacted.record;
        if action.mode == Mode::DryRun && turn.acted() {
            record.get_or_insert_with(Record::unseen).user = turn.user().clone();
        }
        Ok(Acted {
            view: UserView {
                user: user.clone(),
                turn,
                moment,
                record,
            },
            report,
        })
    }

    /// The whole history, if `month` is not open.
    pub(super) async fn reopen_to_reach(
        &self,
        record: &Record,
        month: Option<Month>,
    ) -> StoreResult<Option<History>> {
        let open = &record.user.history;
        if month.is_none_or(|month| open.is_open(month)) {
            return Ok(None);
        }
        // Boxed, so that the many requests that need no SQL do not carry room for its future.
        Ok(Some(Box::pin(self.reopen(record, open)).await?))
    }
}
