//! The job that replicates the change log to Redis, moves each shard's cursor, and decides which
//! shards may be read.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::wire::UserId;
use futures_util::{StreamExt, stream};
use tokio::{sync::Mutex, time::timeout};

use super::Cache;
use super::log_chunk::{LogChunk, ShardStart};
use super::redis::{
    Advance, AdvanceResult, IfAbsent, Ownership, Redis, Shard, ShardCursor, ShardStatus,
};
use super::shards::{Repair, ShardProgress};
use crate::db::{BatchId, Position};
use crate::records::{first_kept_batch, unknown_batches};
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::store_error::{Store, StoreError, StoreResult};

const PAUSE: Duration = Duration::from_millis(200);

/// A shard is not read while it lacks a batch that SQL had this long ago.
const MOST_LAG: Duration = Duration::from_secs(1);

/// A stalled Redis must not make a load balancer's probe time out.
const PROBE_TIMEOUT: Duration = Duration::from_millis(400);

/// Hosts bill for commands, so an idle server polls rarely. A read that finds a fault requests an
/// earlier poll.
const IDLE_POLL_EVERY: Duration = Duration::from_secs(2);
const IDLE_POLL_OF_SHARDS_EVERY: Duration = Duration::from_secs(15);

/// A cursor this far behind is moved even if its shard has not changed, so that its batch is not
/// trimmed from the change log.
const OLDEST_CURSOR: Duration = Duration::from_hours(24);

/// Small enough that Redis can serve requests between these calls.
const SHARDS_AT_ONCE: usize = 8;

pub(crate) struct Replicator {
    pub(super) cache: Arc<Cache>,
    /// Locked for a whole round, so that rounds do not overlap.
    polls: Mutex<RecentPolls>,
    /// The newest batch that SQL was found to have lost. Cursors keep naming it until their shards
    /// are rebuilt, and the loss is reported only once.
    newest_lost: Mutex<Position>,
}

/// The time of each recent poll, with SQL's last batch at that time, oldest first.
#[derive(Default)]
struct RecentPolls(VecDeque<(Instant, BatchId)>);

/// The inputs of one round of replication.
struct Round<'a> {
    cache: &'a Cache,
    redis: &'a Redis,
    /// SQL's last batch.
    head: BatchId,
    /// A shard may be read only if it has every batch through this position.
    due: Position,
    /// Each shard's last failed write, as it was before `head` was read.
    failed_writes: Vec<Option<Position>>,
}

impl Job for Arc<Replicator> {
    const NAME: &'static str = "redis";
    const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(500);

    async fn round(&self) -> Result<Duration> {
        let has_more = self.replicate().await?;
        Ok(if has_more { Duration::ZERO } else { PAUSE })
    }
}

impl Replicator {
    pub(crate) fn new(cache: Arc<Cache>) -> Self {
        Self {
            cache,
            polls: Mutex::default(),
            newest_lost: Mutex::new(Position::START),
        }
    }

    /// Polls the shards' cursors now, and returns whether all shards may be read.
    pub(crate) async fn is_up_to_date(&self) -> bool {
        self.cache.shards.request_poll();
        let poll = timeout(PROBE_TIMEOUT, self.replicate()).await;
        !matches!(poll, Ok(Err(_))) && self.cache.shards_behind() == 0
    }

    /// Waits until all shards are up to date and rebuilt, or until `limit` has passed. It returns
    /// at once if replication fails.
    pub(crate) async fn wait_until_up_to_date(&self, limit: Duration) {
        let started = Instant::now();
        while self.replicate().await.is_ok()
            && (self.cache.shards_behind() > 0 || self.cache.shards.is_any_rebuilding())
            && started.elapsed() < limit
        {
            tokio::time::sleep(PAUSE / 10).await;
        }
    }

    /// Replicates one chunk of the change log. Returns whether more is waiting.
    pub(crate) async fn replicate(&self) -> StoreResult<bool> {
        let cache = &*self.cache;
        let mut polls = self.polls.lock().await;
        if self.has_nothing_to_do(&polls).await? {
            return Ok(false);
        }
        let redis = cache.redis().await?;
        let failed_writes = Shard::all().map(|shard| cache.shards.state(shard).failed_write);
        let failed_writes = failed_writes.collect();
        // Redis is read before SQL, so SQL must know every batch that a cursor names.
        let statuses = redis.shard_statuses().await;
        let (head, lost) = self.compare_with_sql(&statuses, polls.last()).await?;
        if polls.last().is_some_and(|last| lost.contains(&last)) {
            polls.0.clear();
            Shard::all().for_each(|shard| cache.shards.mark_stale(shard));
        }
        let round = Round {
            cache,
            redis,
            head,
            due: polls.add(head),
            failed_writes,
        };
        round.run(statuses, &lost).await
    }

