//! Redis as a copy of what SQL has committed. It is never believed over SQL.
//!
//! A batch is written through as soon as it has committed, which is all that usually happens. The
//! [`Replicator`] then reads SQL's log of batches, makes sure that each shard has them, and moves the
//! shard's mark. A shard is read only while its mark keeps up. So a restart, a failover, an old
//! snapshot, and a server that died after its commit are all the same fault: a mark that is behind.
//! A shard with no mark, or with one from a past that SQL does not have, goes to the [`Rebuilder`].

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

/// A request waits no longer for Redis. SQL answers in its place.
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

    /// What Redis is to hold as of now.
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

    /// The user in these tracks, if Redis holds them and is up to date.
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

    /// [`Cache::read`] for when SQL is down, and so nothing can be newer by much.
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

    /// Writes a batch that has just committed. Whatever goes wrong, the follower puts right, and
    /// until then the shards are not read.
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
        // A task of its own, so that a stalled connection still meets its deadline and is replaced.
        let writing = tokio::spawn(async move { cache.apply(batch, &sent).await });
        let failed = match timeout(WRITE_TIMEOUT, writing).await {
            Ok(Ok(failed)) => failed,
            _ => shards,
        };
        for shard in failed {
            self.shards.note_failed_write(shard, batch.position);
        }
    }

    /// Puts users whom a read did not find into Redis, as they were after `batch`.
    pub(crate) fn populate(self: &Arc<Self>, batch: BatchId, mut entries: Vec<CacheEntry>) {
        entries.retain(|entry| self.shards.is_replicated(Shard::of(&entry.user)));
        if !entries.is_empty() {
            let cache = self.clone();
            tokio::spawn(async move { cache.apply(batch, &entries).await });
        }
    }

    /// Returns the shards that did not take theirs.
    async fn apply(&self, batch: BatchId, entries: &[CacheEntry]) -> Vec<Shard> {
        let Some(redis) = self.redis.get() else {
            return Vec::from_iter(Shard::all());
        };
        let ttl = self.retention_policy.retired_bitmap_ttl;
        redis.apply(batch, entries, ttl).await.failed_shards
    }
}
