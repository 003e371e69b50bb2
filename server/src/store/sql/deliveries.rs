//! Webhook progress. An endpoint has a cursor in the feed, and a row for each event past it that is not delivered yet.
//!
//! Times here are real Unix milliseconds.

use daybit_shared::ChangeKind;
use daybit_shared::wire::{EndpointState, FailedDelivery};

use super::{Sql, ledger::parse_event, timed};
use crate::store::error::StoreResult;

pub(crate) struct Delivery {
    pub(crate) position: i64,
    pub(crate) attempts: i64,
    pub(crate) id: String,
    pub(crate) body: String,
}

pub(crate) enum Attempt {
    Delivered,
    /// With no `retry_at`, the event is set aside.
    Failed {
        error: String,
        attempts: i64,
        retry_at: Option<i64>,
    },
}

impl Sql {
    /// A new endpoint starts at the end of the feed.
    pub(crate) async fn register_endpoint(&self, name: &str) -> StoreResult<()> {
        let register = "INSERT INTO endpoints SELECT $1, last_position, 0, 0, '' FROM installation WHERE 1 = 1 \
                        ON CONFLICT DO NOTHING";
        self.write(async |db| sqlx::query(register).bind(name).execute(db).await.map(drop))
            .await
    }

    /// Takes or renews the right to send to an endpoint.
    pub(crate) async fn lease_endpoint(
        &self,
        name: &str,
        owner: i64,
        now: i64,
        until: i64,
    ) -> StoreResult<bool> {
        let lease = sqlx::query(
            "UPDATE endpoints SET owner = $1, lease_until = $2 WHERE name = $3 AND (owner = $1 OR lease_until <= $4)",
        );
        let lease = lease.bind(owner).bind(until).bind(name).bind(now);
        self.write(async |db| Ok(lease.execute(db).await?.rows_affected() == 1))
            .await
    }

    /// Queues the next stretch of the feed. Returns whether there was one.
    pub(crate) async fn queue_deliveries(
        &self,
        name: &str,
        kinds: Option<&[ChangeKind]>,
    ) -> StoreResult<bool> {
        const SPAN: &str =
            "SELECT queued_through, last_position FROM endpoints, installation WHERE name = $1";
        let (from, to): (i64, i64) =
            timed(sqlx::query_as(SPAN).bind(name).fetch_one(&self.pool)).await?;
        if from == to {
            return Ok(false);
        }
        let kinds = kinds
            .unwrap_or_default()
            .iter()
            .map(|kind| kind.name())
            .collect::<Vec<_>>()
            .join(" ");
        self.write(async |db| {
            let (from, to): (i64, i64) = sqlx::query_as(SPAN).bind(name).fetch_one(&mut *db).await?;
            let to = to.min(from + 5000);
            let queue = sqlx::query(
                "INSERT INTO deliveries SELECT $1, position, user_id, 0, 0, 0, '' FROM events \
                 WHERE position > $2 AND position <= $3 AND restored = 0 AND ($4 = '' OR $4 LIKE '%' || kind || '%')",
            );
            queue.bind(name).bind(from).bind(to).bind(kinds).execute(&mut *db).await?;
            let advance = sqlx::query("UPDATE endpoints SET queued_through = $1 WHERE name = $2");
            advance.bind(to).bind(name).execute(db).await.map(|_| true)
        })
        .await
    }

    /// Events that are due and first in line for their user.
    pub(crate) async fn due_deliveries(
        &self,
        name: &str,
        now: i64,
        limit: i64,
    ) -> StoreResult<Vec<Delivery>> {
        let query = sqlx::query_as(
            "SELECT due.position, due.attempts, events.id, events.body \
             FROM deliveries AS due JOIN events ON events.position = due.position \
             WHERE due.endpoint = $1 AND due.set_aside = 0 AND due.due_at <= $2 AND NOT EXISTS ( \
                 SELECT 1 FROM deliveries AS earlier WHERE earlier.user_id = due.user_id \
                 AND earlier.endpoint = due.endpoint AND earlier.set_aside = 0 AND earlier.position < due.position) \
             ORDER BY due.position LIMIT $3",
        );
        let rows = timed(query.bind(name).bind(now).bind(limit).fetch_all(&self.pool)).await?;
        Ok(rows
            .into_iter()
            .map(|(position, attempts, id, body)| Delivery {
                position,
                attempts,
                id,
                body,
            })
            .collect())
    }

