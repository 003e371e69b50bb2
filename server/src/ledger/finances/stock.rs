//! The table `stock`, which has each item's counts. What has been given of an item is stored with
//! the totals that issue it, so that a write need not add those up.

use daybit_shared::{ItemCounts, ItemId, Items, Stock};

use crate::db::{Db, Row};
use crate::support::store_error::StoreResult;

pub(crate) async fn load_stock(db: &mut Db<'_>) -> StoreResult<Stock> {
    const SELECT: &str = "SELECT item, given, unused_codes, codes_after_refill FROM stock";
    let read = |row: &Row| {
        let counts = ItemCounts {
            given: row.get("given")?,
            unused_codes: row.get("unused_codes")?,
            codes_after_refill: row.get("codes_after_refill")?,
        };
        Ok((row.get("item")?, counts))
    };
    let rows = db.statement(SELECT).rows().await?;
    rows.iter().map(read).collect::<StoreResult<_>>().map(Stock)
}

/// Adds `change` to the stored counts. Any codes that it adds are a refill.
pub(crate) async fn add_to_stock(db: &mut Db<'_>, change: &Stock) -> StoreResult<()> {
    // The sum saturates, as the totals do. An overflow would be an error in PostgreSQL.
    const ADD: &str = "INSERT INTO stock {ROWS} ON CONFLICT (item) DO UPDATE SET \
        given = CASE WHEN excluded.given <= 0 THEN stock.given + excluded.given \
        WHEN stock.given > 9223372036854775807 - excluded.given \
        THEN 9223372036854775807 ELSE stock.given + excluded.given END, \
        unused_codes = stock.unused_codes + excluded.unused_codes, \
        codes_after_refill = CASE WHEN excluded.unused_codes > 0 \
        THEN stock.unused_codes + excluded.unused_codes ELSE stock.codes_after_refill END";
    let rows = Vec::from_iter(change.0.iter().map(|(item, counts)| {
        [
            ("item", item.into()),
            ("given", counts.given.into()),
            ("unused_codes", counts.unused_codes.into()),
            ("codes_after_refill", counts.unused_codes.into()),
        ]
    }));
    db.defer(ADD, &rows).await
}

pub(super) async fn add_to_given(db: &mut Db<'_>, issued: &Items) -> StoreResult<()> {
    let counts_of = |(item, given): (&ItemId, i64)| {
        let counts = ItemCounts {
            given,
            ..ItemCounts::default()
        };
        (item.clone(), counts)
    };
    add_to_stock(db, &Stock(issued.iter().map(counts_of).collect())).await
}

pub(crate) async fn add_to_unused_codes(
    db: &mut Db<'_>,
    item: &ItemId,
    unused_codes: i64,
) -> StoreResult<()> {
    let counts = ItemCounts {
        unused_codes,
        ..ItemCounts::default()
    };
    add_to_stock(db, &Stock([(item.clone(), counts)].into_iter().collect())).await
}
