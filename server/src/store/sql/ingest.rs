//! Applies outbox entries. Applying one twice, or late, changes nothing.

use std::collections::{BTreeMap, HashSet};

use daybit_shared::Amounts;
use sqlx::{AnyConnection, Row};

use super::{Sql, rows::Cell};
use crate::store::error::StoreResult;
use crate::store::outbox_entry::{OutboxEntry, StoredEvent};

const INSERT_EVENTS: &str = "INSERT INTO events {ROWS} ON CONFLICT (id) DO NOTHING";

const UPSERT_STANDINGS: &str = "INSERT INTO standings {ROWS} ON CONFLICT (user_id) DO UPDATE SET \
    life = excluded.life, revision = excluded.revision, name = excluded.name, named = excluded.named, \
    streak = excluded.streak, streak_until = excluded.streak_until, month_days = excluded.month_days, \
    month_until = excluded.month_until, longest = excluded.longest, points = excluded.points, \
    oldest_open = excluded.oldest_open, oldest_archived = excluded.oldest_archived \
    WHERE excluded.revision > standings.revision";

impl Sql {
    /// One user's entries must be in their order.
    pub(crate) async fn ingest(&self, entries: &[OutboxEntry]) -> StoreResult<()> {
        self.write(async |db| {
            let mut dead = self.tombstones(db, entries).await?;
            for entry in entries.iter().filter(|entry| entry.standing.is_none()) {
                if dead.insert(entry.life) {
                    erase(db, entry).await?;
                }
            }
            let is_kept =
                |entry: &&OutboxEntry| entry.standing.is_none() || !dead.contains(&entry.life);
            let kept: Vec<_> = entries.iter().filter(is_kept).collect();
            self.append_events(db, &kept).await?;
            self.update_standings(db, &kept).await?;
            self.apply_retention(db, &kept).await
        })
        .await
    }

    async fn tombstones(
        &self,
        db: &mut AnyConnection,
        entries: &[OutboxEntry],
    ) -> sqlx::Result<HashSet<i64>> {
        let lives: Vec<_> = entries.iter().map(|entry| [entry.life.into()]).collect();
        let found = self
            .dialect
            .for_rows(
                db,
                "SELECT life FROM tombstones WHERE life IN ({ROWS})",
                &lives,
            )
            .await?;
        found.iter().map(|row| row.try_get(0)).collect()
    }

    async fn append_events(
        &self,
        db: &mut AnyConnection,
        entries: &[&OutboxEntry],
    ) -> sqlx::Result<()> {
        let count: usize = entries.iter().map(|entry| entry.events.len()).sum();
        let take = "UPDATE installation SET last_position = last_position + $1 RETURNING last_position - $1";
        let mut position: i64 = sqlx::query_scalar(take)
            .bind(count as i64)
            .fetch_one(&mut *db)
            .await?;
        let mut rows = Vec::with_capacity(count);
        for entry in entries {
            for StoredEvent {
                id,
                kind,
                at,
                amounts,
                json,
            } in &entry.events
            {
                position += 1;
                rows.push([
                    position.into(),
                    id.into(),
                    (&entry.user).into(),
                    entry.revision.into(),
                    Cell::Text(kind.name()),
                    (*at).into(),
                    amounts.points.into(),
                    amounts.freezes.into(),
                    amounts.cards.into(),
                    entry.restored.is_some().into(),
                    json.into(),
                ]);
            }
        }
        self.dialect
            .for_rows(db, INSERT_EVENTS, &rows)
            .await
            .map(drop)
    }

    async fn update_standings(
        &self,
        db: &mut AnyConnection,
        entries: &[&OutboxEntry],
    ) -> sqlx::Result<()> {
        // Each user's last entry, in key order: PostgreSQL refuses to update one row twice in a statement.
        let mut rows = BTreeMap::new();
        for (entry, standing) in entries
            .iter()
            .filter_map(|entry| Some((entry, entry.standing.as_ref()?)))
        {
            let row = [
                (&entry.user).into(),
                entry.life.into(),
                entry.revision.into(),
                (&standing.name).into(),
                (!standing.name.is_empty()).into(),
                standing.current.value.into(),
                standing.current.until.into(),
                standing.month.value.into(),
                standing.month.until.into(),
                standing.longest.into(),
                standing.points.into(),
                standing.oldest_open.index().into(),
                standing.oldest_archived.index().into(),
            ];
            rows.insert(&entry.user, row);
        }
        self.dialect
            .for_rows(
                db,
                UPSERT_STANDINGS,
                &rows.into_values().collect::<Vec<_>>(),
            )
            .await
            .map(drop)
    }

    async fn apply_retention(
        &self,
        db: &mut AnyConnection,
        entries: &[&OutboxEntry],
    ) -> sqlx::Result<()> {
        for entry in entries {
            if let Some(month) = entry.forget_before {
                let forget = sqlx::query("DELETE FROM archive WHERE life = $1 AND month < $2");
                forget
                    .bind(entry.life)
                    .bind(i64::from(month.index()))
                    .execute(&mut *db)
                    .await?;
            }
            if let Some(Amounts {
                points,
                freezes,
                cards,
            }) = entry.restored.filter(|sum| *sum != Amounts::default())
            {
                let row = [
                    (&entry.user).into(),
                    points.into(),
                    freezes.into(),
                    cards.into(),
                ];
                self.dialect
                    .for_rows(
                        db,
                        "INSERT INTO carried {ROWS} ON CONFLICT DO NOTHING",
                        &[row],
                    )
                    .await?;
            }
        }
        Ok(())
    }
}

/// Entries reach SQL in order, so nothing of the user's next life is here yet.
async fn erase(db: &mut AnyConnection, entry: &OutboxEntry) -> sqlx::Result<()> {
    for by_life in [
        "INSERT INTO tombstones VALUES ($1)",
        "DELETE FROM archive WHERE life = $1",
    ] {
        sqlx::query(by_life)
            .bind(entry.life)
            .execute(&mut *db)
            .await?;
    }
    for by_user in [
        "DELETE FROM deliveries WHERE user_id = $1 \
         AND position IN (SELECT position FROM events WHERE user_id = $1 AND kind <> 'user.erased')",
        "DELETE FROM events WHERE user_id = $1 AND kind <> 'user.erased'",
        "DELETE FROM carried WHERE user_id = $1",
        "DELETE FROM standings WHERE user_id = $1",
    ] {
        sqlx::query(by_user)
            .bind(&entry.user)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}
