//! The transaction behind most actions: the rules take a turn, and what it did is stored.

use std::sync::Arc;

use daybit_shared::wire::UserId;
use daybit_shared::{History, Month, Rules, Turn, User};

use super::{Decision, Note, Occasion, Opening, Update, UserView, Users};
use crate::actor::Actor;
use crate::error::Result;
use crate::store::{Record, Snapshot, StoreResult};
use crate::zones::Moment;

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

impl Action<'_> {
    pub(super) fn by(actor: Actor) -> Self {
        Self {
            note: Note::by(actor),
            ..Self::default()
        }
    }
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

/// A turn whose commit is still to come.
pub(super) struct Decided<'u, R> {
    taken: Taken<'u, R>,
    moment: Moment<'u>,
}

impl<'u, R> Decided<'u, R> {
    /// `record` is what is stored now.
    pub(super) fn into_acted(self, user: &UserId, record: Option<Record>) -> Acted<'u, R> {
        Acted {
            view: UserView {
                user: user.clone(),
                turn: self.taken.turn,
                moment: self.moment,
                record,
            },
            report: self.taken.report,
        }
    }
}

impl Users {
    pub(super) async fn act<'u, R>(
        &'u self,
        user: &UserId,
        rules: &Rules,
        action: Action<'_>,
        take_turn: impl Fn(Opening<'_>) -> Result<Taken<'u, R>>,
    ) -> Result<Acted<'u, R>> {
        let decide = |snapshot| self.decide_turn(user, action, &take_turn, snapshot);
        let transacted = self.transact_today(user, rules, decide).await?;
        let mut acted = transacted.answer.into_acted(user, transacted.record);
        let UserView { turn, record, .. } = &mut acted.view;
        if action.mode == Mode::DryRun && turn.acted() {
            record.get_or_insert_with(Record::unseen).user = turn.user().clone();
        }
        Ok(acted)
    }

    pub(super) async fn decide_turn<'u, R>(
        &'u self,
        user: &UserId,
        action: Action<'_>,
        take_turn: impl Fn(Opening<'_>) -> Result<Taken<'u, R>>,
        snapshot: Arc<Snapshot>,
    ) -> Result<(Decision, Decided<'u, R>)> {
        let old = &snapshot.record;
        let reopened = self.reopen_to_reach(old, action.reaches).await?;
        let stored = User {
            account: old.user.account.clone(),
            history: reopened.as_ref().unwrap_or(&old.user.history).clone(),
        };
        let moment = self.clock.moment();
        let taken = take_turn(self.opening(user, stored, moment))?;
        if !taken.turn.acted() || action.mode == Mode::DryRun {
            return Ok((Decision::Leave, Decided { taken, moment }));
        }
        let occasion = Occasion {
            user,
            at: moment.now,
            note: action.note,
            after: &taken.turn,
        };
        let mut update = Update::of_turn(old, &taken.turn, &occasion);
        self.move_other_tracks(old, &mut update, &occasion, moment)?;
        if let Some(reopened) = reopened {
            update = update.after_reopening(old, reopened);
        }
        Ok((update.into(), Decided { taken, moment }))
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
