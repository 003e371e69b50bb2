//! Looks up users' ids, numbers and names, without their records.

use daybit_shared::wire::UserId;

use crate::db::{Db, Row, UserNumber};
use crate::support::store_error::StoreResult;

const COLUMNS: &str = "number, user_id, name";

pub(crate) struct NamedUser {
    pub(crate) number: UserNumber,
    pub(crate) id: UserId,
    pub(crate) name: Option<String>,
}

/// They come in no order. A user with no row is left out.
pub(crate) async fn load_names(db: &mut Db<'_>, users: &[&UserId]) -> StoreResult<Vec<NamedUser>> {
    let rows = db.look_up(COLUMNS, "users", "user_id", users.to_vec());
    rows.await?.iter().map(read_user).collect()
}

/// Like [`load_names`], but finds the users by their numbers.
pub(crate) async fn load_names_by_number(
    db: &mut Db<'_>,
    numbers: Vec<UserNumber>,
) -> StoreResult<Vec<NamedUser>> {
    let rows = db.look_up(COLUMNS, "users", "number", numbers);
    rows.await?.iter().map(read_user).collect()
}

fn read_user(row: &Row) -> StoreResult<NamedUser> {
    Ok(NamedUser {
        number: row.get("number")?,
        id: row.get("user_id")?,
        name: row.get("name")?,
    })
}
