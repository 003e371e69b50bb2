//! The stock during one batch of writes.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::vec;

use daybit_shared::{Catalog, Code, Event, EventDetails, ItemCode, ItemId, Revision, Stock};

use super::held_codes::ABSENT_HOLDER;
use super::pool::{self, CodeRow, store_codes};
use crate::db::{Db, UserNumber};
use crate::ledger::{EventId, add_to_unused_codes, load_stock};
use crate::records::next_revision;
use crate::support::store_error::StoreResult;

pub(crate) struct Inventory<'a> {
    catalog: &'a Catalog,
    /// As the commands so far have left it. It is not loaded if no item is limited.
    stock: Arc<Stock>,
    /// By how much the batch changes the counts.
    change: Stock,
    /// The `item.low` events.
    pub(crate) notices: Vec<Event>,
}

impl<'a> Inventory<'a> {
    pub(crate) async fn load(db: &mut Db<'_>, catalog: &'a Catalog) -> StoreResult<Self> {
        let stock = if catalog.has_limited_items() {
            load_stock(db).await?
        } else {
            Stock::default()
        };
        Ok(Self {
            catalog,
            stock: stock.into(),
            change: Stock::default(),
            notices: Vec::new(),
        })
    }

    pub(crate) fn stock(&self) -> Arc<Stock> {
        self.stock.clone()
    }

    /// Counts the items that a new event gives, or takes back.
    pub(crate) fn count(&mut self, event: &Event) {
        let items = &event.amounts.items;
        if items.is_empty() {
            return;
        }
        let before = self.stock();
        for stock in [Arc::make_mut(&mut self.stock), &mut self.change] {
            stock.count(&event.details, items, &event.codes, self.catalog);
        }
        for (item, _) in items.iter() {
            if let Some(left) = self.left_if_newly_low(item, &before) {
                let id = EventId::new(next_revision(Revision::default())).to_string();
                let item = item.clone();
                let details = EventDetails::ItemLow { item, left };
                self.notices
                    .push(Event::new(id, &event.user, event.at, details));
            }
        }
    }

    /// Staff hear of an item twice: when it becomes low, and when it runs out.
    fn left_if_newly_low(&self, id: &ItemId, before: &Stock) -> Option<i64> {
        let item = self.catalog.items.get(id)?;
        let (old, new) = (before.counts(id), self.stock.counts(id));
        let left = item.left(new)?;
        let has_become_low = item.is_low(new) && !item.is_low(old);
        let has_run_out = left == 0 && item.left(old) != Some(0);
        (has_become_low || has_run_out).then_some(left)
    }

    /// Gives the events that were counted their codes, with one query for each item.
    pub(crate) async fn give_codes(
        &self,
        db: &mut Db<'_>,
        events: &mut [(UserNumber, Event)],
    ) -> StoreResult<()> {
        let mut pools = HashMap::new();
        for (item, change) in self.change.0.iter() {
            if change.unused_codes < 0 {
                let codes = pool::first(db, item, -change.unused_codes).await?;
                pools.insert(item.clone(), codes.into_iter());
                add_to_unused_codes(db, item, change.unused_codes).await?;
            }
        }
        let mut rows = Vec::new();
        for (user, event) in events {
            let holder = if matches!(event.details, EventDetails::Undone { .. }) {
                ABSENT_HOLDER
            } else {
                event.codes.extend(take_codes(&mut pools, event));
                *user
            };
            rows.extend(event.codes.iter().map(|given| CodeRow {
                item: &given.item,
                code: &given.code,
                holder: Some(holder),
            }));
        }
        store_codes(db, &last_of_each_code(rows)).await
    }
}

/// One batch can take a code back and give it again, but one statement may not change a row twice.
fn last_of_each_code(mut rows: Vec<CodeRow<'_>>) -> Vec<CodeRow<'_>> {
    let mut seen = HashSet::new();
    rows.reverse();
    rows.retain(|row| seen.insert(row.code));
    rows.reverse();
    rows
}

/// Takes a code for each of the event's items that has none yet.
fn take_codes(pools: &mut HashMap<ItemId, vec::IntoIter<Code>>, event: &Event) -> Vec<ItemCode> {
    let mut codes = Vec::new();
    for (item, count) in event.amounts.items.iter() {
        let needed = count - ItemCode::count_of(item, &event.codes);
        if let (Some(pool), Ok(count)) = (pools.get_mut(item), usize::try_from(needed)) {
            codes.extend(pool.take(count).map(|code| ItemCode {
                item: item.clone(),
                code,
            }));
        }
    }
    codes
}
