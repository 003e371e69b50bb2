//! SQL's part of an erasure. It leaves a tombstone, which stops whatever was still on its way.

use std::collections::HashSet;

use super::board_counts::CountChanges;
use super::{cell::Cell, statement::Db, user_rows::known_users};
use crate::store::{Effect, Incarnation, OutboxEntry, StoreResult};

/// Carries out the new erasures among these entries. Returns the entries that still count: those
/// erasures, and the updates of users who are not erased.
pub(super) async fn apply_erasures<'e>(
    db: &mut Db<'_>,
    entries: &'e [OutboxEntry],
) -> StoreResult<Vec<&'e OutboxEntry>> {
    let mut erased = tombstones(db, entries).await?;
    let mut live = Vec::with_capacity(entries.len());
    for entry in entries {
        if !is_erasure(entry) {
            live.push(entry);
        } else if erased.insert(entry.incarnation) {
            erase(db, entry).await?;
            live.push(entry);
        }
    }
    live.retain(|entry| is_erasure(entry) || !erased.contains(&entry.incarnation));
    Ok(live)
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
    const BY_USER: [&str; 7] = [
        "DELETE FROM deliveries WHERE user_id = $1 AND position IN \
         (SELECT position FROM events_1 WHERE user_id = $1 AND kind <> 'user.erased')",
        "DELETE FROM events_1 WHERE user_id = $1 AND kind <> 'user.erased'",
        "DELETE FROM deliveries WHERE user_id = $1 AND position IN (SELECT position FROM events \
         WHERE user_number = (SELECT number FROM users WHERE user_id = $1))",
        "DELETE FROM events WHERE user_number = (SELECT number FROM users WHERE user_id = $1)",
        "DELETE FROM uploads WHERE user_id = $1",
        "DELETE FROM carried WHERE user_id = $1",
        "DELETE FROM users WHERE user_id = $1",
    ];
    let mut counts = CountChanges::default();
    for row in known_users(db, &[&entry.user]).await?.values() {
        counts.remove(row.boards);
    }
    counts.store(db).await?;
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
