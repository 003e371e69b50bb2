//! Erases a user. One batch removes the user's row, which hides their events from every read. The
//! events are then deleted in chunks.

use std::sync::Arc;
use std::time::Duration;

use daybit_shared::wire::UserId;
use tokio::time::timeout;

use crate::bitmaps::Replicator;
use crate::db::{Db, Sql, UserNumber};
use crate::support::actor::Actor;
use crate::support::error::Result;
use crate::support::store_error::StoreResult;
use crate::users::{Command, Priority, Writer};
use crate::webhooks::delete_events;

const EVENTS_PER_PURGE: u32 = 500;
const REDIS_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct Eraser {
    pub(crate) sql: Arc<Sql>,
    pub(crate) writer: Writer,
    pub(crate) replicator: Arc<Replicator>,
}

impl Eraser {
    pub(crate) async fn erase(&self, user: &UserId, by: Actor) -> Result<()> {
        self.writer
            .submit(Priority::Request, user, Command::Erase { by })
            .await?;
        purge_erased_users(&self.sql).await?;
        // Replication clears the user's bits in the day bitmaps. If Redis is down, that happens
        // before it is read again.
        drop(timeout(REDIS_TIMEOUT, self.replicator.replicate()).await);
        Ok(())
    }

    pub(crate) async fn end_tokens(&self, user: &UserId) -> Result<()> {
        self.writer
            .submit(Priority::Request, user, Command::EndTokens)
            .await?;
        Ok(())
    }
}

/// Deletes the events of every erased user.
pub(super) async fn purge_erased_users(sql: &Sql) -> StoreResult<()> {
    const NEXT: &str = "SELECT number FROM erased_users ORDER BY number LIMIT 1";
    let next = async |db: &mut Db<'_>| db.statement(NEXT).optional_row().await;
    while let Some(row) = sql.read(next).await? {
        let number = row.get("number")?;
        sql.write(async |db| purge_some(db, number).await).await?;
    }
    Ok(())
}

async fn purge_some(db: &mut Db<'_>, number: UserNumber) -> StoreResult<()> {
    const FINISH: &str = "DELETE FROM erased_users WHERE number = $1";
    let is_next = format!(
        "position IN (SELECT position FROM events WHERE user_number = $1 \
         ORDER BY position LIMIT {EVENTS_PER_PURGE})"
    );
    if delete_events(db, &is_next, "TRUE", &[number.into()]).await? < u64::from(EVENTS_PER_PURGE) {
        db.statement(FINISH).bind(number).run().await?;
    }
    Ok(())
}
