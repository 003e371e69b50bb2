//! Erasure. Redis forgets the user in one commit, whose outbox entry then has SQL do the same.

use std::sync::Arc;

use daybit_shared::{Day, wire::UserId};

use super::transact::Erasure;
use super::{Decision, Users, bitmap_steps::erasing_steps};
use crate::error::Result;
use crate::ledger::Drain;
use crate::store::{Record, Snapshot, sql::Sql};

pub(crate) struct Eraser {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
}

impl Eraser {
    /// With SQL down this fails: an erasure is not complete until the drain has caught up.
    pub(crate) async fn erase(&self, user: &UserId) -> Result<()> {
        let decide = |snapshot: Arc<Snapshot>| async move {
            let decision = if snapshot.is_stored() {
                self.erase_record(&snapshot.record).await?
            } else {
                self.erase_from_sql(user).await?
            };
            Ok((decision, ()))
        };
        self.users.transact(user, decide).await?;
        Ok(self.drain.flush_user(user).await?)
    }

    async fn erase_record(&self, record: &Record) -> Result<Decision> {
        let utc_day = self.users.clock.moment().utc_day();
        let dropped_before = self.users.redis.figures_from().await?.unwrap_or(Day::FIRST);
        // After `stats.days` is raised, days from before that mark are written again.
        let counted_from = self.users.horizons.first_counted_day(utc_day).plus(-7);
        Ok(Decision::Erase(Erasure {
            incarnation: record.incarnation,
            last_revision: record.revision,
            steps: erasing_steps(record, dropped_before.min(counted_from)),
        }))
    }

    /// SQL may know someone whom Redis does not: an erasure is on its way, or a failover lost
    /// their record.
    async fn erase_from_sql(&self, user: &UserId) -> Result<Decision> {
        self.drain.flush_user(user).await?;
        let Some(listed) = self.sql.listed(user).await? else {
            // A restore that was never finished leaves parts, and no user.
            self.sql.discard_uploads_of(user).await?;
            return Ok(Decision::Leave);
        };
        Ok(Decision::Erase(Erasure {
            incarnation: listed.incarnation,
            last_revision: listed.revision,
            steps: Vec::new(),
        }))
    }
}
