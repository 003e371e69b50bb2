//! Reads one chunk of the change log, and works out what it changes in each shard.

use std::collections::{BTreeMap, HashMap};

use daybit_shared::wire::{Event, UserId};

use super::policy::CachePolicy;
use super::redis::{Advance, CacheEntry, DayBit, RecordWrite, Shard, ShardCursor};
use crate::db::{BatchId, Db, Position, Positioned, UserNumber};
use crate::ledger::events_at;
use crate::records::{
    ChangeType, ChangedDays, LogRange, UserChange, UserRow, load_users, load_users_by_number,
    read_log_after,
};
use crate::support::store_error::StoreResult;

/// Enough for several times the check-ins that arrive during one round of the replicator.
const WEIGHT_PER_CHUNK: usize = 8000;

pub(super) struct LogChunk {
    log: LogRange,
    /// The batch as of which `rows` were read. It may be later than the chunk's last batch.
    pub(super) rows_as_of: BatchId,
    rows: HashMap<UserId, UserRow>,
    /// The ids of the changed users who still have a row, or a `user.erased` event.
    ids: HashMap<UserNumber, UserId>,
}

/// The point from which a shard is to be replicated.
pub(super) struct ShardStart {
    pub(super) shard: Shard,
    pub(super) cursor: ShardCursor,
    /// The shard already has every batch through this position.
    pub(super) through: Position,
}

impl LogChunk {
    pub(super) async fn read(db: &mut Db<'_>, after: Position) -> StoreResult<Self> {
        let log = read_log_after(db, after, WEIGHT_PER_CHUNK).await?;
        let mut rows = load_users_by_number(db, log.numbers()).await?;
        let mut ids = erased_ids(db, &log).await?;
        // A new user may have taken an erased user's id.
        rows.extend(load_users(db, &Vec::from_iter(ids.values())).await?);
        ids.extend(rows.iter().map(|row| (row.number, row.user.clone())));
        Ok(Self {
            log,
            rows_as_of: db.sequences().await?.last_batch,
            ids,
            rows: rows
                .into_iter()
                .map(|row| (row.user.clone(), row))
                .collect(),
        })
    }

    /// `None` if the chunk is empty.
    pub(super) fn last_batch(&self) -> Option<BatchId> {
        self.log.last_batch
    }

    /// Returns one advance for each of `starts`, in the same order. No advance moves a cursor back.
    pub(super) fn advances<'a>(&'a self, starts: &'a [ShardStart]) -> Vec<Advance<'a>> {
        let mut advances = Vec::from_iter(starts.iter().map(|start| self.empty_advance(start)));
        let mut places = [None; Shard::COUNT];
        for (place, start) in starts.iter().enumerate() {
            places[start.shard.index()] = Some(place);
        }
        for (position, change) in &self.log.changes {
            let is_unread = matches!(change.change_type, ChangeType::ErasedUnread(_));
            let lacks_it = |place: &usize| starts[*place].through < *position;
            let place_of = |shard: Shard| places[shard.index()].filter(lacks_it);
            if let Some(user) = self.user_of(change)
                && let Some(place) = place_of(Shard::of(user))
            {
                advances[place].users.insert(user, *position);
                advances[place].has_unknown_days |= is_unread;
            }
            // The event has expired, so any shard that is this far behind may hold the user.
            if change.erasure().is_some() && self.user_of(change).is_none() {
                for place in Shard::all().filter_map(place_of) {
                    advances[place].has_unknown_days = true;
                }
            }
            let bit = DayBit::of(change.number);
            if let Some(place) = place_of(bit.shard) {
                add_flips(&mut advances[place], bit, change);
                advances[place].has_unknown_days |= is_unread;
            }
        }
        advances
    }

    fn empty_advance<'a>(&self, start: &'a ShardStart) -> Advance<'a> {
        let old = start.cursor.batch;
        Advance {
            shard: start.shard,
            from: &start.cursor,
            to: self.log.last_batch.map_or(old, |last| last.max(old)),
            users: BTreeMap::new(),
            flips: BTreeMap::new(),
            has_unknown_days: false,
        }
    }

    fn user_of(&self, change: &UserChange) -> Option<&UserId> {
        self.ids.get(&change.number)
    }

    /// The users of `advance` who had a day cleared in this chunk, or were erased.
    pub(super) fn users_who_lost_days<'a>(&'a self, advance: &Advance<'_>) -> Vec<&'a UserId> {
        let is_loss = |change: &&UserChange| {
            change.erasure().is_some() || change.days.iter().any(|days| !days.cleared.is_empty())
        };
        let changes = self.log.changes.iter().map(|(_, change)| change);
        let users = changes
            .filter(is_loss)
            .filter_map(|change| self.user_of(change));
        users
            .filter(|user| advance.users.contains_key(user))
            .collect()
    }

    pub(super) fn entries(&self, policy: &CachePolicy, users: &[&UserId]) -> Vec<CacheEntry> {
        if users.is_empty() {
            return Vec::new();
        }
        let mut changed = HashMap::<_, Vec<ChangedDays>>::new();
        changed.extend(users.iter().map(|user| (*user, Vec::new())));
        for (_, change) in &self.log.changes {
            if let Some(days) = self.user_of(change).and_then(|user| changed.get_mut(user)) {
                days.extend(&change.days);
            }
        }
        let entry = |(user, days): (&UserId, Vec<ChangedDays>)| {
            // A user with a damaged record is removed from Redis. Reading them from SQL reports the
            // damage.
            let record = self.rows.get(user).and_then(|row| row.record().ok());
            let mut entry = policy.entry(user, record.as_ref(), &days);
            if record.is_none() {
                entry.record = RecordWrite::Remove;
            }
            entry
        };
        changed.into_iter().map(entry).collect()
    }
}

async fn erased_ids(db: &mut Db<'_>, log: &LogRange) -> StoreResult<HashMap<UserNumber, UserId>> {
    let changes = log.changes.iter().map(|(_, change)| change);
    let numbers: BTreeMap<Position, UserNumber> = changes
        .filter_map(|change| Some((change.erasure()?, change.number)))
        .collect();
    let events = events_at(db, &Vec::from_iter(numbers.keys().copied())).await?;
    let with_number = |event: Positioned<Event>| (numbers[&event.position], event.item.user);
    Ok(events.into_iter().map(with_number).collect())
}

fn add_flips(advance: &mut Advance<'_>, bit: DayBit, change: &UserChange) {
    let first_day = advance.from.first_day;
    for days in change
        .days
        .iter()
        .filter(|days| days.month >= first_day.month())
    {
        for (day, is_checked) in days.each_day().filter(|(day, _)| *day >= first_day) {
            let flips = advance.flips.entry((days.track, day)).or_default();
            flips.push((bit, is_checked));
        }
    }
}
