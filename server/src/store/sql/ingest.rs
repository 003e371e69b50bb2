//! Applies outbox entries. Applying one twice, or late, changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use daybit_shared::wire::{Event, UserId};

use super::archive::forget_months;
use super::carried::{self, Carried};
use super::erasure::apply_erasures;
use super::event_rows::{NewEvent, Origin, Owner, append_events};
use super::known_users::{KnownUsers, known_users};
use super::succession::{Succession, Tip, succession};
use super::turnover::Counter;
use super::user_rows::{UserNumber, UserUpdate, number_users, store_users};
use super::{Sql, shards, statement::Db, to_mend::note_users};
use crate::store::format::v2::PackedEvent;
use crate::store::{Cause, Committed, Effect, OutboxEntry, Standing, StoreResult};

impl Sql {
    /// One user's entries must be in their order. Returns those that it did not apply: each entry
    /// that forks from its user's row, and the user's entries after it.
    pub(crate) async fn ingest<'e>(
        &self,
        entries: &'e [Committed],
    ) -> StoreResult<Vec<&'e Committed>> {
        let mut forked = Vec::new();
        // An uploaded ledger takes many transactions, and comes before its user's later events.
        for batch in entries.split_inclusive(|committed| committed.entry.upload().is_some()) {
            self.write(async |db| ingest_batch(db, batch, self.counter(), &mut forked).await)
                .await?;
            if let Some(Committed { entry, .. }) = batch.last()
                && let Some(upload) = entry.upload()
            {
                self.move_upload(upload, &entry.user, entry.incarnation)
                    .await?;
            }
        }
        Ok(forked)
    }
}

async fn ingest_batch<'e>(
    db: &mut Db<'_>,
    entries: &'e [Committed],
    mut counter: Counter<'_>,
    forked: &mut Vec<&'e Committed>,
) -> StoreResult<()> {
    let live = live_entries(db, entries, &mut counter).await?;
    let users = updated_users(&live);
    let known = known_users(db, &users).await?;
    let numbers = number_users(db, &users, &known).await?;
    let mut forked_users: BTreeSet<_> = forked
        .iter()
        .map(|committed| &committed.entry.user)
        .collect();
    let mut events = Vec::with_capacity(live.len());
    let mut updates = Updates::default();
    for committed in live {
        let entry = &committed.entry;
        let user = &entry.user;
        let (standing, cause) = match &entry.effect {
            Effect::Updated {
                standing, cause, ..
            } => (standing, cause),
            Effect::Erased { event } => {
                events.push(NewEvent::of_erasure(user, event));
                continue;
            }
        };
        if forked_users.contains(user) {
            forked.push(committed);
            continue;
        }
        let number = numbers[user];
        match succession(db, entry, updates.tip_of(user, &known), number).await? {
            Succession::Repeat => continue,
            Succession::Fork => {
                forked_users.insert(user);
                forked.push(committed);
                continue;
            }
            Succession::Late => {}
            Succession::Next => updates.add(user_update(committed, number, standing)),
        }
        apply_cause(db, entry, standing, cause).await?;
        events.extend(new_events(db, entry, entry.events(), number, &mut counter).await?);
    }
    append_events(db, events).await?;
    counter.store(db).await?;
    store_users(db, &Vec::from_iter(updates.0.into_values()), &known).await
}

/// Notes how far each shard has come, and carries out the erasures. Returns those, and the updates
/// of users who are not erased.
async fn live_entries<'e>(
    db: &mut Db<'_>,
    entries: &'e [Committed],
    counter: &mut Counter<'_>,
) -> StoreResult<Vec<&'e Committed>> {
    let marks = shards::read_marks(db).await?;
    shards::advance_marks(db, &marks, entries).await?;
    let strays: Vec<_> = entries
        .iter()
        .filter(|committed| marks.is_from_another_epoch(committed))
        .collect();
    let sorted = apply_erasures(db, entries, &strays, counter).await?;
    // The Redis in use may lack an entry of another epoch, and may hold a user who is erased.
    let doubtful = strays
        .into_iter()
        .chain(sorted.of_erased_users)
        .map(|committed| &committed.entry.user);
    let doubtful: BTreeSet<_> = doubtful.collect();
    note_users(db, doubtful).await?;
    Ok(sorted.live)
}

