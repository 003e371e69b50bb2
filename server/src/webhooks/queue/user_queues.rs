//! Keeps each user's events in order.
//!
//! One user's waiting deliveries for one endpoint form a queue. The row at its head has `is_first`
//! set, so finding what to send costs the same however long the queues are.

use std::collections::BTreeSet;

use daybit_shared::wire::UserId;

use crate::db::{Db, Param, Position, Row};
use crate::ledger::delete_keys_of;
use crate::support::store_error::StoreResult;

/// The clause that ends a statement which takes rows out of their queues or puts them back. It
/// returns the queues that were affected.
pub(super) const RETURNING_QUEUES: &str = "RETURNING user_id, endpoint";

/// Marks the new head of each queue that these rows have left.
pub(super) async fn mark_heads(db: &mut Db<'_>, left: &[Row]) -> StoreResult<()> {
    const MARK: &str = "UPDATE deliveries SET is_first = 1 \
        WHERE is_first = 0 AND (endpoint, position) IN (SELECT queue.column2, ( \
            SELECT MIN(position) FROM deliveries \
            WHERE user_id = queue.column1 AND endpoint = queue.column2 AND set_aside = 0) \
        FROM ({VALUES}) AS queue)";
    run_on_queues(db, MARK, left).await
}

/// Recomputes the head of each queue that these rows have rejoined, since one of them may now be
/// first.
pub(super) async fn reset_heads(db: &mut Db<'_>, requeued: &[Row]) -> StoreResult<()> {
    const UNMARK: &str = "UPDATE deliveries SET is_first = 0 \
        WHERE is_first <> 0 AND (user_id, endpoint) IN (SELECT * FROM ({VALUES}) AS queue)";
    run_on_queues(db, UNMARK, requeued).await?;
    mark_heads(db, requeued).await
}

/// Marks those of the newly queued rows that are at the head of a queue.
pub(super) async fn mark_new_heads(
    db: &mut Db<'_>,
    endpoint: &str,
    after: Position,
) -> StoreResult<()> {
    const MARK: &str = "UPDATE deliveries SET is_first = 1 \
        WHERE endpoint = $1 AND position > $2 AND position = ( \
            SELECT MIN(position) FROM deliveries AS queue WHERE queue.user_id = deliveries.user_id \
            AND queue.endpoint = deliveries.endpoint AND queue.set_aside = 0)";
    db.statement(MARK).bind(endpoint).bind(after).run().await?;
    Ok(())
}

/// Joins one user's queues to another's, so that a merged user's events stay in order.
pub(crate) async fn move_queues(db: &mut Db<'_>, from: &UserId, into: &UserId) -> StoreResult<()> {
    let update = db.statement(format!(
        "UPDATE deliveries SET user_id = $1 WHERE user_id = $2 {RETURNING_QUEUES}"
    ));
    let moved = update.bind(into).bind(from).rows().await?;
    reset_heads(db, &moved).await
}

/// Deletes the events that meet `condition`, with their deliveries and idempotency keys. Returns how
/// many events.
///
/// `bound` must be true of those deliveries. It limits the search for them to a part of an index.
pub(crate) async fn delete_events(
    db: &mut Db<'_>,
    condition: &str,
    bound: &str,
    values: &[Param<'_>],
) -> StoreResult<u64> {
    // The primary key starts with the endpoint, so listing the endpoints lets the query use it.
    let deliveries = db.statement(format!(
        "DELETE FROM deliveries WHERE endpoint IN (SELECT name FROM endpoints) AND {bound} \
         AND position IN (SELECT position FROM events WHERE {condition}) {RETURNING_QUEUES}"
    ));
    let undelivered = deliveries.bind_all(values).rows().await?;
    mark_heads(db, &undelivered).await?;
    delete_keys_of(db, condition, values).await?;
    let events = db.statement(format!("DELETE FROM events WHERE {condition}"));
    events.bind_all(values).run().await
}

async fn run_on_queues(db: &mut Db<'_>, statement: &str, rows: &[Row]) -> StoreResult<()> {
    let mut queues = BTreeSet::<[String; 2]>::new();
    for row in rows {
        queues.insert([row.get("user_id")?, row.get("endpoint")?]);
    }
    let queues: Vec<_> = queues
        .iter()
        .map(|queue| queue.each_ref().map(|name| Param::from(name.as_str())))
        .collect();
    db.with_values(statement, &queues).await?;
    Ok(())
}
