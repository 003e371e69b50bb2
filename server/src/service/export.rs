//! All that is stored about a user, in the form that a restore takes.

use daybit_shared::wire::{Event, ExportPage, UserExport, UserId};
use daybit_shared::{Amounts, Day, History, User};

use super::{Result, Service, per_user, write::Rounds};
use crate::store::error::{StoreError, StoreResult};
use crate::store::redis::Stored;

const USERS_PER_PAGE: i64 = 200;
const EVENTS_PER_PAGE: usize = 20_000;

/// A record, with its archived months and the ledger that led to it.
pub(super) struct Whole {
    pub(super) history: History,
    pub(super) events: Vec<Event>,
    pub(super) carried: Amounts,
}

impl Service {
    pub(crate) async fn export_user(&self, user: &UserId) -> Result<UserExport> {
        let rounds = Rounds::start();
        loop {
            let stored = self.load(user).await?;
            self.flush_user(user).await?;
            match self.export_unless_changed(user, &stored).await? {
                Some(export) => return Ok(export),
                None => rounds.another()?,
            }
        }
    }

    /// Ordinary writes only add to SQL. `None` if an erasure or the retention limit took something away meanwhile.
    async fn export_unless_changed(
        &self,
        user: &UserId,
        stored: &Stored,
    ) -> StoreResult<Option<UserExport>> {
        let carried_before = self.sql.carried(user).await?;
        let (whole, now) = (self.whole(user, stored).await, self.load(user).await?);
        let identity = |stored: &Stored| stored.version.map(|_| (stored.life, stored.forgotten));
        if identity(&now) != identity(stored) || whole.is_err() && now.version != stored.version {
            return Ok(None);
        }
        let Whole {
            history,
            events,
            carried,
        } = whole?;
        let stored = User {
            account: stored.user.account.clone(),
            history,
        };
        Ok((carried == carried_before)
            .then(|| UserExport::new(user.clone(), stored, events, carried)))
    }

    /// The users after the id `after`. Each is consistent in itself, though writes may go on between them.
    pub(crate) async fn export(&self, after: &str) -> Result<ExportPage> {
        if after.is_empty() {
            self.flush_all().await?;
        }
        let listed = self.sql.users(None, after, USERS_PER_PAGE).await?;
        let users: Vec<UserId> = listed
            .iter()
            .filter_map(|listed| listed.user.parse().ok())
            .collect();
        let records = per_user(&users, |user| user, |user| self.load(user)).await;
        self.flush_all().await?;

        let (mut page, mut events) = (
            ExportPage {
                users: Vec::new(),
                next: None,
            },
            0,
        );
        for (user, stored) in users.iter().zip(records) {
            let export = async {
                match self.export_unless_changed(user, &stored?).await? {
                    Some(export) => Ok(export),
                    None => self.export_user(user).await,
                }
            };
            let named = |error| {
                StoreError::sql(format!(
                    "user `{user}` cannot be exported ({error}); see `daybit verify`"
                ))
            };
            let export = export.await.map_err(named)?;
            events += export.events.len();
            page.next = Some(user.to_string());
            // Someone who was erased since they were listed reads as a user who never wrote.
            page.users
                .extend((export.last_today != Day::FIRST).then_some(export));
            if events > EVENTS_PER_PAGE {
                break;
            }
        }
        Ok(page)
    }

    /// The user's shard must have been flushed since `stored` was read.
    pub(super) async fn whole(&self, user: &str, stored: &Stored) -> StoreResult<Whole> {
        let events = self.sql.ledger(user, 0, stored.revision, i64::MAX).await?;
        Ok(Whole {
            history: self.reopen(stored, &stored.user.history).await?,
            events: events.into_iter().map(|(_, event)| event).collect(),
            carried: self.sql.carried(user).await?,
        })
    }
}
