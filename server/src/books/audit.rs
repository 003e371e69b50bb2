//! Compares the totals and the stock with what they stand for, in one snapshot of the database.
//!
//! An ordinary write changes both sides alike, so the differences still hold after later writes.

use daybit_shared::{Amounts, ItemCounts, Items, Stock};

use crate::db::{Db, UserNumber};
use crate::ledger::{Sums, load_items_given, load_outstanding, load_stock};
use crate::records::load_users_between;
use crate::shop::count_unused_codes;
use crate::support::store_error::StoreResult;

const USERS_PER_QUERY: u32 = 2000;

pub(super) struct Audit {
    /// What the totals have as outstanding, less what users hold.
    pub(super) surplus: Amounts,
    /// What has to be added to the stored counts of items.
    pub(super) stock_lacks: Stock,
    /// If any user's record cannot be read, `surplus` includes what they hold.
    pub(super) has_unreadable_user: bool,
}

impl Audit {
    /// It reads every user, so it takes a few seconds for each million.
    pub(super) async fn take(db: &mut Db<'_>) -> StoreResult<Self> {
        let mut audit = Self {
            surplus: load_outstanding(db).await?,
            stock_lacks: stock_lacks(db).await?,
            has_unreadable_user: false,
        };
        let mut after = UserNumber(0);
        loop {
            let rows = load_users_between(db, after, UserNumber::LAST, USERS_PER_QUERY).await?;
            let Some(last) = rows.last() else {
                return Ok(audit);
            };
            after = last.number;
            for row in &rows {
                match row.record() {
                    Ok(record) => audit.surplus.add(&record.all_balances().negated()),
                    Err(_) => audit.has_unreadable_user = true,
                }
            }
        }
    }

    /// Each difference, in words.
    pub(super) fn differences(&self) -> Vec<String> {
        let mut differences = Vec::new();
        if !self.has_unreadable_user {
            for sums in Sums::of(&self.surplus).by_good() {
                let (good, surplus) = (sums.good, sums.issued - sums.spent);
                differences.push(format!(
                    "{good}: the totals are off by {surplus:+} from what users hold"
                ));
            }
        }
        for (item, lacks) in self.stock_lacks.0.iter() {
            differences.push(format!(
                "items.{item}: the count of those given is off by {:+}, and of unused codes by {:+}",
                -lacks.given, -lacks.unused_codes
            ));
        }
        differences
    }
}

async fn stock_lacks(db: &mut Db<'_>) -> StoreResult<Stock> {
    let mut given = load_items_given(db).await?;
    let mut unused_codes = count_unused_codes(db).await?;
    let stored = load_stock(db).await?.0;
    let stored_as = |count: fn(&ItemCounts) -> i64| -> Items {
        let counts = stored.iter();
        counts
            .map(|(item, counts)| (item.clone(), count(counts)))
            .collect()
    };
    given.add(&stored_as(|counts| counts.given).negated());
    unused_codes.add(&stored_as(|counts| counts.unused_codes).negated());

    let lacks = given.iter().chain(unused_codes.iter()).map(|(item, _)| {
        let counts = ItemCounts {
            given: given.count(item),
            unused_codes: unused_codes.count(item),
            ..ItemCounts::default()
        };
        (item.clone(), counts)
    });
    Ok(Stock(lacks.collect()))
}
