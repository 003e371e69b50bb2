//! Erases a user. One batch removes the user's row, which hides their events from every read. The
//! events are then deleted in chunks.

use std::slice;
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
use crate::ledger::{MOST_EVENTS_TO_MOVE, is_too_long_to_move, merges_into, without_positions};
use crate::notices::drop_old_events;
use crate::records::{IdDigest, load_cut_offs};
use crate::support::actor::Actor;
use crate::support::error::{Error, Result, require};
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;
use crate::users::{Command, CommandResult, Merged, Priority, Writer};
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
        let merged = self.sql.read(async |db| erasures_by_merge(db, user).await);
        let merged = merged.await?;
        self.cut_off(user, command, Logged::Erased).await?;
        if !merged.is_empty() {
            block_in_place(|| self.cut_off_log.add(&merged)).map_err(Error::File)?;
        }
        self.remove_traces().await
    }

    /// Moves `from` into another user and erases them, in one transaction.
    pub(crate) async fn merge(&self, into: &UserId, from: &UserId, by: Actor) -> Result<Merged> {
        require!(from != into, "`from` is the same user");
        require!(
            from.is_guest() || !into.is_guest(),
            "an account cannot be merged into a guest"
        );
        let is_too_long = self
            .sql
            .read(async |db| is_too_long_to_move(db, from).await);
        require!(
            from.is_guest() || !is_too_long.await?,
            "`from` has more than {MOST_EVENTS_TO_MOVE} events: merge the other way round"
        );
        let command = Command::Merge {
            into: into.clone(),
            by,
        };
        let result = self.writer.submit(Priority::Request, from, command).await?;
        let CommandResult::Merged(merged) = result else {
            unreachable!("a merge is answered with its days");
        };
        // A restore of an older backup repeats what is logged. It would not repeat the merge, so
        // the user would be lost. Only a guest is logged at once, whose id must never work again.
        let erased_at = merged.erased_at.filter(|_| from.is_guest());
        // The merge has been made, so its caller has to go ahead.
        let logged = self.log(from, erased_at, Logged::Erased);
        if let Err(error) = logged.and(self.remove_traces().await) {
            tracing::warn!(%error, "the erasure of a merged user is not finished");
        }
        Ok(merged)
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

/// The log's entries for the accounts that were merged into this user. Once the user is erased, a
/// backup from before a merge must not bring those back either.
async fn erasures_by_merge(db: &mut Db<'_>, user: &UserId) -> StoreResult<Vec<LogEntry>> {
    let mut entries = Vec::new();
    for merge in without_positions(merges_into(db, user).await?) {
        let Some(from) = merge.from.and_then(|from| from.parse::<UserId>().ok()) else {
            continue;
        };
        let from = IdDigest::of(&from);
        let cut_offs = load_cut_offs(db, slice::from_ref(&from)).await?;
        let erased_at = cut_offs.get(&from).and_then(|cut_off| cut_off.erased_at);
        // Someone else may have the id by now, and an entry that is too late would erase them.
        entries.extend(erased_at.map(|erased_at| LogEntry {
            at: erased_at.min(merge.at.into()),
            what: Logged::Erased,
            user: from,
        }));
    }
    Ok(entries)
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
