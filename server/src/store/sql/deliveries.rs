//! A row for each event that is queued for a webhook endpoint, until it is delivered.

use std::{collections::BTreeMap, time::Duration};

use daybit_shared::wire::{Event, FailedDelivery};

use super::cell::{Cell, Row};
use super::{Sql, statement::Db};
use crate::clock::RealTime;
use crate::store::{Position, Positioned, StoreResult};

const FAILED_PER_SEARCH: u32 = 1000;

/// `delivery.longest_retry_seconds` is at most a day, so only a wrong clock sets a later retry.
const FURTHEST_RETRY: Duration = Duration::from_hours(25);

pub(crate) struct Delivery {
    pub(crate) position: Position,
    /// How often the endpoint has refused it.
    pub(crate) refusals: u32,
    pub(crate) event: Event,
}

pub(crate) struct Attempt {
    pub(crate) position: Position,
    pub(crate) result: AttemptResult,
}

pub(crate) enum AttemptResult {
    Delivered,
    /// No connection was made. That is no fault of this event's, so it is not counted.
    Unreachable {
        error: String,
    },
    Refused {
        error: String,
        retry_at: RealTime,
    },
    /// Refused once too often.
    SetAside {
        error: String,
    },
}

/// Which of the events that were set aside. A field that is `None` matches any.
#[derive(Clone, Copy)]
pub(crate) struct ResendFilter<'a> {
    pub(crate) endpoint: Option<&'a str>,
    pub(crate) event_id: Option<&'a str>,
}

impl Sql {
    /// Events that are due, and first in line for their user.
    pub(crate) async fn due_deliveries(
        &self,
        endpoint: &str,
        limit: u32,
    ) -> StoreResult<Vec<Delivery>> {
        const SELECT: &str = "SELECT due.position, due.attempts FROM deliveries AS due \
            WHERE due.endpoint = $1 AND due.set_aside = 0 \
            AND (due.due_at <= $2 OR due.due_at > $4) AND NOT EXISTS ( \
                SELECT 1 FROM deliveries AS earlier \
                WHERE earlier.user_id = due.user_id AND earlier.endpoint = due.endpoint \
                AND earlier.set_aside = 0 AND earlier.position < due.position) \
            ORDER BY due.position LIMIT $3";
        let now = RealTime::now();
        self.read(async |db| {
            let select = db
                .statement(SELECT)
                .bind(endpoint)
                .bind(now)
                .bind(limit)
                .bind(now + FURTHEST_RETRY);
            let rows = select.rows().await?;
            self.with_events(db, rows)
                .await?
                .into_iter()
                .map(read_delivery)
                .collect()
        })
        .await
    }

    pub(crate) async fn record_attempts(
        &self,
        endpoint: &str,
        attempts: &[Attempt],
    ) -> StoreResult<()> {
        const REMOVE: &str = "DELETE FROM deliveries \
            WHERE (endpoint, position) IN (SELECT * FROM ({VALUES}) AS delivered)";
        const NOTE_ERROR: &str = "UPDATE endpoints SET last_error = $1 WHERE name = $2";
        self.write(async |db| {
            let mut delivered = Vec::new();
            let mut last_error = None;
            for attempt in attempts {
                match attempt.result.error() {
                    Some(error) => {
                        record_failure(db, endpoint, attempt, error).await?;
                        last_error = Some(error);
                    }
                    None => delivered.push([Cell::from(endpoint), attempt.position.into()]),
                }
            }
            db.with_values(REMOVE, &delivered).await?;
            db.statement(NOTE_ERROR)
                .bind(last_error.unwrap_or_default())
                .bind(endpoint)
                .run()
                .await?;
            Ok(())
        })
        .await
    }

