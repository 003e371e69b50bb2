//! Counts the events that each endpoint is owed.

use daybit_shared::wire::EndpointState;

use super::holds::{Hold, read_hold};
use crate::db::{Position, Sql};
use crate::support::store_error::StoreResult;

/// Counts the events up to `through`. `label` is only copied into the result. Returns `None` if
/// another server has renamed or dropped the endpoint.
pub(crate) async fn load_endpoint_state(
    sql: &Sql,
    endpoint: &str,
    label: &str,
    through: Position,
) -> StoreResult<Option<EndpointState>> {
    let failed = format!(
        "FROM deliveries {} WHERE error <> '' AND endpoint = $1",
        sql.index_hint("deliveries_that_failed")
    );
    let select = format!(
        "SELECT held_until, is_gone, \
         (SELECT COUNT(*) FROM events WHERE position > queued_through AND position <= $2) AS unread, \
         (SELECT COUNT(*) FROM deliveries WHERE endpoint = $1 AND set_aside = 0) AS queued, \
         (SELECT COUNT(*) {failed} AND set_aside = 0) AS failing, \
         (SELECT COUNT(*) {failed} AND set_aside = 1) AS set_aside, \
         (SELECT error {failed} ORDER BY set_aside, position LIMIT 1) AS last_error \
         FROM endpoints WHERE name = $1"
    );
    let row = sql.read(async |db| {
        let select = db.statement(select).bind(endpoint).bind(through);
        select.optional_row().await
    });
    let Some(row) = row.await? else {
        return Ok(None);
    };
    let hold = read_hold(&row)?;
    Ok(Some(EndpointState {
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
        is_removed: false,
    }))
}
