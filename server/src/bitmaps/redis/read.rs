//! Reads a user: their record, with the checked days of recent months from their bitmaps.

use std::sync::{Arc, LazyLock};

use daybit_shared::{DaySet, History, Month, TrackId, wire::UserId};

use super::Redis;
use super::connection::{Connection, Script};
use super::cursor::ShardCursor;
use super::keys::Shard;
use crate::db::InstallationId;
use crate::records::{BitmapMonth, CachedRecord, decode_cached_record};
use crate::support::batcher::Batchable;
use crate::support::store_error::{Store, StoreResult};

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("read.lua")));

/// A read's keys are the cursor, the record, and then bitmaps.
const KEYS_BEFORE_BITMAPS: usize = 2;

pub(super) struct Reads {
    pub(super) connection: Arc<Connection>,
    pub(super) installation: InstallationId,
}

pub(super) struct Value {
    bytes: Option<Vec<u8>>,
    bit_count: u32,
}

pub(crate) struct ReadResult {
    pub(crate) cursor: Option<ShardCursor>,
    /// `None` if the record or one of its bitmaps is missing or wrong. The checked days are filled
    /// in only for the requested tracks.
    pub(crate) user: Option<CachedRecord>,
}

impl Batchable for Reads {
    const STORE: Store = Store::Redis;
    type Request = Vec<String>;
    type Answer = Vec<Value>;

    fn key_count(keys: &Vec<String>) -> usize {
        keys.len()
    }

    async fn run(&self, reads: &[Vec<String>]) -> StoreResult<Vec<Vec<Value>>> {
        let keys = Vec::from_iter(reads.iter().flatten());
        let kind_at = |index| {
            if index < KEYS_BEFORE_BITMAPS {
                b'-'
            } else {
                b'b'
            }
        };
        let kinds = Vec::from_iter(reads.iter().flat_map(|keys| (0..keys.len()).map(kind_at)));
        let (values, counts): (Vec<Option<Vec<u8>>>, Vec<u8>) = self
            .connection
            .eval(&SCRIPT, &self.installation, &keys, &[kinds])
            .await?;
        let mut values = values.into_iter().zip(counts).map(|(bytes, count)| Value {
            bytes,
            bit_count: count.into(),
        });
        let of_read = |keys: &Vec<String>| values.by_ref().take(keys.len()).collect();
        Ok(reads.iter().map(of_read).collect())
    }
}

impl Redis {
    /// Reads the user in the tracks that `likely` names. Only the record says which months have
    /// bitmaps, so a second round trip is needed if `likely` misses one of them.
    pub(crate) async fn read(
        &self,
        user: &UserId,
        likely: Vec<(TrackId, Month)>,
    ) -> StoreResult<ReadResult> {
        let shard = Shard::of(user);
        let mut months = likely;
        loop {
            let mut keys = Vec::with_capacity(KEYS_BEFORE_BITMAPS + months.len());
            keys.extend([self.keys.cursor(shard), self.keys.record(user)]);
            keys.extend(
                months
                    .iter()
                    .map(|&(track, month)| self.keys.month(user, track, month)),
            );
            let values = self.reads[shard.index() % self.reads.len()]
                .call(keys)
                .await?;
            let [cursor, record, bitmaps @ ..] = values.as_slice() else {
                return Err(Store::Redis.unavailable("it sent too few answers"));
            };
            let cursor = cursor
                .bytes
                .as_deref()
                .and_then(|value| self.own_cursor(value));
            let Some(mut cached) = cursor.as_ref().and_then(|cursor| decode(record, cursor)) else {
                return Ok(ReadResult { cursor, user: None });
            };

            let is_wanted =
                |bitmap: &BitmapMonth| months.iter().any(|(track, _)| *track == bitmap.track);
            cached.bitmaps.retain(is_wanted);
            let listed = cached
                .bitmaps
                .iter()
                .map(|bitmap| (bitmap.track, bitmap.month));
            let unread = Vec::from_iter(listed.filter(|month| !months.contains(month)));
            if unread.is_empty() {
                let user = with_days(cached, &months, bitmaps);
                return Ok(ReadResult { cursor, user });
            }
            months.extend(unread);
        }
    }
}

/// A record that cannot be decoded counts as missing, since SQL can answer instead.
fn decode(record: &Value, cursor: &ShardCursor) -> Option<CachedRecord> {
    let after_rebuild_id = record.bytes.as_ref()?.strip_prefix(&cursor.rebuild_id.0)?;
    let (_position, body) = after_rebuild_id.split_first_chunk::<8>()?;
    decode_cached_record(body).ok()
}

/// Adds the bitmaps' days to the record. `None` if a bitmap's count is not the one that the record
/// expects, as after an eviction.
fn with_days(
    mut cached: CachedRecord,
    months: &[(TrackId, Month)],
    bitmaps: &[Value],
) -> Option<CachedRecord> {
    for &BitmapMonth {
        track,
        month,
        count,
    } in &cached.bitmaps
    {
        let index = months.iter().position(|read| *read == (track, month))?;
        let bitmap = bitmaps.get(index)?;
        let checked = DaySet::from_redis(bitmap.bytes.as_deref()?, month);
        if bitmap.bit_count != count || checked.count() != count {
            return None;
        }
        let history: &mut History = &mut cached.record.tracks.get_mut(&track)?.history;
        history.set_checked(month, checked);
    }
    Some(cached)
}
