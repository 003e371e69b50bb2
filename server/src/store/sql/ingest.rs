//! Applies outbox entries. Applying one twice, or late, changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use daybit_shared::Amounts;

use super::erasure::apply_erasures;
use super::event_rows::{NewEvent, Origin, Owner, append_events};
use super::user_rows::{KnownUser, KnownUsers, UserUpdate, known_users, number_users, store_users};
use super::{Sql, forgetting::carried_row, statement::Db};
use crate::store::format::v2::PackedEvent;
use crate::store::{Cause, Effect, OutboxEntry, StoreResult};

impl Sql {
    /// One user's entries must be in their order.
    pub(crate) async fn ingest(&self, entries: &[OutboxEntry]) -> StoreResult<()> {
        // An uploaded ledger takes many transactions, and comes before its user's later events.
        for batch in entries.split_inclusive(|entry| entry.upload().is_some()) {
            self.write(async |db| ingest_batch(db, batch).await).await?;
            if let Some(last) = batch.last()
                && let Some(upload) = last.upload()
            {
                self.move_upload(upload, &last.user, last.incarnation)
                    .await?;
            }
        }
        Ok(())
    }
}

async fn ingest_batch(db: &mut Db<'_>, entries: &[OutboxEntry]) -> StoreResult<()> {
    let live = apply_erasures(db, entries).await?;
    let updated = live
        .iter()
        .filter(|entry| matches!(entry.effect, Effect::Updated { .. }));
    let users = BTreeSet::from_iter(updated.map(|entry| &entry.user));
    let users = Vec::from_iter(users);
    let known = known_users(db, &users).await?;
    let numbers = number_users(db, &users, &known).await?;

    let mut events = Vec::new();
    let mut updates = BTreeMap::new();
    for entry in live {
        match &entry.effect {
            Effect::Erased { event } => events.push(NewEvent {
                owner: Owner::Unlisted(&entry.user),
                origin: Origin::Live,
                event: PackedEvent::of(event),
            }),
            Effect::Updated {
                standing,
                events: own_events,
                cause,
            } => {
                let row = known.get(&entry.user);
                if is_applied(db, entry, row).await? {
                    continue;
                }
                let number = numbers[&entry.user];
                let origin = match cause {
                    Cause::Restore { .. } => Origin::Restored,
                    Cause::Ordinary | Cause::Forgetting { .. } => Origin::Live,
                };
                for event in own_events {
                    events.push(NewEvent {
                        owner: Owner::Listed(number),
                        origin,
                        event: PackedEvent::of(event),
                    });
                }
                if is_newer(entry, &known) {
                    let update = UserUpdate {
                        user: &entry.user,
                        number,
                        incarnation: entry.incarnation,
                        revision: entry.revision,
                        standing,
                    };
                    updates.insert(&entry.user, update);
                }
                apply_cause(db, entry, cause).await?;
            }
        }
    }
    append_events(db, events).await?;
    store_users(db, &Vec::from_iter(updates.into_values()), &known).await
}

fn is_newer(entry: &OutboxEntry, known: &KnownUsers) -> bool {
    known
        .get(&entry.user)
        .is_none_or(|row| entry.revision > row.revision)
}

/// The row's revision nearly always tells, so event ids need no index.
async fn is_applied(
    db: &mut Db<'_>,
    entry: &OutboxEntry,
    row: Option<&KnownUser>,
) -> StoreResult<bool> {
    const FIND: &str = "SELECT position FROM events WHERE user_number = $1 AND id_random = $2 \
                        ORDER BY position DESC LIMIT 1";
    const FIND_OLD: &str = "SELECT position FROM events_1 WHERE id = $1";
    let Some(row) = row.filter(|row| entry.revision <= row.revision) else {
        return Ok(false);
    };
    if entry.revision == row.revision {
        return Ok(true);
    }
    // Another server has drained further, or else a failover has taken the record back in time.
    let first_event = match &entry.effect {
        // A restore is the first commit of its incarnation.
        Effect::Updated {
            cause: Cause::Restore { .. },
            ..
        } => return Ok(entry.incarnation == row.incarnation),
        _ => entry.events().first(),
    };
    let Some(event) = first_event else {
        return Ok(true);
    };
    let find = db
        .statement(FIND)
        .bind(row.number)
        .bind(PackedEvent::of(event).id_random);
    if find.optional_row().await?.is_some() {
        return Ok(true);
    }
    let find_old = db.statement(FIND_OLD).bind(event.id.as_str());
    Ok(find_old.optional_row().await?.is_some())
}

async fn apply_cause(db: &mut Db<'_>, entry: &OutboxEntry, cause: &Cause) -> StoreResult<()> {
    match *cause {
        Cause::Forgetting { before } => {
            let forget = db.statement("DELETE FROM archive WHERE life = $1 AND month < $2");
            forget.bind(entry.incarnation).bind(before).run().await?;
        }
        Cause::Restore { carried, .. } if carried != Amounts::default() => {
            let row = carried_row(&entry.user, carried);
            db.insert("INSERT INTO carried {ROWS} ON CONFLICT DO NOTHING", &[row])
                .await?;
        }
        Cause::Restore { .. } | Cause::Ordinary => {}
    }
    Ok(())
}
