//! Reads and writes the table `users`.

use daybit_shared::{Timestamp, wire::UserId};

use super::expiring::Expiring;
use super::format::{decode_record, encode_record};
use super::record::Record;
use crate::db::{BEFORE_EVERY_ID, BatchId, Db, NewRow, Row, Sql, UserNumber};
use crate::support::folding::folded;
use crate::support::store_error::{Store, StoreResult};

const COLUMNS: &str = "number, user_id, is_restoring, record";

pub(crate) struct UserRow {
    pub(crate) number: UserNumber,
    pub(crate) user: UserId,
    /// Whether the user's ledger is still being restored.
    pub(crate) is_restoring: bool,
    bytes: Vec<u8>,
}

/// What a user's row is to become.
pub(crate) struct NewUserRow<'a> {
    pub(crate) number: UserNumber,
    pub(crate) user: &'a UserId,
    pub(crate) record: &'a Record,
    pub(crate) listing: &'a DirectoryColumns,
    pub(crate) is_restoring: bool,
}

/// The columns by which the list of users is filtered.
pub(crate) struct DirectoryColumns {
    pub(crate) name: Option<String>,
    pub(crate) streak: Expiring,
    /// When the last day that they checked ends.
    pub(crate) checked_until: Option<Timestamp>,
}

impl UserRow {
    /// Decodes the record. This is separate from loading the row, so that one damaged user fails
    /// alone.
    pub(crate) fn record(&self) -> StoreResult<Record> {
        let record = decode_record(&self.bytes);
        record.map_err(|error| error.about(Store::Sql, "the user's record"))
    }

    fn read(row: &Row) -> StoreResult<Self> {
        Ok(Self {
            number: row.get("number")?,
            user: row.get("user_id")?,
            is_restoring: row.get("is_restoring")?,
            bytes: row.get("record").unwrap_or_default(),
        })
    }
}

/// Like [`load_users`], and also returns the last batch that the rows include.
pub(crate) async fn load_users_and_batch(
    sql: &Sql,
    users: &[&UserId],
) -> StoreResult<(Vec<UserRow>, BatchId)> {
    sql.read(async |db| {
        Ok((
            load_users(db, users).await?,
            db.sequences().await?.last_batch,
        ))
    })
    .await
}

/// Loads the rows of these users, in no order. A user with no row is left out.
pub(crate) async fn load_users(db: &mut Db<'_>, users: &[&UserId]) -> StoreResult<Vec<UserRow>> {
    let rows = db.look_up(COLUMNS, "users", "user_id", users.to_vec());
    rows.await?.iter().map(UserRow::read).collect()
}

pub(crate) async fn load_user(db: &mut Db<'_>, user: &UserId) -> StoreResult<Option<UserRow>> {
    Ok(load_users(db, &[user]).await?.pop())
}

/// Like [`load_users`], but finds the users by their numbers.
pub(crate) async fn load_users_by_number(
    db: &mut Db<'_>,
    numbers: Vec<UserNumber>,
) -> StoreResult<Vec<UserRow>> {
    let rows = db.look_up(COLUMNS, "users", "number", numbers);
    rows.await?.iter().map(UserRow::read).collect()
}

/// Loads a page of users, in the byte order of their ids.
pub(crate) async fn load_users_after(
    db: &mut Db<'_>,
    after: Option<&str>,
    limit: u32,
) -> StoreResult<Vec<UserRow>> {
    let select =
        format!("SELECT {COLUMNS} FROM users WHERE user_id > $1 ORDER BY user_id LIMIT $2");
    let select = db.statement(select).bind(after.unwrap_or(BEFORE_EVERY_ID));
    let rows = select.bind(limit).rows().await?;
    rows.iter().map(UserRow::read).collect()
}

/// Loads a page of the users whose numbers are above `after` and up to `last`, in that order.
pub(crate) async fn load_users_between(
    db: &mut Db<'_>,
    after: UserNumber,
    last: UserNumber,
    limit: u32,
) -> StoreResult<Vec<UserRow>> {
    let select = db.statement(format!(
        "SELECT {COLUMNS} FROM users WHERE number > $1 AND number <= $2 ORDER BY number LIMIT $3"
    ));
    let rows = select.bind(after).bind(last).bind(limit).rows().await?;
    rows.iter().map(UserRow::read).collect()
}

/// Inserts or updates the rows. `users` must not list a user twice.
pub(crate) async fn store_user_rows(db: &mut Db<'_>, users: &[NewUserRow<'_>]) -> StoreResult<()> {
    // SQLite rewrites the index of every column that is set, changed or not.
    const UPSERT: &str = "INSERT INTO users {ROWS} ON CONFLICT (number) DO UPDATE SET \
        streak = excluded.streak, streak_until = excluded.streak_until, \
        checked_until = excluded.checked_until, name = excluded.name, \
        folded_name = excluded.folded_name, record = excluded.record";
    let encoded: Vec<_> = users.iter().map(Encoded::of).collect();
    let rows: Vec<_> = encoded.iter().map(Encoded::row).collect();
    db.defer(UPSERT, &rows).await
}

/// Lets the user take writes again, now that their ledger is complete.
pub(crate) async fn clear_restoring(db: &mut Db<'_>, user: &UserId) -> StoreResult<()> {
    const UPDATE: &str = "UPDATE users SET is_restoring = 0 WHERE user_id = $1";
    db.statement(UPDATE).bind(user).run().await?;
    Ok(())
}

struct Encoded<'a> {
    new: &'a NewUserRow<'a>,
    /// The name is folded here, because the two databases disagree about letter case beyond
    /// ASCII.
    folded_name: Option<String>,
    record: Vec<u8>,
}

impl<'a> Encoded<'a> {
    fn of(new: &'a NewUserRow<'a>) -> Self {
        Self {
            new,
            folded_name: new.listing.name.as_deref().map(folded),
            record: encode_record(new.record),
        }
    }

    fn row(&self) -> NewRow<'_, 9> {
        let listing = self.new.listing;
        [
            ("number", self.new.number.into()),
            ("user_id", self.new.user.into()),
            ("is_restoring", self.new.is_restoring.into()),
            ("streak", listing.streak.value.into()),
            ("streak_until", listing.streak.until.into()),
            ("checked_until", listing.checked_until.into()),
            ("name", listing.name.as_deref().into()),
            ("folded_name", self.folded_name.as_deref().into()),
            ("record", Some(self.record.as_slice()).into()),
        ]
    }
}
