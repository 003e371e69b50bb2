//! Applies outbox entries. Applying one twice, or late, changes nothing.

use std::collections::{BTreeMap, HashSet};

use daybit_shared::{Amounts, Month, Timestamp, wire::Event};

use super::statement::{Db, NewRow};
use super::{Sql, cell::Cell, forgetting::carried_row, installation::take_positions};
use crate::store::format::v1;
use crate::store::{Cause, Effect, Incarnation, OutboxEntry, Position, Standing, StoreResult};

impl Sql {
    /// One user's entries must be in their order.
    pub(crate) async fn ingest(&self, entries: &[OutboxEntry]) -> StoreResult<()> {
        self.write(async |db| {
            let mut erased = tombstones(db, entries).await?;
            for entry in entries {
                if is_erasure(entry) && erased.insert(entry.incarnation) {
                    erase(db, entry).await?;
                }
            }
            let kept: Vec<_> = entries
                .iter()
                .filter(|entry| is_erasure(entry) || !erased.contains(&entry.incarnation))
                .collect();
            append_events(db, &kept).await?;
            update_standings(db, &kept).await?;
            for entry in kept {
                apply_cause(db, entry).await?;
            }
            Ok(())
        })
        .await
    }
}

fn is_erasure(entry: &OutboxEntry) -> bool {
    matches!(entry.effect, Effect::Erased { .. })
}

async fn tombstones(db: &mut Db<'_>, entries: &[OutboxEntry]) -> StoreResult<HashSet<Incarnation>> {
    let incarnations: Vec<_> = entries
        .iter()
        .map(|entry| [Cell::from(entry.incarnation)])
        .collect();
    let select = "SELECT life FROM tombstones WHERE life IN ({VALUES})";
    let rows = db.with_values(select, &incarnations).await?;
    rows.iter().map(|row| row.get("life")).collect()
}

/// Entries reach SQL in order, so nothing of the user's next incarnation is here yet.
async fn erase(db: &mut Db<'_>, entry: &OutboxEntry) -> StoreResult<()> {
    const BY_INCARNATION: [&str; 2] = [
        "INSERT INTO tombstones (life) VALUES ($1)",
        "DELETE FROM archive WHERE life = $1",
    ];
    const BY_USER: [&str; 4] = [
        "DELETE FROM deliveries WHERE user_id = $1 AND position IN \
         (SELECT position FROM events WHERE user_id = $1 AND kind <> 'user.erased')",
        "DELETE FROM events WHERE user_id = $1 AND kind <> 'user.erased'",
        "DELETE FROM carried WHERE user_id = $1",
        "DELETE FROM standings WHERE user_id = $1",
    ];
    for statement in BY_INCARNATION {
        db.statement(statement)
            .bind(entry.incarnation)
            .run()
            .await?;
    }
    for statement in BY_USER {
        db.statement(statement).bind(&entry.user).run().await?;
    }
    Ok(())
}

struct EventRow<'a> {
    position: Position,
    entry: &'a OutboxEntry,
    event: &'a Event,
    body: String,
}

impl EventRow<'_> {
    fn cells(&self) -> NewRow<'_, 11> {
        let is_restored = matches!(
            self.entry.effect,
            Effect::Updated {
                cause: Cause::Restore { .. },
                ..
            }
        );
        [
            ("position", self.position.into()),
            ("id", self.event.id.as_str().into()),
            ("user_id", (&self.entry.user).into()),
            ("revision", self.entry.revision.into()),
            ("kind", self.event.kind.name().into()),
            ("at", Timestamp::from(self.event.at).into()),
            ("points", self.event.points.into()),
            ("freezes", self.event.freezes.into()),
            ("cards", self.event.cards.into()),
            ("restored", is_restored.into()),
            ("body", self.body.as_str().into()),
        ]
    }
}

async fn append_events(db: &mut Db<'_>, entries: &[&OutboxEntry]) -> StoreResult<()> {
    let count: usize = entries.iter().map(|entry| entry.events().len()).sum();
    let mut positions = take_positions(db, count as u64).await?;
    let mut rows = Vec::with_capacity(count);
    for entry in entries {
        for (event, position) in entry.events().iter().zip(&mut positions) {
            rows.push(EventRow {
                position,
                entry,
                event,
                body: v1::encode_event(event),
            });
        }
    }
    let cells: Vec<_> = rows.iter().map(EventRow::cells).collect();
    db.insert(
        "INSERT INTO events {ROWS} ON CONFLICT (id) DO NOTHING",
        &cells,
    )
    .await?;
    Ok(())
}

async fn update_standings(db: &mut Db<'_>, entries: &[&OutboxEntry]) -> StoreResult<()> {
    const UPSERT: &str = "INSERT INTO standings {ROWS} ON CONFLICT (user_id) \
                          DO UPDATE SET {ALL_COLUMNS} WHERE excluded.revision > standings.revision";
    // Only each user's last entry: PostgreSQL refuses to update one row twice in a statement.
    let mut rows = BTreeMap::new();
    for entry in entries {
        if let Effect::Updated { standing, .. } = &entry.effect {
            rows.insert(&entry.user, standing_row(entry, standing));
        }
    }
    let rows: Vec<_> = rows.into_values().collect();
    db.insert(UPSERT, &rows).await?;
    Ok(())
}

fn standing_row<'a>(entry: &'a OutboxEntry, standing: &'a Standing) -> NewRow<'a, 13> {
    // The columns take no null. No month is due for archiving later than the last.
    let or_never = |month: Option<Month>| month.unwrap_or(Month::LAST);
    [
        ("user_id", (&entry.user).into()),
        ("life", entry.incarnation.into()),
        ("revision", entry.revision.into()),
        ("name", standing.name.as_deref().unwrap_or_default().into()),
        ("named", standing.name.is_some().into()),
        ("streak", standing.streak.value.into()),
        ("streak_until", standing.streak.until.into()),
        ("month_days", standing.month_count.value.into()),
        ("month_until", standing.month_count.until.into()),
        ("longest", standing.longest.into()),
        ("points", standing.points.into()),
        ("oldest_open", or_never(standing.oldest_open).into()),
        ("oldest_archived", or_never(standing.oldest_archived).into()),
    ]
}

async fn apply_cause(db: &mut Db<'_>, entry: &OutboxEntry) -> StoreResult<()> {
    let Effect::Updated { cause, .. } = entry.effect else {
        return Ok(());
    };
    match cause {
        Cause::Forgetting { before } => {
            let forget = db.statement("DELETE FROM archive WHERE life = $1 AND month < $2");
            forget.bind(entry.incarnation).bind(before).run().await?;
        }
        Cause::Restore { carried } if carried != Amounts::default() => {
            let row = carried_row(&entry.user, carried);
            db.insert("INSERT INTO carried {ROWS} ON CONFLICT DO NOTHING", &[row])
                .await?;
        }
        Cause::Restore { .. } | Cause::Ordinary => {}
    }
    Ok(())
}
