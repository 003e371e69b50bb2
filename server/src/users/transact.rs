//! The one way to change a user: read a snapshot, decide, and commit if nothing has changed
//! meanwhile. Whoever loses a race backs off, and decides again on a new snapshot.

use std::sync::Arc;

use daybit_shared::Revision;
use daybit_shared::wire::{Event, UserId};

use super::bitmap_steps::BitmapChange;

use super::{Backoff, Update, Users};

use crate::error::{Error, Result};
use crate::store::redis::{Commit, CommitOutcome, Step, Write};
use crate::store::{
    Effect, EventId, Incarnation, OutboxEntry, Record, Snapshot, Store, StoreError, next_revision,
};
use crate::zones::Moment;

pub(crate) enum Decision {
    /// Nothing is stored.
    Leave,
    Update(Box<Update>),
    Erase(Erasure),
}

pub(crate) struct Erasure {
    pub(super) incarnation: Incarnation,
    pub(super) last_revision: Revision,
    /// Clears every bitmap that could hold the user.
    pub(super) steps: Vec<Step>,
}

pub(crate) struct Transacted<A> {
    pub(crate) answer: A,
    /// What is stored now, if anything is.
    pub(crate) record: Option<Record>,
}

impl Users {
    /// `decide` may be called again with a newer snapshot, so all that it does must be safe to
    /// repeat. Beside its decision it gives an answer, which the caller gets once that is stored.
    pub(crate) async fn transact<Answer, Deciding>(
        &self,
        user: &UserId,
        decide: impl Fn(Arc<Snapshot>) -> Deciding,
    ) -> Result<Transacted<Answer>>
    where
        Deciding: Future<Output = Result<(Decision, Answer)>>,
    {
        let mut backoff = Backoff::start();
        let mut has_met_unexpected_bit = false;
        loop {
            let snapshot = Arc::new(self.snapshot(user).await?);
            let (decision, answer) = match decide(snapshot.clone()).await {
                // SQL only seems to disagree with a snapshot that is out of date.
                Err(Error::Store(StoreError::Damaged { .. }))
                    if self.is_stale(user, &snapshot).await? =>
                {
                    backoff.wait().await?;
                    continue;
                }
                decided => decided?,
            };

            let moment = self.clock.moment();
            let (outcome, record) = match decision {
                Decision::Leave => {
                    let record = Arc::unwrap_or_clone(snapshot).into_stored_record();
                    return Ok(Transacted { answer, record });
                }
                Decision::Update(mut update) => {
                    let commit = self.commit_of_update(user, &snapshot, &mut update, moment);
                    (self.redis.commit(commit).await?, Some(update.record))
                }
                Decision::Erase(erasure) => {
                    let commit = commit_of_erasure(user, &snapshot, erasure, moment);
                    (self.redis.commit(commit).await?, None)
                }
            };
            match outcome {
                CommitOutcome::Applied => return Ok(Transacted { answer, record }),
                CommitOutcome::Conflict => self.conflicts.inc(),
                // A second read would have seen a bit that was set from outside after the first.
                CommitOutcome::UnexpectedBit if has_met_unexpected_bit => {
                    let detail = "a bitmap has a day that the user's record does not know; \
                                  see `daybit verify`";
                    return Err(Store::Redis.damaged(detail).into());
                }
                CommitOutcome::UnexpectedBit => has_met_unexpected_bit = true,
            }
            backoff.wait().await?;
        }
    }

    /// Whether the user has been written to since the snapshot was read.
    pub(crate) async fn is_stale(&self, user: &UserId, snapshot: &Snapshot) -> Result<bool> {
        Ok(self.snapshot(user).await?.head != snapshot.head)
    }

    /// Takes the update's events, cause and steps.
    fn commit_of_update<'u>(
        &self,
        user: &UserId,
        snapshot: &Snapshot,
        update: &'u mut Update,
        moment: Moment<'_>,
    ) -> Commit<'u> {
        update.record.note_earliest_month();

        let in_redis = &snapshot.record.user.history;
        let bitmaps = BitmapChange {
            in_redis,
            old: update.reopened.as_ref().unwrap_or(in_redis),
            new: &update.record.user.history,
        };
        let mut steps = std::mem::take(&mut update.extra_steps);
        steps.extend(bitmaps.steps(self.horizons, moment.utc_day()));

        let entry = OutboxEntry {
            user: user.clone(),
            incarnation: update.record.incarnation,
            revision: update.record.revision,
            effect: Effect::Updated {
                standing: self.standing(&update.record),
                events: std::mem::take(&mut update.events),
                cause: std::mem::take(&mut update.cause),
            },
        };
        Commit {
            read: snapshot.head,
            write: Write::Store(&update.record),
            entry,
            steps,
        }
    }
}

fn commit_of_erasure(
    user: &UserId,
    snapshot: &Snapshot,
    erasure: Erasure,
    moment: Moment<'_>,
) -> Commit<'static> {
    let revision = next_revision(erasure.last_revision);
    let event = Event::erasure(EventId::new(revision).to_string(), user, moment.now);
    let entry = OutboxEntry {
        user: user.clone(),
        incarnation: erasure.incarnation,
        revision,
        effect: Effect::Erased { event },
    };
    Commit {
        read: snapshot.head,
        write: Write::Delete,
        entry,
        steps: erasure.steps,
    }
}
