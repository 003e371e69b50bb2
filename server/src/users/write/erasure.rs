//! Deletes the rows that an erasure removes at once.
//!
//! Once the user's row is gone, no read shows their events. There may be many of those, so
//! `retention` deletes them afterwards, in chunks.

use daybit_shared::wire::UserId;

use crate::db::{Db, UserNumber};
use crate::notices::erase_notices;
use crate::shop::forget_holder;
use crate::support::store_error::StoreResult;

/// `number` is `None` for a user who has no row. Such a user may still have an unfinished restore.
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
    forget_holder(db, number).await?;
    let row = [("number", number.into())];
    db.insert("INSERT INTO erased_users {ROWS}", &[row]).await?;
    Ok(())
}
