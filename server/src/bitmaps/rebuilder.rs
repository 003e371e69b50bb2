//! The job that fills a shard anew from SQL.
//!
//! It first gives the shard its day bitmaps and a mark of a new fill. From then on the shard is read,
//! and whoever is missing from it comes from SQL. It then removes what is left of the old fill, and
//! puts the active users back. No answer depends on those two steps. Redis itself says whether they
//! are done, so they outlast the server that began them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::{Day, DaySet, wire::UserId};
use rand::seq::IteratorRandom;
use tokio::sync::Mutex;

use super::Cache;
use super::redis::{DayBit, DayBitmaps, FillId, Mark, RefillScript, ScanCursor, Shard};
use super::shards::Repair;
use crate::db::UserNumber;
use crate::records::{UserRow, load_users_after, load_users_by_number};
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::store_error::StoreResult;

const IDLE_PAUSE: Duration = Duration::from_millis(50);
const USERS_PER_READ: u32 = 250;

pub(crate) struct Filler {
    cache: Arc<Cache>,
    refill: Mutex<Option<Refill>>,
}

/// What is left to do for the shards that have a new fill.
struct Refill {
    shards: BTreeMap<Shard, FillId>,
    step: Step,
    script: RefillScript,
}

enum Step {
    LoadScript,
    RemoveLeftovers(ScanCursor),
    PutUsers { after: Option<UserId> },
}

impl Job for Arc<Filler> {
    const NAME: &'static str = "redis_fill";
    const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(500);

    async fn round(&self) -> Result<Duration> {
        self.repair_shards().await?;
        let started = Instant::now();
        let mut kept = self.refill.lock().await;
        if kept.is_none() {
            *kept = self.begin_refill().await?;
        }
        let Some(refill) = &mut *kept else {
            return Ok(IDLE_PAUSE);
        };
        if self.is_cut_off(refill).await? {
            tracing::info!("Redis has restarted or failed over, so filling it begins again");
            *kept = None;
            return Ok(IDLE_PAUSE);
        }
        match self.take_step(refill).await? {
            Some(step) => refill.step = step,
            None => {
                self.finish(refill).await?;
                *kept = None;
            }
        }
        // Half of the time is left to requests.
        Ok(started.elapsed())
    }
}

impl Filler {
    pub(crate) fn new(cache: Arc<Cache>) -> Self {
        Self {
            cache,
            refill: Mutex::default(),
        }
    }

    async fn repair_shards(&self) -> StoreResult<()> {
        for shard in Shard::all() {
            let Some(repair) = self.cache.shards.state(shard).repair else {
                continue;
            };
            match repair {
                Repair::Everything { replaced } => self.fill_anew(shard, replaced).await?,
                Repair::DayBitmaps => self.rewrite_days(shard).await?,
            }
            let mut state = self.cache.shards.state(shard);
            state.repair.take_if(|wanted| *wanted == repair);
            self.cache.shards.ask_for_look();
        }
        Ok(())
    }

    async fn fill_anew(&self, shard: Shard, replaced: Option<FillId>) -> StoreResult<()> {
        let redis = self.cache.redis().await?;
        // Another server may have come first.
        if redis.mark(shard).await?.mark.map(|mark| mark.fill) != replaced {
            return Ok(());
        }
        let mark = Mark {
            fill: FillId::random(),
            first_day: self.cache.scope().first_counted_day(),
            batch: self.cache.sql.counters().await?.last_batch,
            applied_since: Vec::new(),
        };
        self.put_days(shard, replaced, mark).await
    }

    async fn rewrite_days(&self, shard: Shard) -> StoreResult<()> {
        let Some(old) = self.cache.redis().await?.mark(shard).await?.mark else {
            return Ok(());
        };
        let mark = Mark {
            first_day: self.cache.scope().first_counted_day(),
            applied_since: Vec::new(),
            ..old
        };
        self.put_days(shard, Some(old.fill), mark).await
    }

