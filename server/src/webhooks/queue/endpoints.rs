//! The table `endpoints`. Each endpoint has a lease, and a cursor in the feed up to which its
//! events have been queued.

use std::time::Duration;

use daybit_shared::EventType;
use daybit_shared::wire::EndpointState;

use super::holds::{Hold, read_hold};
use super::user_queues::mark_new_heads;
use crate::db::{Db, Position, ServerId, Sql};
use crate::ledger::{FROM_EVENTS, kind_number};
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

const EVENTS_PER_CHUNK: u32 = 500;

/// A lease that outlasts a new one by more than this was taken under a wrong clock, and counts as
/// expired.
const MOST_CLOCK_SKEW: Duration = Duration::from_mins(1);

/// The part of the feed that has not been queued for an endpoint yet.
struct Unread {
    after: Position,
    through: Position,
}

/// Adds the endpoint if it is new, with its cursor at the end of the feed.
pub(crate) async fn register_endpoint(sql: &Sql, endpoint: &str) -> StoreResult<()> {
    // Without a WHERE, SQLite parses the ON as part of a join.
    const REGISTER: &str = "INSERT INTO endpoints (name, queued_through, owner, lease_until) \
         SELECT $1, feed_end, 0, 0 FROM installation WHERE 1 = 1 \
         ON CONFLICT DO NOTHING";
    sql.write(async |db| db.statement(REGISTER).bind(endpoint).run().await)
        .await?;
    Ok(())
}

/// Moves an endpoint's cursor and deliveries to a new name, unless that name is already registered.
pub(crate) async fn rename_endpoint(sql: &Sql, old: &str, new: &str) -> StoreResult<()> {
    const RENAME: &str = "UPDATE endpoints SET name = $1 \
        WHERE name = $2 AND NOT EXISTS (SELECT 1 FROM endpoints WHERE name = $1)";
    const MOVE: &str = "UPDATE deliveries SET endpoint = $1 WHERE endpoint = $2";
    sql.write(async |db| {
        if db.statement(RENAME).bind(new).bind(old).run().await? == 1 {
            db.statement(MOVE).bind(new).bind(old).run().await?;
        }
        Ok(())
    })
    .await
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
    const ADVANCE: &str = "UPDATE endpoints SET queued_through = $1 WHERE name = $2";
    // An idle endpoint must not take the write lock.
    let before_lock = sql.read(async |db| unread(db, endpoint).await).await?;
    if before_lock.after == before_lock.through {
        return Ok(false);
    }
    let numbers: Vec<_> = kinds
        .iter()
        .map(|kind| kind_number(*kind).to_string())
        .collect();
    let queue = format!(
        "INSERT INTO deliveries \
         (endpoint, position, user_id, attempts, due_at, set_aside, error) \
         SELECT $1, position, COALESCE(users.user_id, events.user_id), 0, 0, 0, '' \
         {FROM_EVENTS} AND position > $2 AND position <= $3 AND restored = 0 AND kind IN ({})",
        numbers.join(", ")
    );
    sql.write(async |db| {
        let unread = unread(db, endpoint).await?;
        let through = end_of_chunk(db, &unread).await?;
        db.statement(queue)
            .bind(endpoint)
            .bind(unread.after)
            .bind(through)
            .run()
            .await?;
        mark_new_heads(db, endpoint, unread.after).await?;
        db.statement(ADVANCE)
            .bind(through)
            .bind(endpoint)
            .run()
            .await?;
        Ok(true)
    })
    .await
}

/// `label` is only copied into the result.
pub(crate) async fn load_endpoint_state(
    sql: &Sql,
    endpoint: &str,
    label: &str,
) -> StoreResult<EndpointState> {
    let failed = format!(
        "FROM deliveries {} WHERE error <> '' AND endpoint = $1",
        sql.index_hint("deliveries_that_failed")
    );
    let select = format!(
        "SELECT held_until, is_gone, \
         (SELECT COUNT(*) FROM events WHERE position > queued_through) AS unread, \
         (SELECT COUNT(*) FROM deliveries WHERE endpoint = $1 AND set_aside = 0) AS queued, \
         (SELECT COUNT(*) {failed} AND set_aside = 0) AS failing, \
         (SELECT COUNT(*) {failed} AND set_aside = 1) AS set_aside, \
         (SELECT error {failed} ORDER BY set_aside, position LIMIT 1) AS last_error \
         FROM endpoints WHERE name = $1"
    );
    let row = sql
        .read(async |db| db.statement(select).bind(endpoint).row().await)
        .await?;
    let hold = read_hold(&row)?;
    Ok(EndpointState {
        endpoint: endpoint.into(),
        label: label.into(),
        waiting: row.get::<u64>("unread")? + row.get::<u64>("queued")?,
        failing: row.get("failing")?,
        set_aside: row.get("set_aside")?,
        last_error: row.get("last_error")?,
        held_until: match hold {
            Some(Hold::Until(end)) => Some(end.timestamp().to_date_time()),
            Some(Hold::Gone) | None => None,
        },
        is_gone: hold == Some(Hold::Gone),
    })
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
        Some(row) => row.get("position"),
        None => Ok(unread.through),
    }
}
