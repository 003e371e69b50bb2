//! The codes in an export. A restore never puts a given code back into a pool, and never takes one
//! from a user who is here.

use std::collections::{HashMap, HashSet};

use daybit_shared::wire::CodeExport;
use daybit_shared::{Code, ItemCode, ItemId};

use super::held_codes::ABSENT_HOLDER;
use super::pool::{CodeRow, store_codes};
use crate::db::{Db, Position, Positioned, Row, UserNumber};
use crate::ledger::add_to_unused_codes;
use crate::support::store_error::StoreResult;

/// A code that is given during an export moves to the end, and so comes again as given.
pub(crate) async fn export_codes(
    db: &mut Db<'_>,
    after: Position,
    limit: u32,
) -> StoreResult<Vec<Positioned<CodeExport>>> {
    const SELECT: &str = "SELECT item, code, holder, position FROM codes WHERE position > $1 \
        ORDER BY position LIMIT $2";
    let read = |row: &Row| {
        let export = CodeExport {
            item: row.get("item")?,
            code: row.get("code")?,
            given: row.get::<Option<UserNumber>>("holder")?.is_some(),
        };
        Ok(Positioned {
            position: row.get("position")?,
            item: export,
        })
    };
    let rows = db.statement(SELECT).bind(after).bind(limit).rows().await?;
    rows.iter().map(read).collect()
}

pub(crate) async fn restore_codes(db: &mut Db<'_>, codes: &[CodeExport]) -> StoreResult<()> {
    let rows = codes.iter().map(|export| CodeRow {
        item: &export.item,
        code: &export.code,
        holder: export.given.then_some(ABSENT_HOLDER),
    });
    restore(db, rows.collect()).await
}

pub(crate) async fn restore_held_codes(
    db: &mut Db<'_>,
    user: UserNumber,
    codes: &[ItemCode],
) -> StoreResult<()> {
    let rows = codes.iter().map(|held| CodeRow {
        item: &held.item,
        code: &held.code,
        holder: Some(user),
    });
    restore(db, rows.collect()).await
}

async fn restore(db: &mut Db<'_>, mut rows: Vec<CodeRow<'_>>) -> StoreResult<()> {
    let codes = rows.iter().map(|row| row.code);
    let mut stored = HashMap::<Code, (ItemId, Option<UserNumber>)>::new();
    for row in db
        .look_up("code, item, holder", "codes", "code", codes)
        .await?
    {
        stored.insert(row.get("code")?, (row.get("item")?, row.get("holder")?));
    }

    let mut seen = HashSet::new();
    rows.retain(|row| {
        let is_news = |(_, holder): &(_, _)| says_more(row.holder, *holder);
        seen.insert(row.code) && stored.get(row.code).is_none_or(is_news)
    });
    let mut unused = HashMap::<&ItemId, i64>::new();
    for row in &rows {
        if let Some((item, None)) = stored.get(row.code) {
            *unused.entry(item).or_default() -= 1;
        }
        if row.holder.is_none() {
            *unused.entry(row.item).or_default() += 1;
        }
    }
    store_codes(db, &rows).await?;
    for (item, change) in unused {
        add_to_unused_codes(db, item, change).await?;
    }
    Ok(())
}

/// A code only ever goes from unused to given, and from an absent holder to one who is here.
fn says_more(exported: Option<UserNumber>, stored: Option<UserNumber>) -> bool {
    match stored {
        None => exported.is_some(),
        Some(ABSENT_HOLDER) => exported.is_some_and(|holder| holder != ABSENT_HOLDER),
        Some(_) => false,
    }
}
