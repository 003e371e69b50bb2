//! The table `deliveries`. It has a row for each event and endpoint, until the event is delivered.

use std::collections::BTreeMap;

use daybit_shared::wire::Event;

use super::holds::{FURTHEST_RETRY, Hold, store_hold};
use super::user_queues::{RETURNING_QUEUES, mark_heads};
use crate::db::{Db, Param, Position, Row, Sql};
use crate::ledger::events_at;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

pub(crate) struct Delivery {
    pub(crate) position: Position,
    /// How often the endpoint has refused the event.
    pub(crate) refusals: u32,
    /// Whether any attempt has failed, even in a way that did not count as a refusal.
    pub(crate) has_failed: bool,
    pub(crate) event: Event,
}

pub(crate) struct Attempt {
    pub(crate) position: Position,
    pub(crate) result: AttemptResult,
}

pub(crate) enum AttemptResult {
    Delivered,
    /// The event is a reminder whose day has ended, so it was not sent.
    Expired,
    /// The receiver is down or busy. That is not the event's fault, so it does not count as a
    /// refusal.
    Unreachable {
        error: String,
    },
    Refused {
        error: String,
        retry_at: RealTime,
    },
    /// The event has used up its attempts, and is not sent again until an operator asks.
    SetAside {
        error: String,
    },
}

/// Loads the deliveries that are due and at the head of their user's queue. Untried ones come
/// first.
pub(crate) async fn load_due_deliveries(
    sql: &Sql,
    endpoint: &str,
    limit: u32,
) -> StoreResult<Vec<Delivery>> {
    // The index `deliveries_in_turn` holds the head of each user's queue.
    let index = sql.index_hint("deliveries_in_turn");
    let select = |is_due| {
        format!(
            "SELECT position, attempts, error FROM deliveries {index} \
             WHERE is_first = 1 AND endpoint = $1 AND {is_due} \
             ORDER BY due_at, position LIMIT $3"
        )
    };
    let now = RealTime::now();
    sql.read(async |db| {
        let due = db.statement(select("due_at <= $2")).bind(endpoint);
        let mut rows = due.bind(now).bind(limit).rows().await?;
        let misdated = db.statement(select("due_at > $2")).bind(endpoint);
        rows.extend(
            misdated
                .bind(now + FURTHEST_RETRY)
                .bind(limit)
                .rows()
                .await?,
        );
        let found = with_events(db, rows).await?;
        found.into_iter().map(read_delivery).collect()
    })
    .await
}

pub(crate) async fn record_attempts(
    sql: &Sql,
    endpoint: &str,
    attempts: &[Attempt],
    hold: Option<Hold>,
) -> StoreResult<()> {
    let remove = format!(
        "DELETE FROM deliveries \
         WHERE (endpoint, position) IN (SELECT * FROM ({{VALUES}}) AS done) {RETURNING_QUEUES}"
    );
    sql.write(async |db| {
        let mut done = Vec::new();
        let mut left = Vec::new();
        for attempt in attempts {
            match RowChange::after(&attempt.result) {
                Some(change) => left.extend(change.store(db, endpoint, attempt).await?),
                None => done.push([Param::from(endpoint), attempt.position.into()]),
            }
        }
        left.extend(db.with_values(&remove, &done).await?);
        mark_heads(db, &left).await?;
        match hold {
            Some(hold) => store_hold(db, endpoint, hold).await,
            None => Ok(()),
        }
    })
    .await
}

/// Pairs each row of `deliveries` with its event. A row whose event was just erased is left out.
pub(super) async fn with_events(db: &mut Db<'_>, rows: Vec<Row>) -> StoreResult<Vec<(Row, Event)>> {
    let positions: Vec<Position> = rows
        .iter()
        .map(|row| row.get("position"))
        .collect::<StoreResult<_>>()?;
    let events = events_at(db, &positions).await?;
    let events: BTreeMap<_, _> = events
        .into_iter()
        .map(|event| (event.position, event.item))
        .collect();
    let with_event = |(row, position)| Some((row, events.get(&position)?.clone()));
    Ok(rows
        .into_iter()
        .zip(positions)
        .filter_map(with_event)
        .collect())
}

/// How a failed attempt changes its delivery's row.
struct RowChange<'a> {
    error: &'a str,
    due_at: RealTime,
    other_changes: &'static str,
}

impl<'a> RowChange<'a> {
    fn after(result: &'a AttemptResult) -> Option<Self> {
        match result {
            AttemptResult::Delivered | AttemptResult::Expired => None,
            // Move the event behind the others, so that the next probe sends another user's.
            AttemptResult::Unreachable { error } => Some(Self {
                error,
                due_at: RealTime::now(),
                other_changes: "",
            }),
            AttemptResult::Refused { error, retry_at } => Some(Self {
                error,
                due_at: *retry_at,
                other_changes: ", attempts = attempts + 1",
            }),
            AttemptResult::SetAside { error } => Some(Self {
                error,
                due_at: RealTime::now(),
                other_changes: ", attempts = attempts + 1, set_aside = 1, is_first = 0",
            }),
        }
    }

    /// Updates the row. Returns its user and endpoint, or `None` if the event has been erased
    /// meanwhile.
    async fn store(
        self,
        db: &mut Db<'_>,
        endpoint: &str,
        attempt: &Attempt,
    ) -> StoreResult<Option<Row>> {
        let update = format!(
            "UPDATE deliveries SET error = $1, due_at = $2 {} \
             WHERE endpoint = $3 AND position = $4 {RETURNING_QUEUES}",
            self.other_changes
        );
        let update = db.statement(update).bind(self.error).bind(self.due_at);
        update
            .bind(endpoint)
            .bind(attempt.position)
            .optional_row()
            .await
    }
}

fn read_delivery((row, event): (Row, Event)) -> StoreResult<Delivery> {
    Ok(Delivery {
        position: row.get("position")?,
        refusals: row.get("attempts")?,
        has_failed: !row.get::<String>("error")?.is_empty(),
        event,
    })
}
