//! Reading events, and forgetting old ones.

use std::collections::BTreeMap;

use daybit_shared::{Amounts, wire::Event};

use super::{Sql, timed};
use crate::store::error::{StoreError, StoreResult};

/// Events with their positions in the feed.
pub(crate) type Positioned = Vec<(i64, Event)>;

const CARRY: &str = "INSERT INTO carried {ROWS} ON CONFLICT (user_id) DO UPDATE SET \
    points = carried.points + excluded.points, freezes = carried.freezes + excluded.freezes, \
    cards = carried.cards + excluded.cards";

pub(super) fn parse_event(body: &str) -> StoreResult<Event> {
    serde_json::from_str(body)
        .map_err(|error| StoreError::sql(format!("an event is damaged: {error}")).marked_damage())
}

fn parse(rows: Vec<(i64, String)>) -> StoreResult<Positioned> {
    rows.into_iter()
        .map(|(position, body)| Ok((position, parse_event(&body)?)))
        .collect()
}

impl Sql {
    pub(crate) async fn feed(&self, after: i64, limit: i64) -> StoreResult<Positioned> {
        let query = sqlx::query_as(
            "SELECT position, body FROM events WHERE position > $1 ORDER BY position LIMIT $2",
        );
        parse(timed(query.bind(after).bind(limit).fetch_all(&self.pool)).await?)
    }

    /// A user's events that were written at or before `revision`, oldest first.
    pub(crate) async fn ledger(
        &self,
        user: &str,
        after: i64,
        revision: i64,
        limit: i64,
    ) -> StoreResult<Positioned> {
        let query = sqlx::query_as(
            "SELECT position, body FROM events WHERE user_id = $1 AND position > $2 AND revision <= $3 \
             AND kind <> 'user.erased' ORDER BY position LIMIT $4",
        );
        parse(
            timed(
                query
                    .bind(user)
                    .bind(after)
                    .bind(revision)
                    .bind(limit)
                    .fetch_all(&self.pool),
            )
            .await?,
        )
    }

    /// A user's events, newest first.
    pub(crate) async fn ledger_before(
        &self,
        user: &str,
        before: i64,
        limit: i64,
    ) -> StoreResult<Positioned> {
        let query = sqlx::query_as(
            "SELECT position, body FROM events WHERE user_id = $1 AND position < $2 AND kind <> 'user.erased' \
             ORDER BY position DESC LIMIT $3",
        );
        parse(
            timed(
                query
                    .bind(user)
                    .bind(before)
                    .bind(limit)
                    .fetch_all(&self.pool),
            )
            .await?,
        )
    }

    /// The sum of the user's forgotten events.
    pub(crate) async fn carried(&self, user: &str) -> StoreResult<Amounts> {
        let query = sqlx::query_as("SELECT points, freezes, cards FROM carried WHERE user_id = $1")
            .bind(user);
        let (points, freezes, cards) = timed(query.fetch_optional(&self.pool))
            .await?
            .unwrap_or_default();
        Ok(Amounts {
            points,
            freezes,
            cards,
        })
    }

    /// Drops the events from before a Unix time among the next stretch of positions, keeping their sums.
    /// Returns how many, and where to go on.
    pub(crate) async fn forget_events(
        &self,
        before: i64,
        after: i64,
    ) -> StoreResult<(u64, Option<i64>)> {
        const STRETCH: i64 = 10_000;
        self.write(async |db| {
            let first = sqlx::query_scalar("SELECT position FROM events WHERE position > $1 ORDER BY position LIMIT 1");
            let Some(first): Option<i64> = first.bind(after).fetch_optional(&mut *db).await? else {
                return Ok((0, None));
            };
            let last = first + STRETCH;
            let forget = sqlx::query_as(
                "DELETE FROM events WHERE position BETWEEN $1 AND $2 AND at < $3 \
                 RETURNING user_id, points, freezes, cards",
            );
            let gone: Vec<(String, _, _, _)> = forget.bind(first).bind(last).bind(before).fetch_all(&mut *db).await?;
            let mut sums = BTreeMap::<_, Amounts>::new();
            for &(ref user, points, freezes, cards) in &gone {
                let sum = sums.entry(user).or_default();
                *sum = sum.plus(Amounts { points, freezes, cards });
            }
            sums.retain(|_, sum| *sum != Amounts::default());
            let row =
                |(user, sum): (_, Amounts)| [From::from(user), sum.points.into(), sum.freezes.into(), sum.cards.into()];
            self.dialect.for_rows(db, CARRY, &sums.into_iter().map(row).collect::<Vec<_>>()).await?;
            if !gone.is_empty() {
                let orphans = "DELETE FROM deliveries WHERE position BETWEEN $1 AND $2 \
                               AND NOT EXISTS (SELECT 1 FROM events WHERE events.position = deliveries.position)";
                sqlx::query(orphans).bind(first).bind(last).execute(db).await?;
            }
            Ok((gone.len() as u64, Some(last)))
        })
        .await
    }
}
