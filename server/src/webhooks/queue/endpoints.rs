//! The table `endpoints`. Each endpoint has a lease, and a cursor in the feed up to which its
//! events have been queued.

use std::time::Duration;

use daybit_shared::EventType;

use super::user_queues::mark_new_heads;
use crate::config::Webhook;
use crate::db::{Db, Position, Row, ServerId, Sql};
use crate::ledger::{FROM_EVENTS, kind_number};
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

const EVENTS_PER_CHUNK: u32 = 500;

/// A lease that outlasts a new one by more than this was taken under a wrong clock, and counts as
/// expired.
const MOST_CLOCK_SKEW: Duration = Duration::from_mins(1);

/// The part of the feed that has not been queued for an endpoint yet.
pub(super) struct Unread {
    pub(super) after: Position,
    pub(super) through: Position,
}

pub(crate) struct Registered {
    pub(crate) name: String,
    pub(crate) fingerprint: Option<Vec<u8>>,
    pub(crate) is_removed: bool,
}

pub(crate) async fn load_registered(db: &mut Db<'_>) -> StoreResult<Vec<Registered>> {
    const SELECT: &str = "SELECT name, fingerprint, removed_at FROM endpoints ORDER BY name";
    let read = |row: &Row| {
        Ok(Registered {
            name: row.get("name")?,
            fingerprint: row.get("fingerprint")?,
            is_removed: row.get::<Option<Position>>("removed_at")?.is_some(),
        })
    };
    db.statement(SELECT)
        .rows()
        .await?
        .iter()
        .map(read)
        .collect()
}

/// Adds the endpoint if it is new, with its cursor at the end of the feed.
pub(crate) async fn register_endpoint(db: &mut Db<'_>, webhook: &Webhook) -> StoreResult<()> {
    // Without a WHERE, SQLite parses the ON as part of a join.
    const REGISTER: &str = "INSERT INTO endpoints \
        (name, fingerprint, types, queued_through, owner, lease_until) \
        SELECT $1, $2, $3, feed_end, 0, 0 FROM installation WHERE 1 = 1 \
        ON CONFLICT (name) DO UPDATE \
        SET fingerprint = excluded.fingerprint, types = excluded.types, removed_at = NULL";
    let types = serde_json::to_string(&webhook.kinds()).expect("it is plain data");
    db.statement(REGISTER)
        .bind(webhook.name().as_str())
        .bind(Some(webhook.fingerprints()[0].as_slice()))
        .bind(types.as_str())
        .run()
        .await?;
    Ok(())
}
/// Moves an endpoint's cursor and deliveries to a new name. Its hold and its retry delays end, since
/// they may have come from a wrong URL.
pub(crate) async fn rename_endpoint(db: &mut Db<'_>, old: &str, new: &str) -> StoreResult<()> {
    const RENAME: &str = "UPDATE endpoints \
        SET name = $1, lease_until = 0, held_until = NULL, is_gone = 0 WHERE name = $2";
    const MOVE: &str = "UPDATE deliveries SET endpoint = $1, due_at = 0 WHERE endpoint = $2";
    db.statement(RENAME).bind(new).bind(old).run().await?;
    db.statement(MOVE).bind(new).bind(old).run().await?;
    Ok(())
}
/// Takes or renews an endpoint's lease. Returns false if another server has it.
pub(crate) async fn lease_endpoint(
    sql: &Sql,
    endpoint: &str,
    server: ServerId,
    until: RealTime,
) -> StoreResult<bool> {
    const LEASE: &str = "UPDATE endpoints SET owner = $1, lease_until = $2 \
                         WHERE name = $3 \
                         AND (owner = $1 OR lease_until <= $4 OR lease_until > $5)";
    let now = RealTime::now();
    sql.write(async |db| {
        let lease = db
            .statement(LEASE)
            .bind(server)
            .bind(until)
            .bind(endpoint)
            .bind(now)
            .bind(until + MOST_CLOCK_SKEW);
        Ok(lease.run().await? == 1)
    })
    .await
}

pub(crate) async fn release_endpoints(sql: &Sql, server: ServerId) -> StoreResult<()> {
    const RELEASE: &str = "UPDATE endpoints SET lease_until = 0 WHERE owner = $1";
    sql.write(async |db| db.statement(RELEASE).bind(server).run().await)
        .await?;
    Ok(())
}

/// Queues the events of these kinds from the next chunk of the feed. Returns false if the
/// endpoint's cursor was already at the end.
pub(crate) async fn queue_deliveries(
    sql: &Sql,
    endpoint: &str,
    kinds: &[EventType],
) -> StoreResult<bool> {
    // An idle endpoint must not take the write lock.
    let before_lock = sql.read(async |db| unread(db, endpoint).await).await?;
    if before_lock.after == before_lock.through {
        return Ok(false);
    }
    sql.write(async |db| {
        let unread = unread(db, endpoint).await?;
        queue_chunk(db, endpoint, kinds, &unread).await?;
        Ok(true)
    })
    .await
}

/// Queues the events of these kinds from the first chunk of `unread`, and advances the cursor.
pub(super) async fn queue_chunk(
    db: &mut Db<'_>,
    endpoint: &str,
    kinds: &[EventType],
    unread: &Unread,
) -> StoreResult<()> {
    const ADVANCE: &str = "UPDATE endpoints SET queued_through = $1 WHERE name = $2";
    let numbers = Vec::from_iter(kinds.iter().map(|kind| kind_number(*kind).to_string()));
    // An event may have been moved here from a removed endpoint.
    let queue = format!(
        "INSERT INTO deliveries \
         (endpoint, position, user_id, attempts, due_at, set_aside, error) \
         SELECT $1, position, COALESCE(users.user_id, events.user_id), 0, 0, 0, '' \
         {FROM_EVENTS} AND position > $2 AND position <= $3 AND restored = 0 AND kind IN ({}) \
         ON CONFLICT DO NOTHING",
        numbers.join(", ")
    );
    let through = end_of_chunk(db, unread).await?;
    let queue = db.statement(queue).bind(endpoint).bind(unread.after);
    queue.bind(through).run().await?;
    mark_new_heads(db, endpoint, unread.after).await?;
    let advance = db.statement(ADVANCE).bind(through);
    advance.bind(endpoint).run().await?;
    Ok(())
}

pub(crate) async fn queued_through(sql: &Sql, endpoint: &str) -> StoreResult<Position> {
    Ok(sql.read(async |db| unread(db, endpoint).await).await?.after)
}

async fn unread(db: &mut Db<'_>, endpoint: &str) -> StoreResult<Unread> {
    const SELECT: &str =
        "SELECT queued_through, feed_end FROM endpoints, installation WHERE name = $1";
    let row = db.statement(SELECT).bind(endpoint).row().await?;
    Ok(Unread {
        after: row.get("queued_through")?,
        through: row.get("feed_end")?,
    })
}

async fn end_of_chunk(db: &mut Db<'_>, unread: &Unread) -> StoreResult<Position> {
    const SELECT: &str =
        "SELECT position FROM events WHERE position > $1 ORDER BY position LIMIT 1 OFFSET $2";
    let select = db.statement(SELECT).bind(unread.after);
    match select.bind(EVENTS_PER_CHUNK).optional_row().await? {
        Some(row) => Ok(unread.through.min(row.get("position")?)),
        None => Ok(unread.through),
    }
}
