//! The one way to change a user: read a snapshot, decide, and commit if nothing has changed
//! meanwhile. Whoever loses a race backs off, and decides again on a new snapshot.

use std::sync::Arc;

use daybit_shared::wire::UserId;

use super::{Backoff, Decision, Users};
use crate::error::{Error, Result};
use crate::store::redis::{CommitOutcome, Purpose};
use crate::store::{Record, Snapshot, Store, StoreError};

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
        self.transact_for(Purpose::Request, user, decide).await
    }

    pub(crate) async fn transact_for<Answer, Deciding>(
        &self,
        purpose: Purpose,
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
            let (mut decision, answer) = match decide(snapshot.clone()).await {
                // SQL only seems to disagree with a snapshot that is out of date.
                Err(Error::Store(StoreError::Damaged { .. }))
                    if self.is_stale(user, &snapshot).await? =>
                {
                    backoff.wait().await?;
                    continue;
                }
                decided => decided?,
            };

            let outcome = match self.commit_of(user, &snapshot, &mut decision) {
                Some(commit) => self.redis.commit(commit, purpose).await?,
                None if purpose == Purpose::Mending => CommitOutcome::Applied,
                None => self.redis.confirm(user, snapshot.head).await?,
            };
            match outcome {
                CommitOutcome::Applied => {
                    return Ok(Transacted {
                        answer,
                        record: decision.into_record(snapshot),
                    });
                }
                CommitOutcome::Conflict => self.conflicts.inc(),
                CommitOutcome::UncheckedEpoch => {
                    self.epoch_changed.notify_one();
                    backoff.wait_for_recovery().await?;
                    continue;
                }
                CommitOutcome::RetiredId => return Err(Error::RetiredId),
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
}
