//! Drops old events. Their sums are carried forward, so that each ledger still adds up to its
//! user's balances.

use std::collections::BTreeMap;

use daybit_shared::{Amounts, Timestamp, wire::UserId};

use crate::db::{Db, Position, Row, Sql};
use crate::ledger::{EVENT_COLUMNS, FROM_EVENTS, Span, add_to_carried, feed_hours, read_event};
use crate::support::store_error::StoreResult;
use crate::webhooks::delete_events;

const EVENTS_PER_CHUNK: u32 = 250;

/// Drops one chunk of the events from before `before`, which must be a full hour. Returns how many
/// it dropped, or `None` if no chunk is left.
pub(crate) async fn forget_some_events(sql: &Sql, before: Timestamp) -> StoreResult<Option<u64>> {
    const IS_OLD: &str = "position BETWEEN $1 AND $2 AND at < $3";
    sql.write(async |db| {
        let Some(span) = feed_hours::span_before(db, before).await? else {
            return Ok(None);
        };
        let last = end_of_chunk(db, span).await?;
        let bounds = [span.first.into(), last.into(), before.into()];
        let select = db.statement(format!("SELECT {EVENT_COLUMNS} {FROM_EVENTS} AND {IS_OLD}"));
        let dropped = select.bind_all(&bounds).rows().await?;
        delete_events(db, IS_OLD, "position BETWEEN $1 AND $2", &bounds).await?;

        let mut sums = BTreeMap::<UserId, Amounts>::new();
        for row in &dropped {
            let amounts = amounts_of(row)?;
            // A damaged row may have no user. Then there is no ledger to carry its sum to.
            let Ok(user) = row.get("user_id") else {
                continue;
            };
            sums.entry(user).or_default().add(&amounts);
        }
        add_to_carried(db, sums).await?;
        feed_hours::clear_before(db, before, last).await?;
        Ok(Some(dropped.len() as u64))
    })
    .await
}

/// Returns an event's amounts. A damaged event is dropped like any other, but only its points can
/// be carried forward, since only they have a column.
fn amounts_of(row: &Row) -> StoreResult<Amounts> {
    match read_event(row) {
        Ok(event) => Ok(event.amounts()),
        Err(error) => {
            let position: Position = row.get("position")?;
            tracing::warn!(%position, %error, "forgetting an event that cannot be read");
            Ok(Amounts::points(row.get("points").unwrap_or(0)))
        }
    }
}

async fn end_of_chunk(db: &mut Db<'_>, span: Span) -> StoreResult<Position> {
    const SELECT: &str = "SELECT position FROM events WHERE position BETWEEN $1 AND $2 \
                          ORDER BY position LIMIT 1 OFFSET $3";
    let select = db
        .statement(SELECT)
        .bind(span.first)
        .bind(span.last)
        .bind(EVENTS_PER_CHUNK);
    match select.optional_row().await? {
        Some(row) => row.get("position"),
        None => Ok(span.last),
    }
}
