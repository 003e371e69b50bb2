//! Moves the outbox into SQL.
//!
//! An entry is deleted only after SQL has committed it, and SQL ignores what it already has. So a drain can be killed
//! at any point, and any number of servers can drain at once.

use futures_util::future::{join_all, try_join_all};

use super::Service;
use crate::store::error::{StoreError, StoreResult};
use crate::store::outbox_entry::OutboxEntry;
use crate::store::redis::{Shard, Waiting};

/// Entries range from a check-in's 300 bytes to a restored user's megabyte, so rounds adapt to stay near this size.
const BYTES_PER_ROUND: usize = 8 << 20;
const LONGEST_WAIT: std::time::Duration = std::time::Duration::from_secs(25);
const MOST_PER_SHARD: usize = 512;

impl Service {
    /// One round over every shard. Returns whether more may be waiting.
    pub(crate) async fn drain(&self) -> StoreResult<bool> {
        self.drain_through(&Vec::from_iter(Shard::all().map(|shard| (shard, None))))
            .await
    }

    /// Returns once SQL has all that these shards held when it was called.
    async fn flush(&self, shards: impl IntoIterator<Item = Shard>) -> StoreResult<()> {
        let last_id =
            async |shard| StoreResult::Ok((shard, self.redis.outbox_last_id(shard).await?));
        let mut ends = try_join_all(shards.into_iter().map(last_id)).await?;
        ends.retain(|(_, last)| last.is_some());
        while !ends.is_empty() && self.drain_through(&ends).await? {}
        Ok(())
    }

    pub(crate) async fn flush_user(&self, user: &str) -> StoreResult<()> {
        self.flush([Shard::of(user)]).await
    }

    pub(crate) async fn flush_all(&self) -> StoreResult<()> {
        self.flush(Shard::all()).await
    }

    async fn drain_through(&self, ends: &[(Shard, Option<String>)]) -> StoreResult<bool> {
        let queued = tokio::time::timeout(LONGEST_WAIT, self.drain.lock()).await;
        let mut per_shard = queued.map_err(|_| StoreError::sql("the drain is stuck behind it"))?;
        let count = *per_shard;
        let fetched = join_all(
            ends.iter()
                .map(|(shard, last)| self.redis.outbox_start(*shard, last.as_deref(), count)),
        )
        .await;

        // One shard that is down or damaged must not hold up the others.
        let (mut entries, mut taken, mut failure) = (Vec::new(), Vec::new(), Ok(()));
        for (&(shard, _), waiting) in ends.iter().zip(fetched) {
            match waiting.and_then(|waiting| Ok((decode(shard, &waiting)?, waiting))) {
                Ok((_, waiting)) if waiting.is_empty() => {}
                Ok((decoded, waiting)) => {
                    entries.extend(decoded);
                    taken.push((shard, waiting));
                }
                Err(error) => failure = Err(error),
            }
        }
        let is_full = taken.iter().any(|(_, waiting)| waiting.len() == count);
        let bytes: usize = taken
            .iter()
            .flat_map(|(_, waiting)| waiting)
            .map(|waiting| waiting.entry.len())
            .sum();
        if let Some(average) = bytes.checked_div(entries.len()) {
            *per_shard =
                (BYTES_PER_ROUND / Shard::COUNT / average).clamp(1, MOST_PER_SHARD.min(count * 8));
            self.sql.ingest(&entries).await?;
            try_join_all(
                taken
                    .iter()
                    .map(|(shard, waiting)| self.redis.outbox_delete(*shard, waiting)),
            )
            .await?;
            self.metrics.drained.inc_by(entries.len() as u64);
        }
        failure.map(|()| is_full)
    }
}

fn decode(shard: Shard, waiting: &[Waiting]) -> StoreResult<Vec<OutboxEntry>> {
    let unreadable = |id| {
        StoreError::redis(format!(
            "outbox entry {id} of shard {shard} is damaged, or from a newer daybit"
        ))
    };
    waiting
        .iter()
        .map(|Waiting { id, entry }| OutboxEntry::decode(entry).ok_or_else(|| unreadable(id)))
        .collect()
}
