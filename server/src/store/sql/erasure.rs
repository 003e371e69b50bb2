//! SQL's part of an erasure. It leaves a tombstone, which stops whatever was still on its way.

use std::collections::{HashMap, HashSet};

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{ChangeKind, Revision};
use serde::Deserialize;

use super::board_counts::CountChanges;
use super::board_floors::erase_from_floors;
use super::delivery_lines::move_up_user;
use super::notices::erase_notices;
use super::statement::{Db, LookedUp};
use super::turnover::Counter;
use super::{cell::Cell, known_users::known_users};
use crate::store::format::v2::{CHECK_IN_KIND, PackedEvent, kind_number};
use crate::store::{Committed, Effect, Incarnation, OutboxEntry, RetiredId, StoreResult};

/// Entries, once the erasures among them have been carried out.
pub(super) struct Sorted<'e> {
    /// The new erasures, and the updates of users who are not erased.
    pub(super) live: Vec<&'e Committed>,
    /// Updates that came after their incarnation's erasure.
    pub(super) of_erased_users: Vec<&'e Committed>,
}

/// `strays` are those of the entries that were committed on a Redis that is no longer in use.
pub(super) async fn apply_erasures<'e>(
    db: &mut Db<'_>,
    entries: &'e [Committed],
    strays: &[&Committed],
    counter: &mut Counter<'_>,
) -> StoreResult<Sorted<'e>> {
    let mut erased = tombstones(db, entries).await?;
    let overtaken = overtaken_incarnations(db, strays).await?;
    let mut sorted = Sorted {
        live: Vec::with_capacity(entries.len()),
        of_erased_users: Vec::new(),
    };
    for committed in entries {
        let entry = &committed.entry;
        let Effect::Erased { event } = &entry.effect else {
            if erased.contains(&entry.incarnation) || overtaken.contains(&entry.incarnation) {
                sorted.of_erased_users.push(committed);
            } else {
                sorted.live.push(committed);
            }
            continue;
        };
        if erased.insert(entry.incarnation) {
            count_unstored(db, &entry.user, &sorted.live, counter).await?;
            erase(db, committed, event).await?;
            // After a fork the user's earlier entries may be of another incarnation.
            sorted
                .live
                .retain(|earlier| earlier.entry.user != entry.user || is_erasure(&earlier.entry));
            sorted.live.push(committed);
        }
    }
    Ok(sorted)
}

/// What a user got just before their erasure never reaches the ledger, but it was issued.
async fn count_unstored(
    db: &mut Db<'_>,
    user: &UserId,
    earlier: &[&Committed],
    counter: &mut Counter<'_>,
) -> StoreResult<()> {
    let known = known_users(db, &[user]).await?;
    let stored_until = known.get(user).map(|row| row.tip.revision);
    for Committed { entry, .. } in earlier {
        let is_stored = stored_until.is_some_and(|revision| entry.revision <= revision);
        if entry.user == *user && !is_stored && !is_erasure(entry) && !entry.is_restore() {
            for event in entry.events() {
                counter.add(event);
            }
        }
    }
    Ok(())
}

fn is_erasure(entry: &OutboxEntry) -> bool {
    matches!(entry.effect, Effect::Erased { .. })
}

#[derive(Deserialize)]
struct Tombstone {
    life: i64,
}

impl LookedUp for Tombstone {
    const TABLE: &str = "tombstones";
    const KEY: &str = "life";
    const COLUMNS: &str = "life";
}

async fn tombstones(db: &mut Db<'_>, entries: &[Committed]) -> StoreResult<HashSet<Incarnation>> {
    let incarnations: Vec<_> = entries
        .iter()
        .map(|committed| Cell::from(committed.entry.incarnation))
        .collect();
    let found: Vec<Tombstone> = db.look_up(&incarnations).await?;
    Ok(found.iter().map(|row| Incarnation(row.life)).collect())
}

