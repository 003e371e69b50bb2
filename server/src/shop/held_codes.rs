//! The codes that users have been given. They are kept apart from the ledger, so that the retention
//! limit does not take them.

use daybit_shared::ItemCode;
use daybit_shared::wire::UserId;

use crate::db::{Db, Position, Positioned, Row, UserNumber};
use crate::support::store_error::StoreResult;

/// The holder of a code that an undo took back, or whose user was erased or has not been restored.
/// The code stays, so that it is not added and given again.
pub(super) const ABSENT_HOLDER: UserNumber = UserNumber(0);

/// A user's codes, newest first.
pub(super) async fn codes_before(
    db: &mut Db<'_>,
    user: &UserId,
    before: Position,
    limit: u32,
) -> StoreResult<Vec<Positioned<ItemCode>>> {
    const SELECT: &str = "SELECT item, code, position FROM codes \
        WHERE holder = (SELECT number FROM users WHERE user_id = $1) AND position < $2 \
        ORDER BY position DESC LIMIT $3";
    let read = |row: &Row| {
        Ok(Positioned {
            position: row.get("position")?,
            item: read_code(row)?,
        })
    };
    let select = db.statement(SELECT).bind(user).bind(before).bind(limit);
    select.rows().await?.iter().map(read).collect()
}

/// Oldest first.
pub(crate) async fn all_codes_of(db: &mut Db<'_>, user: UserNumber) -> StoreResult<Vec<ItemCode>> {
    const SELECT: &str = "SELECT item, code FROM codes WHERE holder = $1 ORDER BY position";
    let rows = db.statement(SELECT).bind(user).rows().await?;
    rows.iter().map(read_code).collect()
}

pub(crate) async fn forget_holder(db: &mut Db<'_>, user: UserNumber) -> StoreResult<()> {
    move_codes(db, user, ABSENT_HOLDER).await
}

pub(crate) async fn move_codes(
    db: &mut Db<'_>,
    from: UserNumber,
    into: UserNumber,
) -> StoreResult<()> {
    const UPDATE: &str = "UPDATE codes SET holder = $1 WHERE holder = $2";
    db.statement(UPDATE).bind(into).bind(from).run().await?;
    Ok(())
}

fn read_code(row: &Row) -> StoreResult<ItemCode> {
    Ok(ItemCode {
        item: row.get("item")?,
        code: row.get("code")?,
    })
}