    /// The next `limit` events that were set aside, once for each endpoint that did so.
    pub(crate) async fn failed_deliveries(
        &self,
        after: Position,
        limit: u32,
    ) -> StoreResult<Vec<Positioned<FailedDelivery>>> {
        const SELECT: &str = "SELECT failed.position, endpoint, attempts, error \
            FROM deliveries AS failed \
            WHERE set_aside = 1 AND failed.position IN ( \
                SELECT DISTINCT position FROM deliveries WHERE set_aside = 1 AND position > $1 \
                ORDER BY position LIMIT $2) \
            ORDER BY failed.position, endpoint";
        self.read(async |db| {
            let rows = db.statement(SELECT).bind(after).bind(limit).rows().await?;
            self.with_events(db, rows)
                .await?
                .into_iter()
                .map(read_failed)
                .collect()
        })
        .await
    }

    /// Returns how many were queued again.
    pub(crate) async fn resend(&self, filter: ResendFilter<'_>) -> StoreResult<u64> {
        const RESEND: &str = "UPDATE deliveries SET set_aside = 0, attempts = 0, due_at = 0 \
            WHERE set_aside = 1 AND ($1 IS NULL OR endpoint = $1) \
            AND ($2 IS NULL OR position = $2)";
        let position = match filter.event_id {
            Some(id) => match self.find_failed(id).await? {
                Some(position) => Some(position),
                None => return Ok(0),
            },
            None => None,
        };
        self.write(async |db| {
            db.statement(RESEND)
                .bind(filter.endpoint)
                .bind(position)
                .run()
                .await
        })
        .await
    }

    /// Event ids have no index, so this looks through what was set aside.
    async fn find_failed(&self, event_id: &str) -> StoreResult<Option<Position>> {
        let mut after = Position::START;
        loop {
            let failed = self.failed_deliveries(after, FAILED_PER_SEARCH).await?;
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

    /// Pairs each row of `deliveries` with its event, unless that has just been erased.
    async fn with_events(&self, db: &mut Db<'_>, rows: Vec<Row>) -> StoreResult<Vec<(Row, Event)>> {
        let positions: Vec<Position> = rows
            .iter()
            .map(|row| row.get("position"))
            .collect::<StoreResult<_>>()?;
        let events = self.events_at(db, &positions).await?;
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
}

impl AttemptResult {
    fn error(&self) -> Option<&str> {
        match self {
            Self::Delivered => None,
            Self::Unreachable { error }
            | Self::Refused { error, .. }
            | Self::SetAside { error } => Some(error),
        }
    }
}

async fn record_failure(
    db: &mut Db<'_>,
    endpoint: &str,
    attempt: &Attempt,
    error: &str,
) -> StoreResult<()> {
    let update = |changes| {
        format!("UPDATE deliveries SET error = $1, {changes} WHERE endpoint = $2 AND position = $3")
    };
    let changes = match attempt.result {
        AttemptResult::Refused { .. } => "attempts = attempts + 1, due_at = $4",
        AttemptResult::SetAside { .. } => "attempts = attempts + 1, due_at = 0, set_aside = 1",
        AttemptResult::Unreachable { .. } | AttemptResult::Delivered => "due_at = 0",
    };
    let mut statement = db
        .statement(update(changes))
        .bind(error)
        .bind(endpoint)
        .bind(attempt.position);
    if let AttemptResult::Refused { retry_at, .. } = attempt.result {
        statement = statement.bind(retry_at);
    }
    statement.run().await?;
    Ok(())
}

fn read_delivery((row, event): (Row, Event)) -> StoreResult<Delivery> {
    Ok(Delivery {
        position: row.get("position")?,
        refusals: row.get("attempts")?,
        event,
    })
}

fn read_failed((row, event): (Row, Event)) -> StoreResult<Positioned<FailedDelivery>> {
    let item = FailedDelivery {
        endpoint: row.get("endpoint")?,
        attempts: row.get("attempts")?,
        error: row.get("error")?,
        event,
    };
    Ok(Positioned {
        position: row.get("position")?,
        item,
    })
}
