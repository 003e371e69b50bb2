//! The stock of items, and their codes.
//!
//! The table `stock` counts what has been given of each item, and `codes` holds the pools. A batch
//! of writes reads the counts under the write lock, and stores them with its prizes and their
//! events. So no item is given past its stock and no code twice, however many servers there are.

mod backup;
mod held_codes;
mod inventory;
mod pool;

use std::sync::Arc;

use daybit_shared::wire::{CodesAdded, UserCodes, UserId};
use daybit_shared::{Catalog, Code, ItemId, Stock};

pub(crate) use self::backup::{export_codes, restore_codes, restore_held_codes};
pub(crate) use self::held_codes::{all_codes_of, forget_holder, move_codes};
pub(crate) use self::inventory::Inventory;
pub(crate) use self::pool::count_unused_codes;

use crate::db::{Position, Sql};
use crate::ledger::load_stock;
use crate::rules::limits::MOST_UNUSED_CODES;
use crate::support::error::{Error, Result, require};
use crate::support::store_error::StoreResult;

/// Check-ins wait for each transaction, so it must be short.
const CODES_PER_TRANSACTION: usize = 500;
const CODES_PER_PAGE: u32 = 1000;

pub(crate) struct Shop {
    pub(crate) sql: Arc<Sql>,
}

impl Shop {
    pub(crate) async fn stock(&self) -> StoreResult<Stock> {
        self.sql.without_transaction(load_stock).await
    }

    /// Adds codes to the end of the item's pool. After a failure, it is safe to send them all again.
    pub(crate) async fn add_codes(
        &self,
        catalog: &Catalog,
        item: &ItemId,
        codes: &[Code],
    ) -> Result<CodesAdded> {
        require!(
            catalog.has_codes(item),
            "items.{item} needs `codes = true` to take codes"
        );
        let mut added = 0;
        for chunk in codes.chunks(CODES_PER_TRANSACTION) {
            let adding = self.sql.write(async |db| pool::add(db, item, chunk).await);
            added += adding.await?.ok_or_else(|| {
                Error::Invalid(format!(
                    "an item holds at most {MOST_UNUSED_CODES} unused codes, so only the first \
                     {added} new ones were added"
                ))
            })?;
        }
        Ok(CodesAdded {
            added,
            existing: codes.len() as u64 - added,
        })
    }

    /// Empties the item's pool, and returns how many codes it had.
    pub(crate) async fn remove_unused_codes(&self, item: &ItemId) -> StoreResult<u64> {
        let mut removed = 0;
        loop {
            let removing = self
                .sql
                .write(async |db| pool::remove(db, item, CODES_PER_TRANSACTION as u32).await);
            match removing.await? {
                0 => return Ok(removed),
                more => removed += more,
            }
        }
    }

    /// `before` is the `next` of the previous page.
    pub(crate) async fn codes_of(
        &self,
        user: &UserId,
        before: Option<Position>,
    ) -> StoreResult<UserCodes> {
        let before = before.unwrap_or(Position::END);
        let reading = self
            .sql
            .read(async |db| held_codes::codes_before(db, user, before, CODES_PER_PAGE + 1).await);
        let mut codes = reading.await?;
        let has_more = codes.len() > CODES_PER_PAGE as usize;
        codes.truncate(CODES_PER_PAGE as usize);
        let last = codes.last().filter(|_| has_more);
        Ok(UserCodes {
            next: last.map(|last| last.position.to_string()),
            codes: codes.into_iter().map(|code| code.item).collect(),
        })
    }
}
