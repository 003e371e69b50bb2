//! The deliveries in an export. Positions differ in another database, so each names its event by id.

use std::collections::{BTreeMap, BTreeSet};

use daybit_shared::Timestamp;
use daybit_shared::wire::{OwedDelivery, UserId};
use serde::{Deserialize, Serialize};

use super::deliveries::with_events;
use super::user_queues::{RETURNING_QUEUES, reset_heads};
use crate::db::{Db, NewRow, Position};
use crate::ledger::restored_events;
use crate::support::store_error::StoreResult;

/// The last delivery on a page.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct DeliveriesCursor {
    endpoint: String,
    position: i64,
}

/// Returns the next `limit` deliveries, and the cursor after them if there were any.
pub(crate) async fn export_deliveries(
    db: &mut Db<'_>,
    after: &DeliveriesCursor,
    limit: u32,
) -> StoreResult<(Vec<OwedDelivery>, Option<DeliveriesCursor>)> {
    const SELECT: &str = "SELECT endpoint, position, attempts, error, set_aside FROM deliveries \
        WHERE (endpoint, position) > ($1, $2) ORDER BY endpoint, position LIMIT $3";
    let select = db.statement(SELECT).bind(after.endpoint.as_str());
    let rows = select.bind(after.position).bind(limit).rows().await?;
    let Some(last) = rows.last() else {
        return Ok((Vec::new(), None));
    };
    let next = DeliveriesCursor {
        endpoint: last.get("endpoint")?,
        position: last.get("position")?,
    };
    let mut deliveries = Vec::new();
    for (row, event) in with_events(db, rows).await? {
        deliveries.push(OwedDelivery {
            endpoint: row.get("endpoint")?,
            user: event.user,
            event: event.id,
            at: event.at,
            attempts: row.get("attempts")?,
            error: row.get("error")?,
            set_aside: row.get("set_aside")?,
        });
    }
    Ok((deliveries, Some(next)))
}

/// Queues the deliveries of events that have been restored. An event that this database wrote itself
/// has had its own. An endpoint that is unknown here becomes a removed one.
pub(crate) async fn restore_deliveries(
    db: &mut Db<'_>,
    deliveries: &[OwedDelivery],
) -> StoreResult<()> {
    const ADD_ENDPOINT: &str = "INSERT INTO endpoints (name, queued_through, removed_at, owner, lease_until) \
        SELECT $1, feed_end, feed_end, 0, 0 FROM installation WHERE 1 = 1 ON CONFLICT DO NOTHING";
    let positions = find_events(db, deliveries).await?;
    let mut endpoints = BTreeSet::new();
    let mut rows = Vec::new();
    for delivery in deliveries {
        if let Some(position) = positions.get(&(&delivery.user, delivery.event.clone())) {
            endpoints.insert(delivery.endpoint.as_str());
            rows.push(row(delivery, *position));
        }
    }
    for endpoint in endpoints {
        db.statement(ADD_ENDPOINT).bind(endpoint).run().await?;
    }
    let insert =
        format!("INSERT INTO deliveries {{ROWS}} ON CONFLICT DO NOTHING {RETURNING_QUEUES}");
    let queued = db.insert(&insert, &rows).await?;
    reset_heads(db, &queued).await
}

/// The positions of the deliveries' events, by user and id. Ids have no index, so it reads each
/// user's events at those times.
async fn find_events<'d>(
    db: &mut Db<'_>,
    deliveries: &'d [OwedDelivery],
) -> StoreResult<BTreeMap<(&'d UserId, String), Position>> {
    let mut times = BTreeMap::new();
    for delivery in deliveries {
        let at = Timestamp::from(delivery.at);
        let (first, last) = times.entry(&delivery.user).or_insert((at, at));
        *first = at.min(*first);
        *last = at.max(*last);
    }
    let mut positions = BTreeMap::new();
    for (user, (first, last)) in times {
        for event in restored_events(db, user, first..=last).await? {
            positions.insert((user, event.item.id), event.position);
        }
    }
    Ok(positions)
}

fn row(delivery: &OwedDelivery, position: Position) -> NewRow<'_, 7> {
    [
        ("endpoint", delivery.endpoint.as_str().into()),
        ("position", position.into()),
        ("user_id", (&delivery.user).into()),
        ("attempts", delivery.attempts.into()),
        ("due_at", 0_u32.into()),
        ("set_aside", delivery.set_aside.into()),
        ("error", delivery.error.as_str().into()),
    ]
}
