//! Redis as a copy of what SQL has committed. It is never believed over SQL.
//!
//! A batch is written through as soon as it has committed, which is all that usually happens. The
//! [`Follower`] then reads SQL's log of batches, makes sure that each shard has them, and moves the
//! shard's mark. A shard is read only while its mark keeps up. So a restart, a failover, an old
//! snapshot, and a server that died after its commit are all the same fault: a mark that is behind.
//! A shard with no mark, or with one from a past that SQL does not have, goes to the [`Filler`].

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

pub(crate) use self::pass_cursor::Cursor;
pub(crate) use self::rebuilder::Filler;
pub(crate) use self::redis::{
    ChildRedis, DayBit, Figure, KeyKind, Ownership, Persistence, Redis, ScanCursor, Shard, Target,
    UserKey,
};
pub(crate) use self::replicator::Follower;

use self::policy::Scope;
use self::redis::{Found, Image};
use self::shards::Shards;
use crate::clock::Clock;
use crate::db::{BatchId, InstallationId, Sql};
use crate::records::{CachedRecord, Horizons};
use crate::rules::RuleKeeper;
use crate::support::store_error::{Store, StoreResult};

/// A request waits no longer for Redis. SQL answers in its place.
const WRITE_PATIENCE: Duration = Duration::from_millis(150);
const READ_PATIENCE: Duration = Duration::from_millis(500);

pub(crate) struct Cache {
    address: Address,
    /// Empty until Redis has first answered.
    redis: OnceCell<Redis>,
    shards: Shards,
    sql: Arc<Sql>,
    rules: Arc<RuleKeeper>,
    clock: Arc<Clock>,
    horizons: Horizons,
}

/// Where the installation's keys are.
pub(crate) struct Address {
    pub(crate) target: Target,
    pub(crate) prefix: String,
    pub(crate) installation: InstallationId,
}

impl Address {
    pub(crate) async fn connect(&self) -> anyhow::Result<Redis> {
        Redis::connect(&self.target, &self.prefix, self.installation.clone()).await
    }
}

impl Cache {
    pub(crate) fn new(
        address: Address,
        sql: Arc<Sql>,
        rules: Arc<RuleKeeper>,
        clock: Arc<Clock>,
        horizons: Horizons,
    ) -> Self {
        Self {
            address,
            redis: OnceCell::new(),
            shards: Shards::new(),
            sql,
            rules,
            clock,
            horizons,
        }
    }

    pub(crate) async fn redis(&self) -> StoreResult<&Redis> {
        let connected = self.redis.get_or_try_init(|| self.address.connect()).await;
        connected.map_err(|error| Store::Redis.unavailable(format!("{error:#}")))
    }

    /// What Redis is to hold as of now.
    pub(crate) fn scope(&self) -> Scope {
        Scope {
            book: self.rules.book(),
            horizons: self.horizons,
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
        let Some(Found { mark, user }) = self.find(user, tracks).await else {
            self.shards.distrust(shard);
            return None;
        };
        if !self.shards.accepts(shard, mark.as_ref()) {
            self.shards.ask_for_look();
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

    async fn find(&self, user: &UserId, tracks: &[&Rules]) -> Option<Found> {
        let utc_day = self.clock.moment().utc_day();
        let likely = policy::likely_months(self.horizons, tracks, utc_day);
        let reading = self.redis.get()?.read(user, likely);
        timeout(READ_PATIENCE, reading).await.ok()?.ok()
    }

    /// Writes a batch that has just committed. Whatever goes wrong, the follower puts right, and
    /// until then the shards are not read.
    pub(crate) async fn write_through(self: &Arc<Self>, batch: BatchId, images: Vec<Image>) {
        let mut shards = Vec::with_capacity(images.len());
        let mut sent = Vec::with_capacity(images.len());
        for image in images {
            let shard = Shard::of(&image.user);
            if self.shards.is_followed(shard) {
                shards.push(shard);
                sent.push(image);
            } else {
                self.shards.note_failed_write(shard, batch.position);
            }
        }
        let cache = self.clone();
        // A task of its own, so that a stalled connection still meets its deadline and is replaced.
        let writing = tokio::spawn(async move { cache.apply(batch, &sent).await });
        let failed = match timeout(WRITE_PATIENCE, writing).await {
            Ok(Ok(failed)) => failed,
            _ => shards,
        };
        for shard in failed {
            self.shards.note_failed_write(shard, batch.position);
        }
    }

    /// Puts users whom a read did not find into Redis, as they were after `batch`.
    pub(crate) fn fill(self: &Arc<Self>, batch: BatchId, mut images: Vec<Image>) {
        images.retain(|image| self.shards.is_followed(Shard::of(&image.user)));
        if !images.is_empty() {
            let cache = self.clone();
            tokio::spawn(async move { cache.apply(batch, &images).await });
        }
    }

    /// Returns the shards that did not take theirs.
    async fn apply(&self, batch: BatchId, images: &[Image]) -> Vec<Shard> {
        let Some(redis) = self.redis.get() else {
            return Vec::from_iter(Shard::all());
        };
        let ttl = self.horizons.retired_bitmap_ttl;
        redis.apply(batch, images, ttl).await.failed_shards
    }
}
