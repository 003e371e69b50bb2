//! All that is stored about a user, in the form that a restore takes.

use daybit_shared::wire::{Event, ExportPage, UserExport, UserId};
use daybit_shared::{Amounts, History, User};

use super::{Result, Service, per_user};
use crate::redis::Stored;
use crate::store_error::StoreResult;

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
        let stored = self.load(user).await?;
        self.flush_user(user).await?;
        Ok(export(user, &stored, self.whole(user, &stored).await?))
    }

    /// The users after the id `after`. Each is consistent in itself, though writes may go on between them.
    pub(crate) async fn export(&self, after: &str) -> Result<ExportPage> {
        if after.is_empty() {
            self.flush_all().await?;
        }
        let listed = self.sql.users(None, after, USERS_PER_PAGE).await?;
        let users: Vec<UserId> = listed.iter().filter_map(|listed| listed.user.parse().ok()).collect();
        let records = per_user(&users, |user| user, |user| self.load(user)).await;
        self.flush_all().await?;

        let (mut page, mut events) = (ExportPage { users: Vec::new(), next: None }, 0);
        for (user, stored) in users.iter().zip(records) {
            let stored = stored?;
            page.next = Some(user.to_string());
            if stored.version.is_some() {
                let whole = self.whole(user, &stored).await?;
                events += whole.events.len();
                page.users.push(export(user, &stored, whole));
            }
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

fn export(user: &UserId, stored: &Stored, Whole { history, events, carried }: Whole) -> UserExport {
    UserExport::new(user.clone(), User { account: stored.user.account.clone(), history }, events, carried)
}
