//! Lists the deliveries that have failed, and requeues those that were set aside.

use chrono::{DateTime, Utc};
use daybit_shared::wire::{Event, FailedDelivery};

use super::deliveries::with_events;
use super::holds::{Hold, read_hold};
use super::user_queues::{RETURNING_QUEUES, reset_heads};
use crate::db::{Position, Positioned, Row, Sql};
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

const FAILED_PER_SEARCH: u32 = 1000;

/// What has become of a delivery that failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FailureState {
    StillTried,
    SetAside,
}

/// Selects among the events that were set aside. A field that is `None` matches any.
#[derive(Clone, Copy)]
pub(crate) struct ResendFilter<'a> {
    pub(crate) endpoint: Option<&'a str>,
    pub(crate) event_id: Option<&'a str>,
}

/// Loads the next `limit` events in this state. An event appears once for each endpoint at which it
/// failed.
pub(crate) async fn load_failed_deliveries(
    sql: &Sql,
    state: FailureState,
    after: Position,
    limit: u32,
) -> StoreResult<Vec<Positioned<FailedDelivery>>> {
    const SELECT: &str = "SELECT \
        position, endpoint, attempts, error, set_aside, due_at, held_until, is_gone, removed_at \
        FROM deliveries JOIN endpoints ON endpoints.name = deliveries.endpoint \
        WHERE error <> '' AND set_aside = $1 AND position IN ( \
            SELECT DISTINCT position FROM deliveries \
            WHERE error <> '' AND set_aside = $1 AND position > $2 ORDER BY position LIMIT $3) \
        ORDER BY position, endpoint";
    sql.read(async |db| {
        let select = db.statement(SELECT).bind(state == FailureState::SetAside);
        let rows = select.bind(after).bind(limit).rows().await?;
        let found = with_events(db, rows).await?;
        found.into_iter().map(read_failed).collect()
    })
    .await
}

/// Returns how many were queued again.
pub(crate) async fn queue_again(sql: &Sql, filter: ResendFilter<'_>) -> StoreResult<u64> {
    let resend = format!(
        "UPDATE deliveries SET set_aside = 0, attempts = 0, due_at = 0, error = '' \
         WHERE error <> '' AND set_aside = 1 AND ($1 IS NULL OR endpoint = $1) \
         AND ($2 IS NULL OR position = $2) {RETURNING_QUEUES}"
    );
    let position = match filter.event_id {
        Some(id) => match find_failed(sql, id).await? {
            Some(position) => Some(position),
            None => return Ok(0),
        },
        None => None,
    };
    sql.write(async |db| {
        let resend = db.statement(resend).bind(filter.endpoint).bind(position);
        let requeued = resend.rows().await?;
        reset_heads(db, &requeued).await?;
        Ok(requeued.len() as u64)
    })
    .await
}

/// Finds an event's position. Event ids have no index, so this scans the set-aside deliveries.
async fn find_failed(sql: &Sql, event_id: &str) -> StoreResult<Option<Position>> {
    let mut after = Position::START;
    loop {
        let failed =
            load_failed_deliveries(sql, FailureState::SetAside, after, FAILED_PER_SEARCH).await?;
        if let Some(found) = failed
            .iter()
            .find(|failed| failed.item.event.id == event_id)
        {
            return Ok(Some(found.position));
        }
        match failed.last() {
            Some(last) => after = last.position,
            None => return Ok(None),
        }
    }
}

fn read_failed((row, event): (Row, Event)) -> StoreResult<Positioned<FailedDelivery>> {
    let item = FailedDelivery {
        endpoint: row.get("endpoint")?,
        attempts: row.get("attempts")?,
        error: row.get("error")?,
        next_try: next_try(&row)?,
        event,
    };
    Ok(Positioned {
        position: row.get("position")?,
        item,
    })
}

fn next_try(row: &Row) -> StoreResult<Option<DateTime<Utc>>> {
    let is_removed = row.get::<Option<Position>>("removed_at")?.is_some();
    if row.get("set_aside")? || is_removed {
        return Ok(None);
    }
    let earliest = match read_hold(row)? {
        Some(Hold::Gone) => return Ok(None),
        Some(Hold::Until(end)) => end,
        None => RealTime::now(),
    };
    let due_at = earliest.max(row.get("due_at")?);
    Ok(Some(due_at.timestamp().to_date_time()))
}
