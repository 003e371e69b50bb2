//! Gives Redis back what SQL has of a user, in a commit like any other.

use std::sync::Arc;

use daybit_shared::{Month, wire::UserId};

use crate::actor::Actor;
use crate::error::Result;
use crate::ledger::Drain;
use crate::store::redis::{Purpose, Redis};
use crate::store::sql::{ListedUser, Noted, Sql};
use crate::store::{RetiredId, Snapshot};
use crate::users::{Bitmaps, Decision, Users, per_user};

const USERS_PER_PAGE: u32 = 1000;

pub(crate) struct Mender {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
}

#[derive(PartialEq, Eq)]
enum Outcome {
    /// There is nothing that SQL could give back.
    InStep,
    Mended,
}

impl Mender {
    /// A user is struck off only once they are found in step. So one whose mending is lost in the
    /// next failover is still noted.
    pub(super) async fn mend_noted_users(&self) -> Result<()> {
        loop {
            let mut mended = 0;
            let mut after = None;
            loop {
                let mut page = self
                    .sql
                    .users_to_mend(after.as_ref(), USERS_PER_PAGE)
                    .await?;
                mended += self.mend_page(&page).await?;
                let Some(last) = page.pop() else { break };
                after = Some(last.user);
            }
            if mended == 0 {
                return Ok(());
            }
            tracing::info!(users = mended, "put back in Redis what it had lost");
        }
    }

    /// Returns how many were mended.
    async fn mend_page(&self, page: &[Noted]) -> Result<u64> {
        if page.is_empty() {
            return Ok(0);
        }
        let outcomes = per_user(
            page,
            |noted| &noted.user,
            |noted| self.mend(&noted.user, Bitmaps::Sound),
        );
        let mut mended = 0;
        let mut done = Vec::new();
        let mut failure = None;
        for (noted, outcome) in page.iter().zip(outcomes.await) {
            match outcome {
                Ok(Outcome::Mended) => mended += 1,
                Ok(Outcome::InStep) => done.push(noted),
                Err(error) if error.is_unreadable_data() => {
                    tracing::warn!(user = %noted.user, %error, "not mended; see `daybit verify`");
                    done.push(noted);
                }
                Err(error) => failure = Some(error),
            }
        }
        self.sql.strike_off(&done).await?;
        failure.map_or(Ok(mended), Err)
    }

    /// Writes the user again from SQL's copy, bitmaps and all, unless Redis is ahead of that.
    pub(crate) async fn rewrite(&self, user: &UserId) -> Result<()> {
        self.redis.discard_unreadable_record(user).await?;
        self.mend(user, Bitmaps::Doubtful).await?;
        Ok(())
    }

    /// Deletes a month's bitmap that the user's record does not know.
    pub(crate) async fn delete_stray_month(&self, user: &UserId, month: Month) -> Result<()> {
        let snapshot = self.users.snapshot(user).await?;
        let open_months = snapshot.record.user.history.months();
        if open_months.iter().all(|(open, _)| *open != month) {
            self.redis.delete_month(user, snapshot.head, month).await?;
        }
        Ok(())
    }

    async fn mend(&self, user: &UserId, bitmaps: Bitmaps) -> Result<Outcome> {
        let decide = |snapshot: Arc<Snapshot>| async move {
            // SQL then has all that led to the snapshot, merged if need be.
            self.drain.flush_user(user).await?;
            let decision = match self.sql.listed(user).await? {
                Some(row) => self.decide_on_listed(&snapshot, &row, bitmaps).await?,
                None => self.decide_on_unlisted(user, &snapshot).await?,
            };
            let outcome = match decision {
                Decision::Leave => Outcome::InStep,
                _ => Outcome::Mended,
            };
            Ok((decision, outcome))
        };
        Ok(self
            .users
            .transact_for(Purpose::Mending, user, decide)
            .await?
            .answer)
    }

    async fn decide_on_listed(
        &self,
        snapshot: &Snapshot,
        row: &ListedUser,
        bitmaps: Bitmaps,
    ) -> Result<Decision> {
        let record = &snapshot.record;
        let is_same = snapshot
            .head
            .is_some_and(|head| Some(head.version) == row.tip.version);
        let is_ahead =
            record.incarnation == row.tip.incarnation && record.revision > row.tip.revision;
        match &row.record {
            _ if is_ahead || is_same && bitmaps == Bitmaps::Sound => Ok(Decision::Leave),
            Some(copy) => Ok(self
                .users
                .put_back(snapshot, row, copy.read()?, bitmaps)
                .await?),
            None => Ok(Decision::Leave),
        }
    }

    async fn decide_on_unlisted(&self, user: &UserId, snapshot: &Snapshot) -> Result<Decision> {
        if snapshot.is_stored() && self.sql.is_erased(snapshot.record.incarnation).await? {
            return Ok(self
                .users
                .erasure_of(&snapshot.record, Actor::Unnamed)
                .await?);
        }
        if let Some(id) = RetiredId::of(user)
            && self.sql.is_retired(&id).await?
        {
            self.redis.retire(&id).await?;
        }
        Ok(Decision::Leave)
    }
}
