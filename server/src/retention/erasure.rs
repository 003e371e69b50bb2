//! Erases a user. One batch removes the user's row, which hides their events from every read. The
//! events are then deleted in chunks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use daybit_shared::wire::UserId;
use daybit_shared::{EventType, Timestamp};
use tokio::task::block_in_place;
use tokio::time::timeout;

use crate::backup::{CutOffLog, LogEntry, Logged};
use crate::bitmaps::Replicator;
use crate::clock::Clock;
use crate::db::{Db, Sql, UserNumber};
use crate::notices::drop_old_events;
use crate::records::IdDigest;
use crate::support::actor::Actor;
use crate::support::error::{Error, Result};
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;
use crate::users::{Command, CommandResult, Priority, Writer};
use crate::webhooks::delete_events;

const EVENTS_PER_PURGE: u32 = 500;
/// `user.erased` is the last place that has the id. This gives other systems time to follow.
const EVENT_KEPT_SECONDS: i64 = 30 * 86_400;
const REDIS_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct Eraser {
    pub(crate) sql: Arc<Sql>,
    pub(crate) writer: Writer,
    pub(crate) replicator: Arc<Replicator>,
    pub(crate) cut_off_log: Arc<CutOffLog>,
    /// Whether SQLite's log may still hold an erased user's rows. It starts out true, because the
    /// last server may have been killed.
    pub(crate) is_wal_stale: AtomicBool,
}

impl Eraser {
    pub(crate) async fn erase(&self, user: &UserId, by: Actor) -> Result<()> {
        let command = Command::Erase {
            by,
            first_made_at: None,
        };
        self.cut_off(user, command, Logged::Erased).await?;
        self.remove_traces().await
    }

    /// Joins a guest's days to an account and erases the guest, in one transaction. Returns how many
    /// checked days that adds.
    pub(crate) async fn merge_guest(&self, guest: &UserId, account: &UserId) -> Result<u32> {
        let command = Command::MergeGuest {
            into: account.clone(),
        };
        let CommandResult::Merged(merged) = self
            .writer
            .submit(Priority::Request, guest, command)
            .await?
        else {
            unreachable!("a merge is answered with its days");
        };
        // The days have moved and the guest's cookie is dead, so the sign-in has to go ahead.
        let logged = self.log(guest, merged.erased_at, Logged::Erased);
        if let Err(error) = logged.and(self.remove_traces().await) {
            tracing::warn!(%error, "the erasure of a guest who signed in is not finished");
        }
        Ok(merged.days)
    }

    async fn remove_traces(&self) -> Result<()> {
        purge_erased_users(&self.sql).await?;
        self.truncate_wal().await?;
        // Replication clears the user's bits in the day bitmaps. If Redis is down, that happens
        // before it is read again.
        drop(timeout(REDIS_TIMEOUT, self.replicator.replicate()).await);
        Ok(())
    }

    /// Finishes the erasures that were cut off or had to wait, and deletes the `user.erased` events
    /// that have expired.
    pub(super) async fn finish(&self, clock: &Clock) -> StoreResult<()> {
        let mut has_deleted = purge_erased_users(&self.sql).await?;
        if let Some(moment) = clock.trusted_moment_once_set() {
            let before = Timestamp::from(moment.now).plus_seconds(-EVENT_KEPT_SECONDS);
            while drop_old_events(&self.sql, EventType::Erased, before).await? > 0 {
                has_deleted = true;
            }
        }
        if has_deleted || self.is_wal_stale.load(Ordering::Relaxed) {
            self.truncate_wal().await?;
        }
        Ok(())
    }

    async fn truncate_wal(&self) -> StoreResult<()> {
        self.is_wal_stale.store(false, Ordering::Relaxed);
        let emptied = self.sql.truncate_wal().await;
        if !matches!(emptied, Ok(true)) {
            self.is_wal_stale.store(true, Ordering::Relaxed);
        }
        emptied.map(drop)
    }

    pub(crate) async fn end_tokens(&self, user: &UserId) -> Result<()> {
        let command = Command::EndTokens {
            first_made_at: None,
        };
        self.cut_off(user, command, Logged::TokensEnded).await
    }

    /// Runs the command, and logs it where a restore of the database cannot undo it.
    async fn cut_off(&self, user: &UserId, command: Command, what: Logged) -> Result<()> {
        let result = self.writer.submit(Priority::Request, user, command).await?;
        let CommandResult::CutOff(at) = result else {
            unreachable!("a cut-off is answered with its time");
        };
        self.log(user, at, what)
    }

    fn log(&self, user: &UserId, at: Option<RealTime>, what: Logged) -> Result<()> {
        let Some(at) = at else {
            return Ok(());
        };
        let user = IdDigest::of(user);
        block_in_place(|| self.cut_off_log.add(&[LogEntry { at, what, user }])).map_err(Error::File)
    }
}

/// Deletes the events of every erased user. Returns whether there was any such user.
async fn purge_erased_users(sql: &Sql) -> StoreResult<bool> {
    const NEXT: &str = "SELECT number FROM erased_users ORDER BY number LIMIT 1";
    let next = async |db: &mut Db<'_>| db.statement(NEXT).optional_row().await;
    let mut has_purged = false;
    while let Some(row) = sql.read(next).await? {
        let number = row.get("number")?;
        sql.write(async |db| purge_some(db, number).await).await?;
        has_purged = true;
    }
    Ok(has_purged)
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
