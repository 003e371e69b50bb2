//! The job that rebuilds a shard from SQL.
//!
//! 1. It writes the shard's day bitmaps, and a cursor with a new [`RebuildId`]. From then on the
//!    shard can be read, and SQL answers for the users whom it lacks.
//! 2. It removes the keys that are left from before the rebuild.
//! 3. It puts the active users back.
//!
//! No answer depends on the last two steps. Redis records whether they are done, so a rebuild is
//! finished even if the server that began it stops.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::{Day, DaySet, wire::UserId};
use rand::seq::IteratorRandom;
use tokio::sync::Mutex;

use super::Cache;
use super::redis::{DayBit, DayBitmaps, RebuildId, RebuildScript, ScanCursor, Shard, ShardCursor};
use super::shards::Repair;
use crate::db::UserNumber;
use crate::records::{UserRow, load_users_after, load_users_by_number};
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::store_error::StoreResult;

const IDLE_PAUSE: Duration = Duration::from_millis(50);
const USERS_PER_READ: u32 = 250;

pub(crate) struct Rebuilder {
    cache: Arc<Cache>,
    rebuild: Mutex<Option<Rebuild>>,
}

/// The remaining work for the shards whose rebuild is unfinished.
struct Rebuild {
    shards: BTreeMap<Shard, RebuildId>,
    step: Step,
    script: RebuildScript,
}

enum Step {
    LoadScript,
    RemoveLeftovers(ScanCursor),
    PutUsers { after: Option<UserId> },
}

impl Job for Arc<Rebuilder> {
    const NAME: &'static str = "redis_fill";
    const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(500);

    async fn round(&self) -> Result<Duration> {
        self.repair_shards().await?;
        let started = Instant::now();
        let mut current = self.rebuild.lock().await;
        if current.is_none() {
            *current = self.begin_rebuild().await?;
        }
        let Some(rebuild) = &mut *current else {
            return Ok(IDLE_PAUSE);
        };
        if self.is_interrupted(rebuild).await? {
            tracing::info!("Redis has restarted or failed over, so filling it begins again");
            *current = None;
            return Ok(IDLE_PAUSE);
        }
        match self.take_step(rebuild).await? {
            Some(step) => rebuild.step = step,
            None => {
                self.finish(rebuild).await?;
                *current = None;
            }
        }
        // Pausing for as long as the step took leaves half of the time to requests.
        Ok(started.elapsed())
    }
}

impl Rebuilder {
    pub(crate) fn new(cache: Arc<Cache>) -> Self {
        Self {
            cache,
            rebuild: Mutex::default(),
        }
    }

    async fn repair_shards(&self) -> StoreResult<()> {
        for shard in Shard::all() {
            let Some(repair) = self.cache.shards.state(shard).repair else {
                continue;
            };
            match repair {
                Repair::Everything { replaced } => self.reset_shard(shard, replaced).await?,
                Repair::DayBitmaps => self.rewrite_days(shard).await?,
            }
            let mut state = self.cache.shards.state(shard);
            state.repair.take_if(|wanted| *wanted == repair);
            self.cache.shards.request_poll();
        }
        Ok(())
    }

    async fn reset_shard(&self, shard: Shard, replaced: Option<RebuildId>) -> StoreResult<()> {
        let redis = self.cache.redis().await?;
        // Another server may have started the rebuild already.
        if redis
            .shard_status(shard)
            .await?
            .cursor
            .map(|cursor| cursor.rebuild_id)
            != replaced
        {
            return Ok(());
        }
        let cursor = ShardCursor {
            rebuild_id: RebuildId::random(),
            first_day: self.cache.policy().first_counted_day(),
            batch: self.cache.sql.sequences().await?.last_batch,
            applied_since: Vec::new(),
        };
        self.put_days(shard, replaced, cursor).await
    }

    async fn rewrite_days(&self, shard: Shard) -> StoreResult<()> {
        let Some(old) = self.cache.redis().await?.shard_status(shard).await?.cursor else {
            return Ok(());
        };
        let cursor = ShardCursor {
            first_day: self.cache.policy().first_counted_day(),
            applied_since: Vec::new(),
            ..old
        };
        self.put_days(shard, Some(old.rebuild_id), cursor).await
    }

    /// Writes the shard's day bitmaps from SQL, together with `cursor`.
    ///
    /// Writes go on while the users are read, so the bitmaps may include batches after the
    /// cursor's. The replicator then repeats those batches, which leaves each bit as the last one
    /// set it.
    async fn put_days(
        &self,
        shard: Shard,
        replaced: Option<RebuildId>,
        mut cursor: ShardCursor,
    ) -> StoreResult<()> {
        let sql = &self.cache.sql;
        let numbers = DayBit::numbers_in(shard, sql.sequences().await?.last_user);
        let numbers: Vec<UserNumber> = numbers.collect();
        let mut bitmaps = DayBitmaps::default();
        for numbers in numbers.chunks(USERS_PER_READ as usize) {
            let rows = sql.read(async |db| load_users_by_number(db, numbers.into()).await);
            for row in rows.await? {
                add_days(&mut bitmaps, &row, cursor.first_day);
            }
        }
        cursor.applied_since.push(sql.sequences().await?.last_batch);
        let redis = self.cache.redis().await?;
        redis
            .put_day_bitmaps(shard, replaced, &cursor, bitmaps)
            .await
    }