    async fn has_nothing_to_do(&self, polls: &RecentPolls) -> StoreResult<bool> {
        let cache = &*self.cache;
        let head = cache.sql.sequences().await?.last_batch;
        let is_sharded = cache.redis.get().is_some_and(Redis::is_sharded);
        let pause = if is_sharded {
            IDLE_POLL_OF_SHARDS_EVERY
        } else {
            IDLE_POLL_EVERY
        };
        let is_fresh = |(at, seen): &(Instant, BatchId)| *seen == head && at.elapsed() < pause;
        let has_all = |shard| {
            let progress = cache.shards.state(shard).progress;
            progress.is_some_and(|progress| progress.through >= head.position)
        };
        Ok(!cache.shards.take_poll_request()
            && polls.0.back().is_some_and(is_fresh)
            && cache.shards_behind() == 0
            && Shard::all().all(has_all))
    }

    /// Returns SQL's last batch, and the batches that SQL does not know among `seen` and those that
    /// the cursors name.
    async fn compare_with_sql(
        &self,
        statuses: &[StoreResult<ShardStatus>],
        seen: Option<BatchId>,
    ) -> StoreResult<(BatchId, BTreeSet<BatchId>)> {
        let sql = &self.cache.sql;
        let cursors = statuses.iter().flatten().flat_map(|status| &status.cursor);
        let batches = cursors.flat_map(ShardCursor::batches).chain(seen).collect();
        let reading = sql.read(async |db| {
            let head = db.sequences().await?.last_batch;
            Ok((
                head,
                unknown_batches(db, batches).await?,
                first_kept_batch(db).await?,
            ))
        });
        let (head, unknown, first_kept) = reading.await?;
        let mut newest_lost = self.newest_lost.lock().await;
        if let Some(lost) = unknown.last()
            && lost.position > first_kept.max(*newest_lost)
        {
            tracing::warn!(
                "the database has gone back to an earlier copy: writes that Redis has seen are not \
                 in it. Redis follows the database, whose users and rules now apply"
            );
            sql.note_going_back().await?;
            *newest_lost = lost.position;
        }
        Ok((head, unknown))
    }
}

impl RecentPolls {
    fn last(&self) -> Option<BatchId> {
        self.0.back().map(|(_, batch)| *batch)
    }

    /// Records a poll. Returns SQL's position as of `MOST_LAG` ago, or as of the first poll if that
    /// is more recent.
    fn add(&mut self, head: BatchId) -> Position {
        self.0.push_back((Instant::now(), head));
        while self
            .0
            .get(1)
            .is_some_and(|(at, _)| at.elapsed() >= MOST_LAG)
        {
            self.0.pop_front();
        }
        self.0[0].1.position
    }
}