    pub(crate) async fn record_attempts(
        &self,
        name: &str,
        results: &[(i64, Attempt)],
    ) -> StoreResult<()> {
        self.write(async |db| {
            let (mut delivered, mut last_error) = (Vec::new(), "");
            for (position, attempt) in results {
                let Attempt::Failed { error, attempts, retry_at } = attempt else {
                    delivered.push([super::rows::Cell::Text(name), (*position).into()]);
                    continue;
                };
                last_error = error;
                let note = sqlx::query(
                    "UPDATE deliveries SET error = $1, attempts = $2, due_at = $3, set_aside = $4 \
                     WHERE endpoint = $5 AND position = $6",
                );
                let note =
                    note.bind(error).bind(attempts).bind(retry_at.unwrap_or(0)).bind(i64::from(retry_at.is_none()));
                note.bind(name).bind(position).execute(&mut *db).await?;
            }
            let remove = "DELETE FROM deliveries WHERE (endpoint, position) IN (SELECT * FROM ({ROWS}) AS delivered)";
            self.dialect.for_rows(db, remove, &delivered).await?;
            let note = sqlx::query("UPDATE endpoints SET last_error = $1 WHERE name = $2");
            note.bind(last_error).bind(name).execute(db).await.map(drop)
        })
        .await
    }

    /// Those of the first `limit` events past `after` that were set aside, with their positions.
    pub(crate) async fn set_aside(
        &self,
        after: i64,
        limit: i64,
    ) -> StoreResult<Vec<(i64, FailedDelivery)>> {
        let query = sqlx::query_as(
            "SELECT failed.position, endpoint, attempts, error, body \
             FROM deliveries AS failed JOIN events ON events.position = failed.position \
             WHERE set_aside = 1 AND failed.position IN ( \
                 SELECT DISTINCT position FROM deliveries WHERE set_aside = 1 AND position > $1 \
                 ORDER BY position LIMIT $2) \
             ORDER BY failed.position, endpoint",
        );
        let rows: Vec<(_, _, _, _, String)> =
            timed(query.bind(after).bind(limit).fetch_all(&self.pool)).await?;
        let failed = |(position, endpoint, attempts, error, body): (_, _, _, _, String)| {
            Ok((
                position,
                FailedDelivery {
                    endpoint,
                    attempts,
                    error,
                    event: parse_event(&body)?,
                },
            ))
        };
        rows.into_iter().map(failed).collect()
    }

    /// An empty `endpoint` or `event` matches any.
    pub(crate) async fn resend(&self, endpoint: &str, event: &str) -> StoreResult<u64> {
        let resend = sqlx::query(
            "UPDATE deliveries SET set_aside = 0, attempts = 0, due_at = 0 WHERE set_aside = 1 \
             AND ($1 = '' OR endpoint = $1) AND ($2 = '' OR position = (SELECT position FROM events WHERE id = $2))",
        );
        self.write(async |db| {
            Ok(resend
                .bind(endpoint)
                .bind(event)
                .execute(db)
                .await?
                .rows_affected())
        })
        .await
    }

    pub(crate) async fn endpoint_state(&self, endpoint: String) -> StoreResult<EndpointState> {
        let query = sqlx::query_as(
            "SELECT last_position - queued_through, last_error, \
             (SELECT COUNT(*) FROM deliveries WHERE endpoint = $1 AND set_aside = 0), \
             (SELECT COUNT(*) FROM deliveries WHERE endpoint = $1 AND set_aside = 1) \
             FROM endpoints, installation WHERE name = $1",
        );
        let (unread, error, queued, set_aside): (i64, String, i64, i64) =
            timed(query.bind(&endpoint).fetch_one(&self.pool)).await?;
        let last_error = Some(error).filter(|error| !error.is_empty());
        Ok(EndpointState {
            endpoint,
            waiting: (unread + queued) as u64,
            set_aside: set_aside as u64,
            last_error,
        })
    }
}
