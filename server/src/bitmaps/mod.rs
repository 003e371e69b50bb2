//! The copy of the recent days in Redis. SQL is the source of truth, and this copy can be lost at
//! any time.
//!
//! Users are spread over 64 shards. A shard holds a bitmap for each recent month of each active
//! user, a small record for each such user, and a bitmap for each day, from which the figures are
//! counted. It also holds its replication cursor: the last batch of the change log up to which it
//! has every write.
//!
//! - [`Cache`] reads users, and writes each batch to Redis as soon as SQL has committed it.
//! - [`Replicator`] reads the change log, writes whatever a shard has missed, and moves its cursor.
//! - [`Rebuilder`] rebuilds a shard from SQL if it has no cursor, or if its cursor names a batch
//!   that SQL does not have.
//!
//! A shard is read only while its cursor is up to date. So a restart, a failover, an old snapshot
//! and a server that died after its commit all appear as one fault: a cursor that is behind.

mod counting;
mod log_chunk;
mod pass_cursor;
mod policy;
mod rebuilder;
mod redis;
mod replicator;
mod shards;
mod sweep;

use std::sync::Arc;
use std::time::Duration;

use daybit_shared::{Rules, wire::UserId};
use tokio::sync::OnceCell;
use tokio::time::timeout;

pub(crate) use self::pass_cursor::PassCursor;
pub(crate) use self::rebuilder::Rebuilder;
pub(crate) use self::redis::{
    ChildRedis, DayBit, Figure, KeyKind, Ownership, Persistence, Redis, ScanCursor, Shard, Target,
    UserKey,
};
pub(crate) use self::replicator::Replicator;

use self::policy::CachePolicy;
use self::redis::{CacheEntry, ReadResult};
use self::shards::Shards;
use crate::clock::Clock;
use crate::db::{BatchId, InstallationId, Sql};
use crate::records::{CachedRecord, RetentionPolicy};
use crate::rules::RuleStore;
use crate::support::store_error::{Store, StoreResult};

/// How long a request waits for Redis. After that, SQL answers the shard's reads.
const WRITE_TIMEOUT: Duration = Duration::from_millis(150);
const READ_TIMEOUT: Duration = Duration::from_millis(500);

pub(crate) struct Cache {
    address: RedisAddress,
    /// Empty until Redis has first answered.
    redis: OnceCell<Redis>,
    shards: Shards,
    sql: Arc<Sql>,
    rules: Arc<RuleStore>,
    clock: Arc<Clock>,
    retention_policy: RetentionPolicy,
}

/// Where the installation's keys are.
pub(crate) struct RedisAddress {
    pub(crate) target: Target,
    pub(crate) prefix: String,
    pub(crate) installation: InstallationId,
}

impl RedisAddress {
    pub(crate) async fn connect(&self) -> anyhow::Result<Redis> {
        Redis::connect(&self.target, &self.prefix, self.installation.clone()).await
    }
}

impl Cache {
    pub(crate) fn new(
        address: RedisAddress,
        sql: Arc<Sql>,
        rules: Arc<RuleStore>,
        clock: Arc<Clock>,
        retention_policy: RetentionPolicy,
    ) -> Self {
        Self {
            address,
            redis: OnceCell::new(),
            shards: Shards::new(),
            sql,
            rules,
            clock,
            retention_policy,
        }
    }

    pub(crate) async fn redis(&self) -> StoreResult<&Redis> {
        let connected = self.redis.get_or_try_init(|| self.address.connect()).await;
        connected.map_err(|error| Store::Redis.unavailable(format!("{error:#}")))
    }

    /// The policy for what Redis should hold, under today's date and the current rules.
    pub(crate) fn policy(&self) -> CachePolicy {
        CachePolicy {
            book: self.rules.book(),
            retention_policy: self.retention_policy,
            utc_day: self.clock.moment().utc_day(),
        }
    }

    /// How many shards are not read, because they lack writes or cannot be reached.
    pub(crate) fn shards_behind(&self) -> usize {
        self.shards.count_behind()
    }

    /// Reads the user's progress in `tracks`. `None` if Redis lacks the user or is not up to date.
    pub(crate) async fn read(&self, user: &UserId, tracks: &[&Rules]) -> Option<CachedRecord> {
        let shard = Shard::of(user);
        if !self.shards.is_current(shard) {
            return None;
        }
        let Some(ReadResult { cursor, user }) = self.find(user, tracks).await else {
            self.shards.mark_stale(shard);
            return None;
        };
        if !self.shards.accepts(shard, cursor.as_ref()) {
            self.shards.request_poll();
            return None;
        }
        user
    }

    /// Like [`Cache::read`], but also reads a shard that is behind. It is for when SQL is down,
    /// since little can have been written meanwhile.
    pub(crate) async fn read_anyway(
        &self,
        user: &UserId,
        tracks: &[&Rules],
    ) -> Option<CachedRecord> {
        self.find(user, tracks).await?.user
    }

    async fn find(&self, user: &UserId, tracks: &[&Rules]) -> Option<ReadResult> {
        let utc_day = self.clock.moment().utc_day();
        let likely = policy::likely_months(self.retention_policy, tracks, utc_day);
        let reading = self.redis.get()?.read(user, likely);
        timeout(READ_TIMEOUT, reading).await.ok()?.ok()
    }

    /// Writes a batch that has just committed. If the write to a shard fails, the shard is not read
    /// until the replicator has repeated the write.
    pub(crate) async fn write_through(self: &Arc<Self>, batch: BatchId, entries: Vec<CacheEntry>) {
        let mut shards = Vec::with_capacity(entries.len());
        let mut sent = Vec::with_capacity(entries.len());
        for entry in entries {
            let shard = Shard::of(&entry.user);
            if self.shards.is_replicated(shard) {
                shards.push(shard);
                sent.push(entry);
            } else {
                self.shards.note_failed_write(shard, batch.position);
            }
        }
        let cache = self.clone();
        // The write runs in its own task and outlives `WRITE_TIMEOUT`, so that a stalled connection
        // still reaches its own deadline and is replaced.
        let writing = tokio::spawn(async move { cache.apply(batch, &sent).await });
        let failed = match timeout(WRITE_TIMEOUT, writing).await {
            Ok(Ok(failed)) => failed,
            _ => shards,
        };
        for shard in failed {
            self.shards.note_failed_write(shard, batch.position);
        }
    }

    /// Caches users after a read has missed them. The entries are as of `batch`.
    pub(crate) fn populate(self: &Arc<Self>, batch: BatchId, mut entries: Vec<CacheEntry>) {
        entries.retain(|entry| self.shards.is_replicated(Shard::of(&entry.user)));
        if !entries.is_empty() {
            let cache = self.clone();
            tokio::spawn(async move { cache.apply(batch, &entries).await });
        }
    }

    /// Writes the entries, and returns the shards where that failed.
    async fn apply(&self, batch: BatchId, entries: &[CacheEntry]) -> Vec<Shard> {
        let Some(redis) = self.redis.get() else {
            return Vec::from_iter(Shard::all());
        };
        let ttl = self.retention_policy.retired_bitmap_ttl;
        redis.apply(batch, entries, ttl).await.failed_shards
    }
}
