//! All users, page by page. Each is consistent in themselves, though writes may go on between them.
//!
//! Either store may have lost a user whom the other knows. So Redis's keys are walked after SQL's
//! users, and whoever is left out is named.

use daybit_shared::wire::{LeftOut, UserId};

use super::{AsOf, Export, Exporter};
use crate::error::Result;
use crate::store::redis::{ScanCursor, UserKeyKind};
use crate::store::{Snapshot, Store, StoreResult};
use crate::upkeep::cursor::Cursor;
use crate::users::per_user;

const USERS_PER_PAGE: u32 = 200;

/// Counts only those that are held before sending starts.
const EVENTS_PER_PAGE: usize = 20_000;

#[derive(Default)]
pub(crate) struct ExportPage {
    pub(super) users: Vec<Export>,
    pub(super) left_out: Vec<LeftOut>,
    pub(crate) next: Option<String>,
}

impl Exporter {
    pub(crate) async fn page(&self, cursor: Option<&str>, as_of: AsOf) -> Result<ExportPage> {
        if cursor.is_none() {
            // After a failover, Redis may still lack what SQL has.
            self.drain.flush_all().await?;
            self.watch.check().await?;
        }
        match Cursor::parse(cursor)? {
            Cursor::Users { after } => self.page_of_users(after.as_deref(), as_of).await,
            Cursor::Keys(position) => self.page_of_keys(position).await,
        }
    }

    async fn page_of_users(&self, after: Option<&str>, as_of: AsOf) -> Result<ExportPage> {
        let users = self.sql.users(after, USERS_PER_PAGE).await?;
        let snapshots = per_user(&users, |user| user, |user| self.users.snapshot(user)).await;
        self.drain.flush_all().await?;

        let mut page = ExportPage::default();
        let mut events = 0;
        let mut looked_at = 0;
        for (user, snapshot) in users.iter().zip(snapshots) {
            match self.listed_user(user, snapshot, as_of).await {
                Ok(Some(export)) => {
                    events += export.start.events.len();
                    page.users.push(export);
                }
                Ok(None) => {}
                Err(error) if error.is_unreadable_data() => page.leave_out(user, &error),
                Err(error) => return Err(error),
            }
            looked_at += 1;
            if events > EVENTS_PER_PAGE {
                break;
            }
        }
        page.next = Some(Cursor::after_users(&users[..looked_at]).to_string());
        Ok(page)
    }

    /// `None` for someone who has been erased since they were listed.
    async fn listed_user(
        &self,
        user: &UserId,
        snapshot: StoreResult<Snapshot>,
        as_of: AsOf,
    ) -> Result<Option<Export>> {
        let snapshot = snapshot?;
        let export = match self.unless_changed(user, &snapshot, as_of).await? {
            Some(export) => export,
            None => self.user_as_of(user, as_of).await?,
        };
        if export.foundation.incarnation.is_some() {
            return Ok(Some(export));
        }
        let is_listed = self.sql.listed(user).await?.is_some();
        if is_listed && !self.users.is_stale(user, &snapshot).await? {
            return Err(Store::Redis.damaged("the user's record is missing").into());
        }
        Ok(None)
    }

    async fn page_of_keys(&self, position: ScanCursor) -> Result<ExportPage> {
        let scanned = self.redis.scan(position).await?;
        let records = scanned
            .keys
            .iter()
            .filter(|key| key.kind == UserKeyKind::Record);
        let users: Vec<UserId> = records.filter_map(|key| key.owner.parse().ok()).collect();
        let listed = self.sql.listed_among(&Vec::from_iter(&users)).await?;

        let mut page = ExportPage::default();
        for user in users.iter().filter(|user| !listed.contains_key(user)) {
            match self.require_listed(user).await {
                Err(error) if error.is_unreadable_data() => page.leave_out(user, &error),
                result => result?,
            }
        }
        page.next = scanned.next.map(|next| Cursor::Keys(next).to_string());
        Ok(page)
    }

    /// Passes for someone who has only just come, or gone.
    async fn require_listed(&self, user: &UserId) -> Result<()> {
        let snapshot = self.users.snapshot(user).await?;
        self.drain.flush_user(user).await?;
        let is_listed = self.sql.listed(user).await?.is_some();
        if snapshot.is_stored() && !is_listed && !self.users.is_stale(user, &snapshot).await? {
            return Err(Store::Sql.damaged("the user's row is missing").into());
        }
        Ok(())
    }
}

impl ExportPage {
    fn leave_out(&mut self, user: &UserId, cause: &impl ToString) {
        self.left_out.push(LeftOut {
            user: user.clone(),
            detail: cause.to_string(),
        });
    }
}
