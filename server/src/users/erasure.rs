//! SQL's part of an erasure. The user goes at once, and with their row no read shows their events.
//! Those may be many, so they are deleted afterwards, a few at a time.

use std::collections::HashSet;

use daybit_shared::wire::UserId;

use super::retired_ids::RetiredId;
use crate::db::{Db, Sql, UserNumber};
use crate::notices::erase_notices;
use crate::support::store_error::StoreResult;
use crate::webhooks::delete_events;

const EVENTS_PER_PURGE: u32 = 500;

/// `number` is `None` for someone who has no row. They may still have an unfinished restore.
pub(crate) async fn erase_user(
    db: &mut Db<'_>,
    user: &UserId,
    number: Option<UserNumber>,
) -> StoreResult<()> {
    for table in [
        "users",
        "uploads",
        "restores",
        "carried",
        "upgrade_leftovers",
    ] {
        let delete = db.statement(format!("DELETE FROM {table} WHERE user_id = $1"));
        delete.bind(user).run().await?;
    }
    erase_notices(db, user).await?;
    let Some(number) = number else {
        return Ok(());
    };
    let row = [("number", number.into())];
    db.insert("INSERT INTO erased_users {ROWS}", &[row]).await?;
    Ok(())
}

pub(crate) async fn retire_id(db: &mut Db<'_>, id: &RetiredId) -> StoreResult<()> {
    const INSERT: &str = "INSERT INTO retired_ids {ROWS} ON CONFLICT DO NOTHING";
    db.insert(INSERT, &[[("digest", id.0.as_str().into())]])
        .await?;
    Ok(())
}

/// Those of these that are retired.
pub(crate) async fn retired_among(
    db: &mut Db<'_>,
    ids: &[RetiredId],
) -> StoreResult<HashSet<RetiredId>> {
    let digests = Vec::from_iter(ids.iter().map(|id| id.0.as_str()));
    let rows = db.look_up("digest", "retired_ids", "digest", digests);
    let rows = rows.await?;
    rows.iter()
        .map(|row| row.get("digest").map(RetiredId))
        .collect()
}

/// Deletes the events of all who have been erased.
pub(crate) async fn purge_erased_users(sql: &Sql) -> StoreResult<()> {
    const NEXT: &str = "SELECT number FROM erased_users ORDER BY number LIMIT 1";
    let next = async |db: &mut Db<'_>| db.statement(NEXT).optional_row().await;
    while let Some(row) = sql.read(next).await? {
        let number = row.get("number")?;
        sql.write(async |db| purge_some(db, number).await).await?;
    }
    Ok(())
}

async fn purge_some(db: &mut Db<'_>, number: UserNumber) -> StoreResult<()> {
    const FINISH: &str = "DELETE FROM erased_users WHERE number = $1";
    let is_next = format!(
        "position IN (SELECT position FROM events WHERE user_number = $1 \
         ORDER BY position LIMIT {EVENTS_PER_PURGE})"
    );
    if delete_events(db, &is_next, "TRUE", &[number.into()]).await? < u64::from(EVENTS_PER_PURGE) {
        db.statement(FINISH).bind(number).run().await?;
    }
    Ok(())
}