    async fn begin_rebuild(&self) -> StoreResult<Option<Rebuild>> {
        if !self.cache.shards.is_any_rebuilding() {
            return Ok(None);
        }
        let redis = self.cache.redis().await?;
        let mut shards = BTreeMap::new();
        for status in redis.shard_statuses().await {
            let status = status?;
            shards.extend(
                status
                    .unfinished
                    .map(|rebuild_id| (status.shard, rebuild_id)),
            );
        }
        self.cache.shards.request_poll();
        let rebuild = Rebuild {
            script: RebuildScript::unique(),
            step: Step::LoadScript,
            shards,
        };
        Ok(Some(rebuild).filter(|rebuild| !rebuild.shards.is_empty()))
    }

    /// Whether Redis has restarted or failed over since the rebuild began. Each step checks one
    /// random shard, so that even a failover and a quick return are noticed.
    async fn is_interrupted(&self, rebuild: &Rebuild) -> StoreResult<bool> {
        if matches!(rebuild.step, Step::LoadScript) {
            return Ok(false);
        }
        let shard = rebuild.shards.keys().choose(&mut rand::rng());
        let shard = *shard.expect("a rebuild has shards");
        let redis = self.cache.redis().await?;
        Ok(!rebuild.script.is_loaded(redis, shard).await?)
    }

    async fn finish(&self, rebuild: &Rebuild) -> StoreResult<()> {
        let redis = self.cache.redis().await?;
        let mut shards = 0;
        for (&shard, &rebuild_id) in &rebuild.shards {
            shards += u32::from(rebuild.script.finish(redis, shard, rebuild_id).await?);
        }
        if shards > 0 {
            tracing::info!(shards, "Redis has been filled from the database");
        }
        Ok(())
    }

    /// Takes one step, and returns the next. `None` if the rebuild is complete.
    async fn take_step(
        &self,
        Rebuild {
            shards,
            step,
            script,
        }: &Rebuild,
    ) -> StoreResult<Option<Step>> {
        match step {
            Step::LoadScript => {
                for &shard in shards.keys() {
                    script.load(self.cache.redis().await?, shard).await?;
                }
                Ok(Some(Step::RemoveLeftovers(ScanCursor::START)))
            }
            Step::RemoveLeftovers(cursor) => {
                let next = self.cache.sweep(*cursor).await?.next;
                Ok(Some(next.map_or(
                    Step::PutUsers { after: None },
                    Step::RemoveLeftovers,
                )))
            }
            Step::PutUsers { after } => {
                let last = self.put_users(shards, after.as_deref()).await?;
                Ok(last.map(|last| Step::PutUsers { after: Some(last) }))
            }
        }
    }

    /// Caches the active users of one page. Returns the page's last user, or `None` at the end.
    async fn put_users(
        &self,
        shards: &BTreeMap<Shard, RebuildId>,
        after: Option<&str>,
    ) -> StoreResult<Option<UserId>> {
        let reading = self.cache.sql.read(async |db| {
            let rows = load_users_after(db, after, USERS_PER_READ).await?;
            Ok((db.sequences().await?.last_batch, rows))
        });
        let (batch, mut rows) = reading.await?;
        let policy = self.cache.policy();
        let mut entries = Vec::new();
        for row in rows
            .iter()
            .filter(|row| shards.contains_key(&Shard::of(&row.user)))
        {
            if let Some(record) = row.record().ok().filter(|record| policy.holds(record)) {
                entries.push(policy.entry(&row.user, Some(&record), &[]));
            }
        }
        let redis = self.cache.redis().await?;
        let applied = redis.apply(batch, &entries, Duration::ZERO).await;
        applied
            .error
            .map_or(Ok(rows.pop().map(|row| row.user)), Err)
    }
}

/// Adds the user's checked days to the bitmaps. A user with a damaged record is left out, and
/// `daybit verify` reports them.
fn add_days(bitmaps: &mut DayBitmaps, row: &UserRow, first_day: Day) {
    let bit = DayBit::of(row.number);
    for (&track, track_record) in row.record().unwrap_or_default().tracks.iter() {
        for &(month, marks) in track_record.history.months() {
            let days = marks.checked.without(DaySet::before(first_day, month));
            if !days.is_empty() {
                bitmaps.add(bit, track, month, days);
            }
        }
    }
}