/// Each side of a failover can start an incarnation of one user. If SQL hears of the user's
/// erasure first, the incarnation on the old primary has no tombstone to stop it.
async fn overtaken_incarnations(
    db: &mut Db<'_>,
    strays: &[&Committed],
) -> StoreResult<HashSet<Incarnation>> {
    let updates: Vec<_> = strays
        .iter()
        .map(|committed| &committed.entry)
        .filter(|entry| !is_erasure(entry))
        .collect();
    let users = Vec::from_iter(updates.iter().map(|entry| &entry.user));
    let erased_at = last_erasures(db, &users).await?;
    let known = known_users(db, &users).await?;

    let is_overtaken = |entry: &&OutboxEntry| {
        let row = known.get(&entry.user);
        let is_in_use = row.is_some_and(|row| row.tip.incarnation == entry.incarnation);
        let erasure = erased_at.get(&entry.user);
        !is_in_use && erasure.is_some_and(|erasure| entry.revision < *erasure)
    };
    let overtaken = updates.into_iter().filter(is_overtaken);
    Ok(overtaken.map(|entry| entry.incarnation).collect())
}

async fn last_erasures(
    db: &mut Db<'_>,
    users: &[&UserId],
) -> StoreResult<HashMap<UserId, Revision>> {
    let erased = kind_number(ChangeKind::Erased);
    // An id's time is the revision that wrote it.
    let select = format!(
        "SELECT user_id, MAX(id_time) AS revision FROM events \
         WHERE kind = {erased} AND kind <> {CHECK_IN_KIND} AND user_id IN ({{VALUES}}) \
         GROUP BY user_id"
    );
    let ids: Vec<_> = users.iter().map(|user| [Cell::from(*user)]).collect();
    let rows = db.with_values(&select, &ids).await?;
    rows.iter()
        .map(|row| Ok((row.get("user_id")?, row.get("revision")?)))
        .collect()
}

/// Entries reach SQL in order, so nothing of the user's next incarnation is here yet.
async fn erase(db: &mut Db<'_>, committed: &Committed, event: &Event) -> StoreResult<()> {
    const BY_USER: [&str; 8] = [
        "DELETE FROM deliveries WHERE user_id = $1 AND position IN \
         (SELECT position FROM events_1 WHERE user_id = $1 AND kind <> 'user.erased')",
        "DELETE FROM events_1 WHERE user_id = $1 AND kind <> 'user.erased'",
        "DELETE FROM deliveries WHERE user_id = $1 AND position IN (SELECT position FROM events \
         WHERE user_number = (SELECT number FROM users WHERE user_id = $1))",
        "DELETE FROM events WHERE user_number = (SELECT number FROM users WHERE user_id = $1)",
        "DELETE FROM uploads WHERE user_id = $1",
        "DELETE FROM carried WHERE user_id = $1",
        "DELETE FROM track_standings WHERE user_id = $1",
        "DELETE FROM users WHERE user_id = $1",
    ];
    let entry = &committed.entry;
    let mut counts = CountChanges::default();
    let mut incarnations = vec![entry.incarnation];
    for row in known_users(db, &[&entry.user]).await?.values() {
        counts.remove(row.boards);
        // After a fork the row may be of another incarnation, which ends too.
        incarnations.push(row.tip.incarnation);
    }
    counts.store(db).await?;
    for incarnation in incarnations {
        let tombstone = [
            ("life", incarnation.into()),
            ("committed_at", committed.id.written_at().into()),
            ("event_id_time", PackedEvent::of(event).id_time.into()),
        ];
        db.insert(
            "INSERT INTO tombstones {ROWS} ON CONFLICT DO NOTHING",
            &[tombstone],
        )
        .await?;
        for table in ["archive", "track_archive", "shelved_tracks"] {
            let delete = db.statement(format!("DELETE FROM {table} WHERE life = $1"));
            delete.bind(incarnation).run().await?;
        }
    }
    if let Some(id) = RetiredId::of(&entry.user) {
        let row = [
            ("digest", id.digest.as_str().into()),
            ("shard", id.shard.into()),
        ];
        db.insert(
            "INSERT INTO retired_ids {ROWS} ON CONFLICT DO NOTHING",
            &[row],
        )
        .await?;
    }
    for statement in BY_USER {
        db.statement(statement).bind(&entry.user).run().await?;
    }
    erase_from_floors(db, &entry.user).await?;
    erase_notices(db, &entry.user).await?;
    move_up_user(db, &entry.user).await
}
