//! Adds up the shards' counts for a figure. A figure includes every write that was answered before
//! it was requested. If Redis cannot catch up in time, the request fails.

use std::time::{Duration, Instant};

use daybit_shared::{Day, TrackId};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::redis::{Figure, Shard, ShardCounts};
use super::replicator::Replicator;
use super::shards::Repair;
use crate::db::Position;
use crate::support::store_error::{Store, StoreResult};

/// Long enough to rewrite the day bitmaps of a small installation.
const TIMEOUT: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(20);

/// Small enough that Redis can serve check-ins between these calls.
const SHARDS_AT_ONCE: usize = 8;

impl Replicator {
    /// Counts users over all shards. The days must be recent enough to have day bitmaps.
    pub(crate) async fn count(
        &self,
        figure: Figure,
        track: TrackId,
        days: &[Day],
    ) -> StoreResult<Vec<u64>> {
        let started = Instant::now();
        let head = self.cache.sql.sequences().await?.last_batch.position;
        let mut sums = Vec::new();
        let mut left = Vec::from_iter(Shard::all());
        loop {
            self.replicate().await?;
            let redis = self.cache.redis().await?;
            let mut parts = stream::iter(std::mem::take(&mut left))
                .map(|shard| async move {
                    StoreResult::Ok((shard, redis.count(shard, figure, track, days).await?))
                })
                .buffer_unordered(SHARDS_AT_ONCE);
            while let Some((shard, counted)) = parts.try_next().await? {
                match self.counts_if_complete(shard, counted, head, days[0]) {
                    Some(counts) => add_to(&mut sums, counts),
                    None => left.push(shard),
                }
            }
            if left.is_empty() {
                return Ok(sums);
            }
            if started.elapsed() > TIMEOUT {
                return Err(
                    Store::Redis.unavailable("its bitmaps are being written from the database")
                );
            }
            tokio::time::sleep(PAUSE).await;
        }
    }

    /// Returns the shard's counts if they include every batch through `head`. Otherwise it asks for
    /// a poll or a repair where one is needed, and the caller tries again.
    fn counts_if_complete(
        &self,
        shard: Shard,
        counted: ShardCounts,
        head: Position,
        first_day: Day,
    ) -> Option<Vec<u64>> {
        let shards = &self.cache.shards;
        let mut state = shards.state(shard);
        let both = state.progress.zip(counted.cursor);
        let Some((progress, cursor)) = both.filter(|(progress, cursor)| progress.holds_for(cursor))
        else {
            shards.request_poll();
            return None;
        };
        let counts = counted.counts.filter(|_| cursor.first_day <= first_day);
        if counts.is_none() {
            state.repair.get_or_insert(Repair::DayBitmaps);
        }
        counts.filter(|_| progress.through >= head)
    }
}

fn add_to(sums: &mut Vec<u64>, counts: Vec<u64>) {
    sums.resize(counts.len(), 0);
    for (sum, count) in sums.iter_mut().zip(counts) {
        *sum += count;
    }
}