impl Round<'_> {
    /// Replicates one chunk to each shard, and returns whether more is waiting. One shard's failure
    /// does not hold up the others.
    async fn run(
        &self,
        statuses: Vec<StoreResult<ShardStatus>>,
        lost: &BTreeSet<BatchId>,
    ) -> StoreResult<bool> {
        let mut failure = None;
        let mut starts = Vec::new();
        for (shard, status) in Shard::all().zip(statuses) {
            match status.and_then(|status| self.start_of(status, lost)) {
                Ok(Some(start)) => starts.push(start),
                Ok(None) => self.cache.shards.mark_stale(shard),
                Err(error) => {
                    self.cache.shards.mark_stale(shard);
                    failure = Some(error);
                }
            }
        }
        // The shards that are up to date get their own chunk, so they do not wait for one that is
        // far behind.
        let (recent, behind): (Vec<_>, _) = starts
            .into_iter()
            .partition(|start| start.through >= self.due);
        for start in &behind {
            self.note_progress(start, start.cursor.batch.position, start.through);
        }
        let mut has_more = false;
        for starts in [recent, behind] {
            match self.replicate_chunk(&starts).await {
                Ok(is_unfinished) => has_more |= is_unfinished,
                Err(error) => failure = Some(error),
            }
        }
        failure.map_or(Ok(has_more), Err)
    }

    /// Finds where replication of the shard starts. `None` if the shard has to be rebuilt.
    fn start_of(
        &self,
        status: ShardStatus,
        lost: &BTreeSet<BatchId>,
    ) -> StoreResult<Option<ShardStart>> {
        if status.ownership == Ownership::Foreign {
            return Err(Store::Redis.unavailable("it holds another installation's data"));
        }
        let shard = status.shard;
        let mut state = self.cache.shards.state(shard);
        state.is_rebuilding = status.unfinished.is_some();
        let replaced = status.cursor.as_ref().map(|cursor| cursor.rebuild_id);
        let is_known_to_sql =
            |cursor: &ShardCursor| cursor.batches().all(|batch| !lost.contains(&batch));
        let Some(cursor) = status.cursor.filter(is_known_to_sql) else {
            state.repair = Some(Repair::Everything { replaced });
            return Ok(None);
        };
        let known = state
            .progress
            .filter(|progress| progress.holds_for(&cursor));
        let through = known.map_or(Position::START, |progress| progress.through);
        Ok(Some(ShardStart {
            shard,
            through: through.max(cursor.batch.position),
            cursor,
        }))
    }

    /// Returns whether any of these shards is still behind the head afterwards.
    async fn replicate_chunk(&self, starts: &[ShardStart]) -> StoreResult<bool> {
        let Some(after) = starts.iter().map(|start| start.through).min() else {
            return Ok(false);
        };
        let sql = &self.cache.sql;
        let chunk = sql.read(async |db| LogChunk::read(db, after).await).await?;
        let advances = chunk.advances(starts);
        let mut results = stream::iter(0..starts.len())
            .map(|index| self.advance(&chunk, &starts[index], &advances[index]))
            .buffer_unordered(SHARDS_AT_ONCE);

        let mut is_unfinished = false;
        while let Some(result) = results.next().await {
            match result {
                Ok(through) => is_unfinished |= through < self.head.position,
                Err(error) => return Err(self.give_up_on(starts, error)),
            }
        }
        Ok(is_unfinished)
    }

    /// Marks all of these shards as stale after one has failed. Trying the rest on a Redis that
    /// does not answer would cost a timeout for every few shards.
    fn give_up_on(&self, starts: &[ShardStart], error: StoreError) -> StoreError {
        for start in starts {
            self.cache.shards.mark_stale(start.shard);
        }
        error
    }

    /// Applies the chunk to one shard. Returns the position through which the shard has every
    /// batch.
    async fn advance(
        &self,
        chunk: &LogChunk,
        start: &ShardStart,
        advance: &Advance<'_>,
    ) -> StoreResult<Position> {
        let cursor_position = start.cursor.batch.position;
        let reached = chunk
            .last_batch()
            .map_or(start.through, |last| last.position.max(start.through));
        let is_old = cursor_position < advance.to.position.earlier_by(OLDEST_CURSOR);
        // The first shard's cursor moves even for a batch that changed no user, so that it is
        // noticed if SQL goes back to before that batch.
        let is_witness = start.shard == Shard::FIRST && cursor_position < advance.to.position;
        let is_unchanged = advance.is_empty() && start.cursor.applied_since.is_empty();
        let (cursor_position, through) = if is_unchanged && !is_old && !is_witness {
            (cursor_position, reached)
        } else if self.move_cursor(chunk, advance).await? {
            (advance.to.position, reached)
        } else {
            (cursor_position, start.through)
        };
        self.note_progress(start, cursor_position, through);
        Ok(through)
    }

    /// Writes the users whose records are missing or old, and then moves the cursor. Returns false
    /// if it has to be tried again.
    async fn move_cursor(&self, chunk: &LogChunk, advance: &Advance<'_>) -> StoreResult<bool> {
        if advance.has_unknown_days {
            self.redis.discard(advance.shard).await?;
            return Ok(false);
        }
        // These users are always written, because a record's position does not show whether the
        // bitmap of an emptied month has been deleted.
        if !self
            .write(chunk, &chunk.users_who_lost_days(advance))
            .await?
        {
            return Ok(false);
        }
        let mut advanced = self.redis.advance(advance, IfAbsent::Report).await?;
        if let AdvanceResult::Lacking(users) = &advanced {
            self.write(chunk, users).await?;
            advanced = self.redis.advance(advance, IfAbsent::Pass).await?;
        }
        Ok(matches!(advanced, AdvanceResult::Moved))
    }

    /// Writes the users to Redis. Returns false if a later write kept a month from being deleted.
    async fn write(&self, chunk: &LogChunk, users: &[&UserId]) -> StoreResult<bool> {
        let entries = chunk.entries(&self.cache.policy(), users);
        let applied = self.redis.apply(chunk.rows_as_of, &entries, Duration::ZERO);
        let applied = applied.await;
        applied.error.map_or(Ok(!applied.is_overtaken), Err)
    }

    fn note_progress(&self, start: &ShardStart, cursor_position: Position, through: Position) {
        let mut state = self.cache.shards.state(start.shard);
        state.progress = Some(ShardProgress {
            rebuild_id: start.cursor.rebuild_id,
            cursor_position,
            through,
            is_recent: through >= self.due,
        });
        // A failed write is cleared once the shard has its batch. If it failed before the head was
        // read and still lies beyond the head, SQL has lost it, so reaching the head is enough.
        let earlier = self.failed_writes[start.shard.index()];
        state.failed_write.take_if(|failed| {
            through >= *failed || (Some(*failed) == earlier && through >= self.head.position)
        });
    }
}
