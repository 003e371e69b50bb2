//! The unused codes of an item. Those that were added first are given first.

use std::collections::HashSet;

use daybit_shared::{Code, ItemId, Items};

use crate::db::{Db, Row, UserNumber};
use crate::ledger::{add_to_unused_codes, load_stock};
use crate::rules::limits::MOST_UNUSED_CODES;
use crate::support::store_error::{Store, StoreResult};

/// A row of the table `codes`.
pub(super) struct CodeRow<'a> {
    pub(super) item: &'a ItemId,
    pub(super) code: &'a Code,
    /// `None` while the code is unused.
    pub(super) holder: Option<UserNumber>,
}

/// Inserts or replaces the rows, and puts them last in this order. It leaves the counts as they are.
pub(super) async fn store_codes(db: &mut Db<'_>, codes: &[CodeRow<'_>]) -> StoreResult<()> {
    const UPSERT: &str = "INSERT INTO codes {ROWS} ON CONFLICT (code) DO UPDATE SET \
        item = excluded.item, holder = excluded.holder, position = excluded.position";
    if codes.is_empty() {
        return Ok(());
    }
    let positioned = db.take_positions(codes.len()).zip(codes);
    let rows = Vec::from_iter(positioned.map(|(position, row)| {
        [
            ("code", row.code.into()),
            ("item", row.item.into()),
            ("holder", row.holder.into()),
            ("position", position.into()),
        ]
    }));
    db.defer(UPSERT, &rows).await
}

/// Adds the codes that no item has or had, and returns how many those are. Returns `None`, and adds
/// nothing, if the pool has no room for them.
pub(super) async fn add(
    db: &mut Db<'_>,
    item: &ItemId,
    codes: &[Code],
) -> StoreResult<Option<u64>> {
    let mut known = HashSet::new();
    for row in db.look_up("code", "codes", "code", codes).await? {
        known.insert(row.get::<Code>("code")?);
    }
    let new = codes.iter().filter(|code| known.insert((*code).clone()));
    let rows = Vec::from_iter(new.map(|code| CodeRow {
        item,
        code,
        holder: None,
    }));
    let count = rows.len() as i64;
    if load_stock(db).await?.counts(item).unused_codes + count > MOST_UNUSED_CODES {
        return Ok(None);
    }
    store_codes(db, &rows).await?;
    add_to_unused_codes(db, item, count).await?;
    Ok(Some(count.cast_unsigned()))
}

/// The next codes to give. They stay unused until they are stored with a holder.
pub(super) async fn first(db: &mut Db<'_>, item: &ItemId, count: i64) -> StoreResult<Vec<Code>> {
    const SELECT: &str =
        "SELECT code FROM codes WHERE item = $1 AND holder IS NULL ORDER BY position LIMIT $2";
    let rows = db.statement(SELECT).bind(item).bind(count).rows().await?;
    if (rows.len() as i64) < count {
        let detail = format!("`{item}` has fewer codes than were counted; see `daybit verify`");
        return Err(Store::Sql.damaged(detail));
    }
    rows.iter().map(|row| row.get("code")).collect()
}

/// Deletes up to `limit` unused codes, and returns how many.
pub(super) async fn remove(db: &mut Db<'_>, item: &ItemId, limit: u32) -> StoreResult<u64> {
    const DELETE: &str = "DELETE FROM codes WHERE code IN \
        (SELECT code FROM codes WHERE item = $1 AND holder IS NULL ORDER BY position LIMIT $2)";
    let removed = db.statement(DELETE).bind(item).bind(limit).run().await?;
    add_to_unused_codes(db, item, -removed.cast_signed()).await?;
    Ok(removed)
}

/// Counts the pools themselves, which takes a while if they are large.
pub(crate) async fn count_unused_codes(db: &mut Db<'_>) -> StoreResult<Items> {
    const COUNT: &str =
        "SELECT item, COUNT(*) AS unused FROM codes WHERE holder IS NULL GROUP BY item";
    let read = |row: &Row| Ok((row.get("item")?, row.get("unused")?));
    db.statement(COUNT).rows().await?.iter().map(read).collect()
}