    /// The users are read after the mark's batch, while writes go on. The follower then repeats those
    /// writes, which leaves each bit as the last of them set it.
    async fn put_days(
        &self,
        shard: Shard,
        replaced: Option<FillId>,
        mut mark: Mark,
    ) -> StoreResult<()> {
        let sql = &self.cache.sql;
        let numbers = DayBit::numbers_in(shard, sql.counters().await?.last_user);
        let numbers: Vec<UserNumber> = numbers.collect();
        let mut bitmaps = DayBitmaps::default();
        for numbers in numbers.chunks(USERS_PER_READ as usize) {
            let rows = sql.read(async |db| load_users_by_number(db, numbers.into()).await);
            for row in rows.await? {
                add_days(&mut bitmaps, &row, mark.first_day);
            }
        }
        mark.applied_since.push(sql.counters().await?.last_batch);
        let redis = self.cache.redis().await?;
        redis.put_day_bitmaps(shard, replaced, &mark, bitmaps).await
    }

    async fn begin_refill(&self) -> StoreResult<Option<Refill>> {
        if !self.cache.shards.is_any_half_filled() {
            return Ok(None);
        }
        let redis = self.cache.redis().await?;
        let mut shards = BTreeMap::new();
        for found in redis.marks().await {
            let found = found?;
            shards.extend(found.unfinished.map(|fill| (found.shard, fill)));
        }
        self.cache.shards.ask_for_look();
        let refill = Refill {
            script: RefillScript::unique(),
            step: Step::LoadScript,
            shards,
        };
        Ok(Some(refill).filter(|refill| !refill.shards.is_empty()))
    }

    /// Asks one shard at each step, so that even a failover there and back is met.
    async fn is_cut_off(&self, refill: &Refill) -> StoreResult<bool> {
        if matches!(refill.step, Step::LoadScript) {
            return Ok(false);
        }
        let shard = refill.shards.keys().choose(&mut rand::rng());
        let shard = *shard.expect("a refill has shards");
        let redis = self.cache.redis().await?;
        Ok(!refill.script.is_loaded(redis, shard).await?)
    }

    async fn finish(&self, refill: &Refill) -> StoreResult<()> {
        let redis = self.cache.redis().await?;
        let mut shards = 0;
        for (&shard, &fill) in &refill.shards {
            shards += u32::from(refill.script.finish(redis, shard, fill).await?);
        }
        if shards > 0 {
            tracing::info!(shards, "Redis has been filled from the database");
        }
        Ok(())
    }

    /// Returns the step after it.
    async fn take_step(
        &self,
        Refill {
            shards,
            step,
            script,
        }: &Refill,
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

    /// Returns the last user that it looked at.
    async fn put_users(
        &self,
        shards: &BTreeMap<Shard, FillId>,
        after: Option<&str>,
    ) -> StoreResult<Option<UserId>> {
        let reading = self.cache.sql.read(async |db| {
            let rows = load_users_after(db, after, USERS_PER_READ).await?;
            Ok((db.counters().await?.last_batch, rows))
        });
        let (batch, mut rows) = reading.await?;
        let scope = self.cache.scope();
        let mut images = Vec::new();
        for row in rows
            .iter()
            .filter(|row| shards.contains_key(&Shard::of(&row.user)))
        {
            if let Some(record) = row.record().ok().filter(|record| scope.holds(record)) {
                images.push(scope.image(&row.user, Some(&record), &[]));
            }
        }
        let redis = self.cache.redis().await?;
        let applied = redis.apply(batch, &images, Duration::ZERO).await;
        applied
            .error
            .map_or(Ok(rows.pop().map(|row| row.user)), Err)
    }
}

/// A damaged user is left out, and `daybit verify` names them.
fn add_days(bitmaps: &mut DayBitmaps, row: &UserRow, first_day: Day) {
    let bit = DayBit::of(row.number);
    for (&track, progress) in row.record().unwrap_or_default().tracks.iter() {
        for &(month, marks) in progress.history.months() {
            let days = marks.checked.without(DaySet::before(first_day, month));
            if !days.is_empty() {
                bitmaps.add(bit, track, month, days);
            }
        }
    }
}
