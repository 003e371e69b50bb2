//! All that is stored about a user, in the form that a restore takes.
//!
//! Whatever can go wrong with a user is met before the first byte is sent. Only the rest of a long
//! ledger is read while it is being sent.

mod stream;

use std::sync::Arc;

use daybit_shared::wire::{UserExport, UserId};
use daybit_shared::{Amounts, Summary, User};

use crate::error::{Error, Result};
use crate::ledger::{Drain, LedgerReader};
use crate::store::{Incarnation, Snapshot, StoreError, StoreResult, sql::Sql};
use crate::users::{Backoff, Users, per_user};

const USERS_PER_PAGE: u32 = 200;

/// Counts only those that are held before sending starts.
const EVENTS_PER_PAGE: usize = 20_000;

pub(crate) struct Exporter {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
}

/// One user, ready to be sent.
pub(crate) struct Export {
    /// With the first part of the ledger.
    start: UserExport,
    rest: LedgerReader,
    foundation: Foundation,
}

pub(crate) struct ExportPage {
    pub(crate) users: Vec<Export>,
    /// The last user that was looked at. `None` at the end.
    pub(crate) last: Option<UserId>,
}

/// Ordinary writes only add to SQL. If any of this changes, an erasure or the retention limit has
/// taken something away, and what was read no longer adds up.
#[derive(PartialEq)]
struct Foundation {
    /// `None` for a user who is not stored.
    incarnation: Option<Incarnation>,
    forgotten: Summary,
    carried: Amounts,
}

impl Exporter {
    pub(crate) async fn user(&self, user: &UserId) -> Result<Export> {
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
            last: None,
        };
        let mut events = 0;
        for (user, snapshot) in users.into_iter().zip(snapshots) {
            let export = match self.listed_user(&user, snapshot).await {
                Ok(export) => export,
                Err(cause) => {
                    return Err(Error::NotExported {
                        user,
                        cause: Box::new(cause),
                    });
                }
            };
            events += export.start.events.len();
            page.last = Some(user);
            // They may have been erased since they were listed.
            if export.foundation.incarnation.is_some() {
                page.users.push(export);
            }
            if events > EVENTS_PER_PAGE {
                break;
            }
        }
        Ok(page)
    }

    async fn listed_user(&self, user: &UserId, snapshot: StoreResult<Snapshot>) -> Result<Export> {
        match self.unless_changed(user, &snapshot?).await? {
            Some(export) => Ok(export),
            None => self.user(user).await,
        }
    }

    /// The user's outbox must have been flushed since the snapshot.
    async fn unless_changed(&self, user: &UserId, snapshot: &Snapshot) -> Result<Option<Export>> {
        let record = &snapshot.record;
        let foundation = self.foundation(user, snapshot).await?;
        let mut ledger = LedgerReader::new(user, record.revision);
        let events = ledger.next_part(&self.sql).await?;
        let history = match self.users.reopen(record, &record.user.history).await {
            Err(StoreError::Damaged { .. }) if self.users.is_stale(user, snapshot).await? => {
                return Ok(None);
            }
            history => history?,
        };
        if !self.still_stands(user, &foundation).await? {
            return Ok(None);
        }
        let whole = User {
            account: record.user.account.clone(),
            history,
        };
        let start = UserExport::new(user.clone(), whole, events, foundation.carried);
        Ok(Some(Export {
            start,
            rest: ledger,
            foundation,
        }))
    }

    async fn foundation(&self, user: &UserId, snapshot: &Snapshot) -> StoreResult<Foundation> {
        Ok(Foundation {
            incarnation: snapshot.is_stored().then_some(snapshot.record.incarnation),
            forgotten: snapshot.record.forgotten,
            carried: self.sql.carried(user).await?,
        })
    }

    async fn still_stands(&self, user: &UserId, foundation: &Foundation) -> StoreResult<bool> {
        let snapshot = self.users.snapshot(user).await?;
        Ok(self.foundation(user, &snapshot).await? == *foundation)
    }
}
