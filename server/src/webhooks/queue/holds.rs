//! Holds: periods in which nothing is sent to an endpoint.

use std::time::Duration;

use crate::db::{Db, Row, Sql};
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

/// No retry or hold is set more than a day ahead, so only a wrong clock sets a later one.
pub(super) const FURTHEST_RETRY: Duration = Duration::from_hours(25);

/// Holds are ordered by length: the one that lasts longer is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hold {
    Until(RealTime),
    /// The endpoint has answered 410. Only an operator can end this hold.
    Gone,
}

pub(crate) async fn load_hold(sql: &Sql, endpoint: &str) -> StoreResult<Option<Hold>> {
    sql.without_transaction(async |db| hold_of(db, endpoint).await)
        .await
}

/// Ends the endpoint's hold, and makes its failing events due now. Returns how many there are.
pub(crate) async fn end_waits(sql: &Sql, endpoint: &str) -> StoreResult<u64> {
    const END_HOLD: &str = "UPDATE endpoints SET held_until = NULL, is_gone = 0 WHERE name = $1";
    let make_due = format!(
        "UPDATE deliveries {} SET due_at = 0 \
         WHERE error <> '' AND set_aside = 0 AND endpoint = $1",
        sql.index_hint("deliveries_that_failed")
    );
    sql.write(async |db| {
        db.statement(END_HOLD).bind(endpoint).run().await?;
        db.statement(make_due).bind(endpoint).run().await
    })
    .await
}

/// Stores the hold, unless the endpoint already has a longer one.
pub(super) async fn store_hold(db: &mut Db<'_>, endpoint: &str, hold: Hold) -> StoreResult<()> {
    if hold_of(db, endpoint).await? >= Some(hold) {
        return Ok(());
    }
    let update = match hold {
        Hold::Until(end) => db
            .statement("UPDATE endpoints SET held_until = $1 WHERE name = $2")
            .bind(end),
        Hold::Gone => db.statement("UPDATE endpoints SET is_gone = 1 WHERE name = $1"),
    };
    update.bind(endpoint).run().await?;
    Ok(())
}

/// The row must have `held_until` and `is_gone`. A hold that is over gives `None`.
pub(super) fn read_hold(row: &Row) -> StoreResult<Option<Hold>> {
    if row.get("is_gone")? {
        return Ok(Some(Hold::Gone));
    }
    let now = RealTime::now();
    let end: Option<RealTime> = row.get("held_until")?;
    let end = end.filter(|end| now < *end && *end <= now + FURTHEST_RETRY);
    Ok(end.map(Hold::Until))
}

async fn hold_of(db: &mut Db<'_>, endpoint: &str) -> StoreResult<Option<Hold>> {
    const SELECT: &str = "SELECT held_until, is_gone FROM endpoints WHERE name = $1";
    read_hold(&db.statement(SELECT).bind(endpoint).row().await?)
}
