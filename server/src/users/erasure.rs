//! Erasure. Redis forgets the user in one commit, whose outbox entry then has SQL do the same.

use std::sync::Arc;

use daybit_shared::wire::UserId;

use super::{Decision, Users};
use crate::actor::Actor;
use crate::error::Result;
use crate::ledger::Drain;
use crate::recovery::Watch;
use crate::store::{Snapshot, Store, redis::Redis, sql::Sql};

pub(crate) struct Eraser {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
    pub(crate) watch: Watch,
}

impl Eraser {
    /// With SQL down this fails: an erasure is not complete until the drain has caught up.
    pub(crate) async fn erase(&self, user: &UserId, actor: Actor) -> Result<()> {
        self.redis.discard_unreadable_record(user).await?;
        let decide = |snapshot: Arc<Snapshot>| async move {
            let decision = self.decide(user, &snapshot, actor).await?;
            let ended = match &decision {
                Decision::Erase(erasure) => Some(erasure.incarnation),
                _ => None,
            };
            Ok((decision, ended))
        };
        let ended = self.users.transact(user, decide).await?.answer;
        self.drain.flush_user(user).await?;

        // After a failover the flush may have found an outbox that never had the erasure.
        if let Some(incarnation) = ended
            && !self.sql.is_erased(incarnation).await?
        {
            let cause = "it lost the erasure before SQL had it";
            return Err(Store::Redis.unavailable(cause).into());
        }
        Ok(())
    }

    async fn decide(&self, user: &UserId, snapshot: &Snapshot, actor: Actor) -> Result<Decision> {
        if snapshot.is_stored() {
            return Ok(self.users.erasure_of(&snapshot.record, actor).await?);
        }
        // SQL may know someone whom Redis does not: an erasure is on its way, or their record is
        // lost.
        self.drain.flush_user(user).await?;
        if self.sql.listed(user).await?.is_none() {
            // A restore that was never finished leaves parts, and no user.
            self.sql.discard_uploads_of(user).await?;
            return Ok(Decision::Leave);
        }
        // If a failover lost it, the row's bit number may be someone else's by now. This puts the
        // user back first, and the commit then conflicts.
        self.watch.check().await?;
        match self.sql.listed(user).await? {
            Some(row) => Ok(self.users.erasure_of_listed(snapshot, &row, actor).await?),
            None => Ok(Decision::Leave),
        }
    }
}
