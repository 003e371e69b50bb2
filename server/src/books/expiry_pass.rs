//! The job that writes off the expired points of users who stay away.
//!
//! Points expire only as a month ends, so it goes through all users once a month. Reads do not wait
//! for it, because they leave expired points out by themselves.

use std::sync::Arc;
use std::time::Duration;

use daybit_shared::Month;

use crate::db::{Db, Sql, UserNumber};
use crate::records::{UserRow, load_users_between};
use crate::rules::Context;
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::store_error::StoreResult;
use crate::users::{Command, Writer};

const USERS_PER_ROUND: u32 = 1024;
const IDLE_PAUSE: Duration = Duration::from_secs(1);

pub(crate) struct ExpiryPass {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
    pub(crate) writer: Writer,
}

#[derive(Clone, Copy)]
struct Progress {
    month: Month,
    /// The last user that the pass has seen. It is `UserNumber::LAST` once the pass is over.
    through: UserNumber,
}

impl Job for ExpiryPass {
    const NAME: &'static str = "expiry";

    async fn round(&self) -> Result<Duration> {
        let snapshot = self.context.snapshot();
        let is_trusted = self.context.clock.trusted_moment_once_set().is_some();
        let Some(month) = snapshot
            .expiry()
            .filter(|_| is_trusted)
            .map(|now| now.month)
        else {
            return Ok(IDLE_PAUSE);
        };
        let stored = self.sql.without_transaction(load_progress).await?;
        let after = if stored.month == month {
            stored.through
        } else {
            UserNumber(0)
        };
        if after == UserNumber::LAST {
            return Ok(IDLE_PAUSE);
        }

        let rows = self.sql.read(async |db| {
            load_users_between(db, after, UserNumber::LAST, USERS_PER_ROUND).await
        });
        let rows = rows.await?;
        // An unreadable record is skipped here. `daybit verify` reports it.
        let has_expired = |row: &&UserRow| {
            row.record()
                .is_ok_and(|record| snapshot.expired_points(&record) > 0)
        };
        let due = rows.iter().filter(has_expired);
        let due = Vec::from_iter(due.map(|row| (row.user.clone(), ())));
        self.writer
            .submit_each(&due, |()| Command::Reconcile)
            .await?;

        let through = rows.last().map_or(UserNumber::LAST, |row| row.number);
        let new = Progress { month, through };
        self.sql
            .write(async |db| advance(db, stored, new).await)
            .await?;
        Ok(Duration::ZERO)
    }
}

async fn load_progress(db: &mut Db<'_>) -> StoreResult<Progress> {
    const SELECT: &str = "SELECT expiry_month, expiry_through FROM installation";
    let row = db.statement(SELECT).row().await?;
    Ok(Progress {
        month: row.get("expiry_month")?,
        through: row.get("expiry_through")?,
    })
}

/// It does nothing if another server has moved the pass on, or has started it again.
async fn advance(db: &mut Db<'_>, old: Progress, new: Progress) -> StoreResult<()> {
    const UPDATE: &str = "UPDATE installation SET expiry_month = $1, expiry_through = $2 \
        WHERE expiry_month = $3 AND expiry_through = $4";
    let update = db.statement(UPDATE).bind(new.month).bind(new.through);
    update.bind(old.month).bind(old.through).run().await?;
    Ok(())
}

pub(super) async fn restart_pass(db: &mut Db<'_>) -> StoreResult<()> {
    const RESTART: &str = "UPDATE installation SET expiry_through = 0";
    db.statement(RESTART).run().await?;
    Ok(())
}
