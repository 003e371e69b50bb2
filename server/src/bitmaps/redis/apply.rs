//! Writes cache entries with `apply.lua`, which changes a record and its month bitmaps together.

use std::{sync::LazyLock, time::Duration};

use daybit_shared::{DaySet, Month, TrackId, wire::UserId};
use futures_util::future::join_all;

use super::Redis;
use super::connection::Script;
use super::cursor::batch_bytes;
use super::keys::Shard;
use crate::db::BatchId;
use crate::support::store_error::StoreError;

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("apply.lua")));

/// Keeps one call to a few milliseconds of Redis's time.
const USERS_PER_CALL: usize = 250;

/// The script's result for a user whose month it could not delete, because a later batch has
/// written their record.
const OVERTAKEN: i64 = -2;

/// What Redis should hold of one user.
#[derive(Debug, PartialEq)]
pub(crate) struct CacheEntry {
    pub(crate) user: UserId,
    pub(crate) record: RecordWrite,
    pub(crate) months: Vec<MonthWrite>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum RecordWrite {
    Put(Vec<u8>),
    /// Removes the record from Redis. SQL answers for the user from then on.
    Remove,
    Erase,
}

#[derive(Debug, PartialEq)]
pub(crate) struct MonthWrite {
    pub(crate) track: TrackId,
    pub(crate) month: Month,
    pub(crate) action: MonthAction,
}

#[derive(Debug, PartialEq)]
pub(crate) enum MonthAction {
    /// Runs `SETBIT` at `offset`. Afterwards the bitmap should hold `days`.
    SetBit {
        offset: u32,
        days: DaySet,
    },
    Put(DaySet),
    Delete,
    /// Deletes an old month's bitmap, or sets it to expire.
    Retire,
}

#[derive(Default)]
pub(crate) struct ApplyResult {
    pub(crate) months_retired: u64,
    pub(crate) users_with_retired_months: u64,
    /// The shards that had no cursor, or did not answer.
    pub(crate) failed_shards: Vec<Shard>,
    /// A month that should have been deleted may remain, so the user has to be read from SQL and
    /// written again.
    pub(crate) is_overtaken: bool,
    pub(crate) error: Option<StoreError>,
}

impl Redis {
    /// Writes entries that are as of `batch`. A retired month stays for `retired_ttl`.
    pub(crate) async fn apply(
        &self,
        batch: BatchId,
        entries: &[CacheEntry],
        retired_ttl: Duration,
    ) -> ApplyResult {
        let placed = entries.iter().map(|entry| (Shard::of(&entry.user), entry));
        let groups = self.command_groups(placed, |(shard, _)| *shard);
        let calls = Vec::from_iter(groups.iter().flat_map(|all| all.chunks(USERS_PER_CALL)));
        let send = async |entries: &&[(Shard, &CacheEntry)]| {
            let mut keys = Vec::new();
            let ttl = retired_ttl.as_secs().to_string();
            let mut arguments = vec![batch_bytes(batch), ttl.into_bytes()];
            for (shard, entry) in *entries {
                keys.push(self.keys.cursor(*shard));
                keys.push(self.keys.record(&entry.user));
                arguments.push(entry.months.len().to_string().into_bytes());
                arguments.push(entry.record.to_bytes());
                for write in &entry.months {
                    keys.push(self.keys.month(&entry.user, write.track, write.month));
                    arguments.push(write.action.to_bytes());
                }
            }
            self.requests
                .eval::<Vec<i64>>(&SCRIPT, &self.installation, &keys, &arguments)
                .await
        };
        let answers = join_all(calls.iter().map(send)).await;

        let mut applied = ApplyResult::default();
        for (entries, answer) in calls.iter().zip(answers) {
            for (index, (shard, _)) in entries.iter().enumerate() {
                let retired = answer.as_ref().ok().and_then(|all| all.get(index));
                match retired.and_then(|months| u64::try_from(*months).ok()) {
                    Some(months) => {
                        applied.months_retired += months;
                        applied.users_with_retired_months += u64::from(months > 0);
                    }
                    None if retired == Some(&OVERTAKEN) => applied.is_overtaken = true,
                    None => applied.failed_shards.push(*shard),
                }
            }
            applied.error = answer.err().or(applied.error);
        }
        applied
    }
}

impl RecordWrite {
    fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Put(body) => [b"P", body.as_slice()].concat(),
            Self::Remove => b"R".into(),
            Self::Erase => b"E".into(),
        }
    }
}

impl MonthAction {
    /// `[letter]`, and for a bitmap `[length][bitmap][length][the bitmap before SETBIT][offset]`.
    fn to_bytes(&self) -> Vec<u8> {
        let (letter, days, before, offset) = match *self {
            Self::SetBit { offset, days } => {
                (b'S', days, days.without(DaySet(1 << offset)), offset)
            }
            Self::Put(days) => (b'P', days, DaySet::EMPTY, 0),
            Self::Delete => return b"D".into(),
            Self::Retire => return b"R".into(),
        };
        let mut bytes = vec![letter];
        for bitmap in [days, before].map(DaySet::to_redis) {
            bytes.push(bitmap.len() as u8);
            bytes.extend(bitmap);
        }
        bytes.push(offset as u8);
        bytes
    }
}
