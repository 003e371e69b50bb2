//! Keeps the books balanced: all that was issued, less all that was spent, is what users hold.
//!
//! A write keeps that true in its own transaction, and so do an erasure and an expiry. An upgrade
//! and a restore bring in users and totals apart from each other, and nobody knows what a damaged
//! user held. Those leave a note instead, and [`Books`] then balances the totals against the users.

mod audit;
mod expiry_pass;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::expiry_pass::ExpiryPass;

use self::audit::Audit;
use self::expiry_pass::restart_pass;
use crate::db::{Db, Sql};
use crate::ledger::{TotalsRecorder, add_to_stock, note_unbalanced};
use crate::rules::Context;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

/// A restore is many requests, and its books are balanced once it has been quiet for this long.
const END_OF_RESTORE: Duration = Duration::from_secs(5);

pub(crate) struct Books {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
}

impl Books {
    /// Like [`Books::balance`], but waits until no restore seems to be going on.
    pub(crate) async fn balance_if_due(&self) -> StoreResult<()> {
        let noted_at = self.sql.without_transaction(load_note).await?;
        if noted_at.is_some_and(|at| !(at..at + END_OF_RESTORE).contains(&RealTime::now())) {
            self.balance().await?;
        }
        Ok(())
    }

    /// Returns each difference that no note accounts for, in words.
    pub(crate) async fn verify(&self) -> StoreResult<Vec<String>> {
        self.balance().await?;
        let auditing = self.sql.read_at_length(async |db| {
            if load_note(db).await?.is_some() {
                return Ok(Vec::new());
            }
            Ok(Audit::take(db).await?.differences())
        });
        auditing.await
    }

    /// Returns the differences that it has balanced.
    pub(crate) async fn repair(&self) -> StoreResult<Vec<String>> {
        let differences = self.verify().await?;
        if !differences.is_empty() {
            self.sql.write(note_unbalanced).await?;
            self.balance().await?;
        }
        Ok(differences)
    }

    /// Balances the books if a note asks for it, unless a long ledger is still being restored.
    pub(crate) async fn balance(&self) -> StoreResult<()> {
        const ANY_RESTORE: &str = "SELECT user_id FROM restores LIMIT 1";
        let auditing = self.sql.read_at_length(async |db| {
            let is_restoring = db.statement(ANY_RESTORE).optional_row().await?.is_some();
            match load_note(db).await? {
                Some(noted_at) if !is_restoring => Ok(Some((noted_at, Audit::take(db).await?))),
                _ => Ok(None),
            }
        });
        let Some((noted_at, audit)) = auditing.await? else {
            return Ok(());
        };
        let book = self.context.book();
        let mut totals = TotalsRecorder::new(&book.default_clock);
        totals.balance(&audit.surplus, self.context.clock.now());
        self.sql
            .write(async |db| {
                if take_note(db, noted_at).await? {
                    totals.store(db).await?;
                    add_to_stock(db, &audit.stock_lacks).await?;
                    // Restored users may hold points that have expired.
                    restart_pass(db).await?;
                }
                Ok(())
            })
            .await
    }
}

async fn load_note(db: &mut Db<'_>) -> StoreResult<Option<RealTime>> {
    const SELECT: &str = "SELECT unbalanced_at FROM installation";
    db.statement(SELECT).row().await?.get("unbalanced_at")
}

/// Removes the note. Returns false if another server has, or if a new one has replaced it.
async fn take_note(db: &mut Db<'_>, noted_at: RealTime) -> StoreResult<bool> {
    const CLEAR: &str = "UPDATE installation SET unbalanced_at = NULL WHERE unbalanced_at = $1";
    Ok(db.statement(CLEAR).bind(noted_at).run().await? == 1)
}