/// What each user's row is to become, by the entries so far.
#[derive(Default)]
struct Updates<'e>(BTreeMap<&'e UserId, UserUpdate<'e>>);

impl<'e> Updates<'e> {
    fn tip_of(&self, user: &UserId, known: &KnownUsers) -> Option<Tip> {
        let updated = self.0.get(user).map(|update| update.tip);
        updated.or_else(|| known.get(user).map(|row| row.tip))
    }

    fn add(&mut self, mut update: UserUpdate<'e>) {
        // Each entry tells only of the tracks that it changed.
        if let Some(earlier) = self.0.remove(update.user) {
            update.tracks.splice(0..0, earlier.tracks);
            update.alarms.splice(0..0, earlier.alarms);
        }
        self.0.insert(update.user, update);
    }
}

fn updated_users<'e>(entries: &[&'e Committed]) -> Vec<&'e UserId> {
    let mut users = BTreeSet::new();
    for Committed { entry, .. } in entries {
        if let Effect::Updated { .. } = entry.effect {
            users.insert(&entry.user);
        }
    }
    Vec::from_iter(users)
}

fn user_update<'e>(
    committed: &'e Committed,
    number: UserNumber,
    standing: &'e Standing,
) -> UserUpdate<'e> {
    let entry = &committed.entry;
    let tip = Tip {
        incarnation: entry.incarnation,
        revision: entry.revision,
        version: entry.lineage.map(|lineage| lineage.version),
    };
    UserUpdate {
        user: &entry.user,
        number,
        tip,
        bit: committed.stamp.as_ref().map(|stamp| stamp.bit),
        committed_at: committed.id.written_at(),
        standing,
        tracks: standing.tracks.clone(),
        alarms: standing.alarms.clone(),
    }
}

/// The rows for those of an entry's events that are to be stored. It counts them too.
pub(super) async fn new_events(
    db: &mut Db<'_>,
    entry: &OutboxEntry,
    events: &[Event],
    number: UserNumber,
    counter: &mut Counter<'_>,
) -> StoreResult<Vec<NewEvent<'static>>> {
    let mut packed = events.iter().map(PackedEvent::of).collect();
    let mut origin = Origin::Live;
    if entry.is_restore() {
        packed = carried::take_missing(db, &entry.user, packed).await?;
        counter.add_restored(db, &entry.user, &packed).await?;
        origin = Origin::Restored;
    } else {
        for event in events {
            counter.add(event);
        }
    }
    let owner = Owner::Listed(number);
    Ok(packed
        .into_iter()
        .map(|event| NewEvent {
            owner,
            origin,
            event,
        })
        .collect())
}

async fn apply_cause(
    db: &mut Db<'_>,
    entry: &OutboxEntry,
    standing: &Standing,
    cause: &Cause,
) -> StoreResult<()> {
    let first_later_day = || {
        let record = standing.profile.as_ref()?.record.read().ok()?;
        record.latest_today().next()
    };
    match *cause {
        Cause::Forgetting { ref before } => {
            for (track, month) in before.iter() {
                forget_months(db, entry.incarnation, *track, *month).await?;
            }
        }
        Cause::Restore {
            carried: ref amounts,
            ..
        } if !amounts.is_zero() => {
            let carried = Carried {
                amounts: amounts.clone(),
                explained_from: first_later_day(),
                gap_until: None,
            };
            carried::replace(db, &entry.user, carried).await?;
        }
        Cause::Adopted {
            carried: ref amounts,
            gap_until,
        } => {
            let carried = Carried {
                amounts: amounts.clone(),
                explained_from: first_later_day(),
                gap_until: Some(gap_until),
            };
            carried::replace(db, &entry.user, carried).await?;
        }
        Cause::Restore { .. } | Cause::PastRestored { .. } | Cause::Ordinary => {}
    }
    Ok(())
}
