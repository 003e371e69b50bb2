//! The table `idempotency_keys`, which holds the keys that requests have used.

use std::collections::BTreeMap;

use daybit_shared::{Day, Timestamp};

use crate::db::{Db, Param, Positioned, Sql};
use crate::support::store_error::{Store, StoreResult};

const KEYS_PER_CHUNK: u32 = 200;

pub(crate) type Digest = [u8; 16];

/// A stored key. It reveals nothing about its user.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct UsedKey {
    /// A digest of the user's number and the key.
    pub(crate) name: Digest,
    /// A digest of the request.
    pub(crate) fingerprint: Digest,
    /// `None` if it lasts for as long as its event.
    pub(crate) ends_at: Option<Timestamp>,
    /// The day that an activity counted for.
    pub(crate) day: Option<Day>,
}

/// Loads the keys with these names, including any that have expired.
pub(crate) async fn load_used_keys(db: &mut Db<'_>, names: &[Digest]) -> StoreResult<Vec<UsedKey>> {
    let names = Vec::from_iter(names.iter().map(|name| Some(name.as_slice())));
    let columns = "name, fingerprint, ends_at, day";
    let mut keys = Vec::new();
    for row in db
        .look_up(columns, "idempotency_keys", "name", names)
        .await?
    {
        let digest = |column| {
            let digest = Digest::try_from(row.get::<Vec<u8>>(column)?);
            digest.map_err(|_| Store::Sql.damaged("an idempotency key is damaged"))
        };
        keys.push(UsedKey {
            name: digest("name")?,
            fingerprint: digest("fingerprint")?,
            ends_at: row.get("ends_at")?,
            day: row.get("day")?,
        });
    }
    Ok(keys)
}

/// Stores the keys, each with its event's position. They must be oldest first.
pub(crate) async fn store_used_keys(
    db: &mut Db<'_>,
    keys: &[Positioned<UsedKey>],
) -> StoreResult<()> {
    const UPSERT: &str = "INSERT INTO idempotency_keys {ROWS} ON CONFLICT (name) DO UPDATE \
        SET fingerprint = excluded.fingerprint, ends_at = excluded.ends_at, \
        event = excluded.event, day = excluded.day";
    // A key that has ended can be used again, and one statement may not change a row twice.
    let latest = BTreeMap::from_iter(keys.iter().map(|key| (key.item.name, key)));
    let mut rows = Vec::new();
    for Positioned {
        position,
        item: key,
    } in latest.into_values()
    {
        rows.push([
            ("name", Some(key.name.as_slice()).into()),
            ("fingerprint", Some(key.fingerprint.as_slice()).into()),
            ("ends_at", key.ends_at.into()),
            ("day", key.day.into()),
            ("event", key.ends_at.is_none().then_some(*position).into()),
        ]);
    }
    db.defer(UPSERT, &rows).await
}

/// Deletes the keys that last for as long as the events that meet `condition`.
pub(crate) async fn delete_keys_of(
    db: &mut Db<'_>,
    condition: &str,
    values: &[Param<'_>],
) -> StoreResult<()> {
    let delete = db.statement(format!(
        "DELETE FROM idempotency_keys WHERE event IS NOT NULL \
         AND event IN (SELECT position FROM events WHERE {condition})"
    ));
    delete.bind_all(values).run().await?;
    Ok(())
}

/// Deletes one chunk of expired keys. Returns whether there may be more.
pub(crate) async fn delete_ended_keys(sql: &Sql, now: Timestamp) -> StoreResult<bool> {
    const DELETE: &str = "DELETE FROM idempotency_keys WHERE name IN \
        (SELECT name FROM idempotency_keys WHERE ends_at <= $1 LIMIT $2)";
    const ANY: &str = "SELECT ends_at FROM idempotency_keys WHERE ends_at <= $1 LIMIT 1";
    // Check with a read first, so that an idle job does not take the write lock.
    let any = sql.read(async |db| db.statement(ANY).bind(now).optional_row().await);
    if any.await?.is_none() {
        return Ok(false);
    }
    let deleted = sql.write(async |db| {
        let delete = db.statement(DELETE).bind(now).bind(KEYS_PER_CHUNK);
        delete.run().await
    });
    Ok(deleted.await? == u64::from(KEYS_PER_CHUNK))
}
