//! All that is stored about a user, in the form that a restore takes.

use std::sync::Arc;

use daybit_shared::wire::{ExportPage, UserExport, UserId};
use daybit_shared::{Day, User};

use crate::error::{Error, Result};
use crate::ledger::{Drain, LedgerReader};
use crate::store::{Snapshot, StoreError, sql::Sql};
use crate::users::{Backoff, Users, per_user};

const USERS_PER_PAGE: u32 = 200;
const EVENTS_PER_PAGE: usize = 20_000;

pub(crate) struct Exporter {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
}

impl Exporter {
    pub(crate) async fn user(&self, user: &UserId) -> Result<UserExport> {
        let mut backoff = Backoff::start();
        loop {
            let snapshot = self.users.snapshot(user).await?;
            self.drain.flush_user(user).await?;
            if let Some(export) = self.unless_changed(user, &snapshot).await? {
                return Ok(export);
            }
            backoff.wait().await?;
        }
    }

    /// Each user is consistent in themselves, though writes may go on between them.
    pub(crate) async fn page(&self, after: Option<&str>) -> Result<ExportPage> {
        if after.is_none() {
            self.drain.flush_all().await?;
        }
        let users = self.sql.users(after, USERS_PER_PAGE).await?;
        let snapshots = per_user(&users, |user| user, |user| self.users.snapshot(user)).await;
        self.drain.flush_all().await?;

        let mut page = ExportPage {
            users: Vec::new(),
            next: None,
        };
        let mut events = 0;
        for (user, snapshot) in users.iter().zip(snapshots) {
            let export = async {
                match self.unless_changed(user, &snapshot?).await? {
                    Some(export) => Ok(export),
                    None => self.user(user).await,
                }
            };
            let export = export.await.map_err(|cause| Error::NotExported {
                user: user.clone(),
                cause: Box::new(cause),
            })?;
            events += export.events.len();
            page.next = Some(user.to_string());
            // Someone who was erased since they were listed reads as a user who never wrote.
            if export.last_today != Day::FIRST {
                page.users.push(export);
            }
            if events > EVENTS_PER_PAGE {
                break;
            }
        }
        Ok(page)
    }

    /// Ordinary writes only add to SQL. `None` if an erasure or the retention limit took something
    /// away meanwhile. The user's outbox must have been flushed since the snapshot.
    async fn unless_changed(
        &self,
        user: &UserId,
        snapshot: &Snapshot,
    ) -> Result<Option<UserExport>> {
        let record = &snapshot.record;
        let carried = self.sql.carried(user).await?;
        let mut ledger = LedgerReader::new(user, record.revision);
        let mut events = Vec::new();
        while !ledger.is_finished() {
            events.extend(ledger.next_part(&self.sql).await?);
        }
        let history = match self.users.reopen(record, &record.user.history).await {
            Err(StoreError::Damaged { .. }) if self.users.is_stale(user, snapshot).await? => {
                return Ok(None);
            }
            history => history?,
        };

        let identity = |snapshot: &Snapshot| {
            snapshot
                .is_stored()
                .then_some((snapshot.record.incarnation, snapshot.record.forgotten))
        };
        let is_same_user = identity(&self.users.snapshot(user).await?) == identity(snapshot);
        if !is_same_user || self.sql.carried(user).await? != carried {
            return Ok(None);
        }
        let whole = User {
            account: record.user.account.clone(),
            history,
        };
        Ok(Some(UserExport::new(user.clone(), whole, events, carried)))
    }
}
