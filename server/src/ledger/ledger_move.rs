//! Moves one user's ledger into another's, when the two are merged.
//!
//! The events keep their ids and their places in the feed, so they are not sent or counted again.

use std::collections::{BTreeMap, HashSet};

use daybit_shared::Timestamp;
use daybit_shared::wire::UserId;

use super::carried_forward::{add_to_carried, load_carried};
use super::idempotency::RequestKey;
use super::queries::keyed_events;
use super::used_keys::{UsedKey, load_used_keys, store_used_keys};
use crate::db::{Db, Positioned, UserNumber};
use crate::support::store_error::StoreResult;

/// Every other write waits while the events move.
pub(crate) const MOST_EVENTS_TO_MOVE: u32 = 200_000;

pub(crate) struct LedgerMove {
    pub(crate) from: UserId,
    pub(crate) from_number: UserNumber,
    pub(crate) into: UserId,
    pub(crate) into_number: UserNumber,
    pub(crate) at: Timestamp,
}

impl LedgerMove {
    /// Call it while `from` still has their row.
    pub(crate) async fn store(&self, db: &mut Db<'_>) -> StoreResult<()> {
        const MOVE: &str = "UPDATE events SET user_number = $1 WHERE user_number = $2";
        self.copy_keys(db).await?;
        let carried = load_carried(db, &self.from).await?.amounts;
        add_to_carried(db, BTreeMap::from([(self.into.clone(), carried)])).await?;
        let update = db
            .statement(MOVE)
            .bind(self.into_number)
            .bind(self.from_number);
        update.run().await?;
        Ok(())
    }

    /// A key's name holds its user's number, so it needs a new one to stay used. If both users have
    /// used a key, it keeps its meaning for the one who stays.
    async fn copy_keys(&self, db: &mut Db<'_>) -> StoreResult<()> {
        let kept_for = RequestKey::LATE_ACTIVITY_KEPT_FOR.as_secs().cast_signed();
        let events = keyed_events(db, self.from_number, self.at.plus_seconds(-kept_for)).await?;
        let mut keys = Vec::new();
        for Positioned { position, item } in events {
            let key = UsedKey::of_event(self.into_number, &item);
            keys.extend(key.map(|item| Positioned { position, item }));
        }
        let names = Vec::from_iter(keys.iter().map(|key| key.item.name));
        let own = load_used_keys(db, &names).await?.into_iter();
        let own = own.filter(|key| key.ends_at.is_none_or(|ends_at| ends_at > self.at));
        let own = HashSet::<_>::from_iter(own.map(|key| key.name));
        keys.retain(|key| !own.contains(&key.item.name));
        store_used_keys(db, &keys).await
    }
}

/// It counts no further than one past the limit.
pub(crate) async fn is_too_long_to_move(db: &mut Db<'_>, user: &UserId) -> StoreResult<bool> {
    const BEYOND: &str = "SELECT position FROM events \
        WHERE user_number = (SELECT number FROM users WHERE user_id = $1) \
        ORDER BY position LIMIT 1 OFFSET $2";
    let beyond = db.statement(BEYOND).bind(user).bind(MOST_EVENTS_TO_MOVE);
    Ok(beyond.optional_row().await?.is_some())
}
