//! One user's waiting events for one endpoint are a *line*. Its first row is marked, so finding
//! what to send costs the same however long the lines are.

use std::collections::BTreeSet;

use crate::db::{Db, Param, Position, Row};
use crate::support::store_error::StoreResult;

/// Ends a statement that takes rows out of their lines, or puts them back.
pub(super) const RETURNING_QUEUES: &str = "RETURNING user_id, endpoint";

/// Marks the first of each line that these rows have left.
pub(super) async fn mark_heads(db: &mut Db<'_>, left: &[Row]) -> StoreResult<()> {
    const MARK: &str = "UPDATE deliveries SET is_first = 1 \
        WHERE is_first = 0 AND (endpoint, position) IN (SELECT line.column2, ( \
            SELECT MIN(position) FROM deliveries \
            WHERE user_id = line.column1 AND endpoint = line.column2 AND set_aside = 0) \
        FROM ({VALUES}) AS line)";
    run_on_queues(db, MARK, left).await
}

/// Marks each line afresh that these rows have come back to, perhaps ahead of its first.
pub(super) async fn reset_heads(db: &mut Db<'_>, back: &[Row]) -> StoreResult<()> {
    const UNMARK: &str = "UPDATE deliveries SET is_first = 0 \
        WHERE is_first <> 0 AND (user_id, endpoint) IN (SELECT * FROM ({VALUES}) AS line)";
    run_on_queues(db, UNMARK, back).await?;
    mark_heads(db, back).await
}

/// Marks those of the rows just queued that begin a line.
pub(super) async fn mark_new_heads(
    db: &mut Db<'_>,
    endpoint: &str,
    after: Position,
) -> StoreResult<()> {
    const MARK: &str = "UPDATE deliveries SET is_first = 1 \
        WHERE endpoint = $1 AND position > $2 AND position = ( \
            SELECT MIN(position) FROM deliveries AS line WHERE line.user_id = deliveries.user_id \
            AND line.endpoint = deliveries.endpoint AND line.set_aside = 0)";
    db.statement(MARK).bind(endpoint).bind(after).run().await?;
    Ok(())
}

/// Deletes the events that meet the condition, with their deliveries. Returns how many events.
/// `bound` is true of those deliveries, and keeps the search for them to a part of an index.
pub(crate) async fn delete_events(
    db: &mut Db<'_>,
    condition: &str,
    bound: &str,
    values: &[Param<'_>],
) -> StoreResult<u64> {
    // Naming the endpoints lets it follow the key, which starts with them.
    let deliveries = db.statement(format!(
        "DELETE FROM deliveries WHERE endpoint IN (SELECT name FROM endpoints) AND {bound} \
         AND position IN (SELECT position FROM events WHERE {condition}) {RETURNING_QUEUES}"
    ));
    let undelivered = deliveries.bind_all(values).rows().await?;
    mark_heads(db, &undelivered).await?;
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
