//! The bitmaps behind the figures: one for each track, day and shard, with a bit for each user.
//!
//! Redis can evict a single bitmap. To detect that, each shard has a hash with the expected count
//! of each bitmap. The hash's field `fill` holds the id of the rebuild that the counts belong to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use daybit_shared::{Day, DaySet, Month, TrackId};

use super::Redis;
use super::connection::Script;
use super::cursor::{RebuildId, ShardCursor};
use super::keys::Shard;
use crate::db::UserNumber;
use crate::support::store_error::StoreResult;

static PUT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("put_days.lua")));
static DROP: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("drop_days.lua")));

/// A user's bit in the day bitmaps. It follows from the user's number, so no store has to assign
/// it.
#[derive(Clone, Copy)]
pub(crate) struct DayBit {
    pub(crate) shard: Shard,
    pub(super) offset: u32,
}

/// One shard's day bitmaps, while they are being built in memory.
#[derive(Default)]
pub(crate) struct DayBitmaps(BTreeMap<(TrackId, Month), [Vec<u8>; 31]>);

impl DayBit {
    pub(crate) fn of(UserNumber(number): UserNumber) -> Self {
        let count = Shard::COUNT as i64;
        Self {
            shard: Shard::at(number.rem_euclid(count) as usize),
            offset: (number / count) as u32,
        }
    }

    /// The user numbers, up to `last`, whose bits are in this shard.
    pub(crate) fn numbers_in(shard: Shard, last: UserNumber) -> impl Iterator<Item = UserNumber> {
        let numbers = shard.index() as i64..=last.0;
        numbers.step_by(Shard::COUNT).map(UserNumber)
    }
}

impl DayBitmaps {
    pub(crate) fn add(&mut self, bit: DayBit, track: TrackId, month: Month, days: DaySet) {
        let bitmaps = self.0.entry((track, month)).or_default();
        let byte = bit.offset as usize / 8;
        for offset in days.offsets() {
            let bitmap = &mut bitmaps[offset as usize];
            bitmap.resize(bitmap.len().max(byte + 1), 0);
            bitmap[byte] |= 0x80 >> (bit.offset % 8);
        }
    }

    fn into_days(self) -> BTreeMap<(TrackId, Day), Vec<u8>> {
        let mut days = BTreeMap::new();
        for ((track, month), bitmaps) in self.0 {
            let filled = month
                .days()
                .zip(bitmaps)
                .filter(|(_, bits)| !bits.is_empty());
            days.extend(filled.map(|(day, bitmap)| ((track, day), bitmap)));
        }
        days
    }
}

pub(super) fn count_field(track: TrackId, day: Day) -> String {
    format!("{}:{track}", day.index())
}

fn parse_count_field(field: &[u8]) -> Option<(TrackId, Day)> {
    let (day, track) = str::from_utf8(field).ok()?.split_once(':')?;
    Some((track.parse().ok()?, Day::from_index(day.parse().ok()?)?))
}

impl Redis {
    /// Replaces the shard's day bitmaps, and sets its cursor. It does nothing if the shard's
    /// rebuild id is no longer `replaced`, or if another installation owns the shard.
    pub(crate) async fn put_day_bitmaps(
        &self,
        shard: Shard,
        replaced: Option<RebuildId>,
        cursor: &ShardCursor,
        bitmaps: DayBitmaps,
    ) -> StoreResult<()> {
        let mut days = bitmaps.into_days();
        for old in self.counted_days(shard).await? {
            days.entry(old).or_default();
        }
        let mut keys = vec![
            self.keys.cursor(shard),
            self.keys.day_counts(shard),
            self.keys.owner(shard),
        ];
        let replaced = replaced.map_or(Vec::new(), |rebuild_id| rebuild_id.0.into());
        let mut arguments = vec![replaced, cursor.to_bytes(), self.owner(None).into_bytes()];
        for ((track, day), bitmap) in days {
            keys.push(self.keys.day(shard, track, day));
            arguments.extend([count_field(track, day).into_bytes(), bitmap]);
        }
        self.background
            .eval(&PUT, &self.installation, &keys, &arguments)
            .await
    }

    pub(crate) async fn drop_day_bitmaps(&self, shard: Shard, before: Day) -> StoreResult<()> {
        let mut keys = vec![self.keys.cursor(shard), self.keys.day_counts(shard)];
        let mut arguments = vec![Vec::from(before.index().to_be_bytes())];
        for (track, day) in self.counted_days(shard).await? {
            if day < before {
                keys.push(self.keys.day(shard, track, day));
                arguments.push(count_field(track, day).into_bytes());
            }
        }
        self.background
            .eval(&DROP, &self.installation, &keys, &arguments)
            .await
    }

    /// Deletes the shard's day counts, so that its day bitmaps are rewritten before the next
    /// figure.
    pub(crate) async fn invalidate_day_bitmaps(&self, shard: Shard) -> StoreResult<()> {
        self.query(shard, redis::cmd("DEL").arg(self.keys.day_counts(shard)))
            .await
    }

    /// For each day, whether its bitmap counts the user.
    pub(crate) async fn is_counted_on(
        &self,
        bit: DayBit,
        track: TrackId,
        days: &[Day],
    ) -> StoreResult<Vec<bool>> {
        if days.is_empty() {
            return Ok(Vec::new());
        }
        let mut pipeline = redis::pipe();
        let fields = Vec::from_iter(days.iter().map(|day| count_field(track, *day)));
        pipeline
            .cmd("HMGET")
            .arg(self.keys.day_counts(bit.shard))
            .arg(fields);
        let (counts,): (Vec<Option<i64>>,) = self.background.pipeline(&pipeline).await?;

        pipeline.clear();
        for day in days {
            pipeline.getbit(self.keys.day(bit.shard, track, *day), bit.offset as usize);
        }
        let bits: Vec<bool> = self.background.pipeline(&pipeline).await?;
        let pairs = counts.iter().zip(bits);
        Ok(pairs
            .map(|(count, is_set)| is_set && count.is_some())
            .collect())
    }

    async fn counted_days(&self, shard: Shard) -> StoreResult<BTreeSet<(TrackId, Day)>> {
        let command = redis::cmd("HKEYS").arg(self.keys.day_counts(shard)).take();
        let fields: Vec<Vec<u8>> = match self.query(shard, &command).await {
            Err(error) if error.reply_code() == Some("WRONGTYPE") => Vec::new(),
            fields => fields?,
        };
        Ok(fields
            .iter()
            .filter_map(|field| parse_count_field(field))
            .collect())
    }
}
