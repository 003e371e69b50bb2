//! Dropping old events. Their sums are carried, so that a ledger still adds up to its balances.

use std::collections::BTreeMap;

use daybit_shared::{Amounts, Timestamp, wire::UserId};

use crate::db::{Db, Position, Row, Sql};
use crate::ledger::{EVENT_COLUMNS, FROM_EVENTS, Span, add_to_carried, feed_hours, read_event};
use crate::support::store_error::StoreResult;
use crate::webhooks::delete_events;

const EVENTS_PER_STRETCH: u32 = 250;

/// Drops the events from before a full hour among the next stretch that can hold any. Returns
/// how many, or `None` if no stretch is left.
pub(crate) async fn forget_some_events(sql: &Sql, before: Timestamp) -> StoreResult<Option<u64>> {
    const IS_OLD: &str = "position BETWEEN $1 AND $2 AND at < $3";
    sql.write(async |db| {
        let Some(span) = feed_hours::span_before(db, before).await? else {
            return Ok(None);
        };
        let last = end_of_stretch(db, span).await?;
        let bounds = [span.first.into(), last.into(), before.into()];
        let select = db.statement(format!("SELECT {EVENT_COLUMNS} {FROM_EVENTS} AND {IS_OLD}"));
        let dropped = select.bind_all(&bounds).rows().await?;
        delete_events(db, IS_OLD, "position BETWEEN $1 AND $2", &bounds).await?;

        let mut sums = BTreeMap::<UserId, Amounts>::new();
        for row in &dropped {
            let amounts = amounts_of(row)?;
            // A damaged row may be nobody's, and then no ledger misses it.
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

/// A damaged event goes when its time comes, like any other. Only its points have a column.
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

async fn end_of_stretch(db: &mut Db<'_>, span: Span) -> StoreResult<Position> {
    const SELECT: &str = "SELECT position FROM events WHERE position BETWEEN $1 AND $2 \
                          ORDER BY position LIMIT 1 OFFSET $3";
    let select = db
        .statement(SELECT)
        .bind(span.first)
        .bind(span.last)
        .bind(EVENTS_PER_STRETCH);
    match select.optional_row().await? {
        Some(row) => row.get("position"),
        None => Ok(span.last),
    }
}
