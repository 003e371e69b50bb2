//! The job that keeps each shard's mark up with SQL's log, and decides which shards may be read.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::wire::UserId;
use futures_util::{StreamExt, stream};
use tokio::{sync::Mutex, time::timeout};

use super::Cache;
use super::log_chunk::{Piece, Start};
use super::redis::{Advance, Advanced, IfAbsent, Mark, Ownership, Redis, Shard, ShardMark};
use super::shards::{Progress, Repair};
use crate::db::{BatchId, Position};
use crate::records::{first_kept_batch, unknown_batches};
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::store_error::{Store, StoreError, StoreResult};

const PAUSE: Duration = Duration::from_millis(200);

/// A shard that lacks what SQL had so long ago is not read.
const MOST_LAG: Duration = Duration::from_secs(1);

/// A stalled Redis must not make a load balancer's probe time out.
const PROBE_PATIENCE: Duration = Duration::from_millis(400);

/// Hosts bill for commands, so an idle server sends few. A read that meets a fault asks for a look.
const IDLE_LOOK_EVERY: Duration = Duration::from_secs(2);
const IDLE_LOOK_AT_SHARDS_EVERY: Duration = Duration::from_secs(15);

/// The mark of a shard that nothing changes is still moved now and then, to stay within the log.
const OLDEST_MARK: Duration = Duration::from_hours(24);

/// Few enough that requests get their turn between them.
const SHARDS_AT_ONCE: usize = 8;

pub(crate) struct Follower {
    pub(super) cache: Arc<Cache>,
    /// Held for a round.
    history: Mutex<Looks>,
    /// The newest batch that SQL was found to have lost. Marks name it until they are replaced.
    newest_lost: Mutex<Position>,
}

/// SQL's last batch at each recent look, oldest first.
#[derive(Default)]
struct Looks(VecDeque<(Instant, BatchId)>);

/// What one round goes by.
struct Round<'a> {
    cache: &'a Cache,
    redis: &'a Redis,
    /// SQL's last batch.
    head: BatchId,
    /// What a shard must have to be read.
    due: Position,
    /// Each shard's, from before `head` was read.
    failed_writes: Vec<Option<Position>>,
}

impl Job for Arc<Follower> {
    const NAME: &'static str = "redis";
    const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(500);

    async fn round(&self) -> Result<Duration> {
        let has_more = self.catch_up().await?;
        Ok(if has_more { Duration::ZERO } else { PAUSE })
    }
}

impl Follower {
    pub(crate) fn new(cache: Arc<Cache>) -> Self {
        Self {
            cache,
            history: Mutex::default(),
            newest_lost: Mutex::new(Position::START),
        }
    }

    /// Looks at the marks now, and says whether Redis is being read.
    pub(crate) async fn is_in_step(&self) -> bool {
        self.cache.shards.ask_for_look();
        let look = timeout(PROBE_PATIENCE, self.catch_up()).await;
        !matches!(look, Ok(Err(_))) && self.cache.shards_behind() == 0
    }

    /// Gives up at once on a Redis that fails.
    pub(crate) async fn wait_until_in_step(&self, patience: Duration) {
        let started = Instant::now();
        while self.catch_up().await.is_ok()
            && (self.cache.shards_behind() > 0 || self.cache.shards.is_any_half_filled())
            && started.elapsed() < patience
        {
            tokio::time::sleep(PAUSE / 10).await;
        }
    }

    /// Takes one piece of the log. Returns whether there is more to take at once.
    pub(crate) async fn catch_up(&self) -> StoreResult<bool> {
        let cache = &*self.cache;
        let mut looks = self.history.lock().await;
        if self.has_nothing_to_do(&looks).await? {
            return Ok(false);
        }
        let redis = cache.redis().await?;
        let failed_writes = Shard::all().map(|shard| cache.shards.state(shard).failed_write);
        let failed_writes = failed_writes.collect();
        // Redis first, so that SQL has to know every batch that is found there.
        let marks = redis.marks().await;
        let (head, lost) = self.compare_with_sql(&marks, looks.last()).await?;
        if looks.last().is_some_and(|last| lost.contains(&last)) {
            looks.0.clear();
            Shard::all().for_each(|shard| cache.shards.distrust(shard));
        }
        let round = Round {
            cache,
            redis,
            head,
            due: looks.add(head),
            failed_writes,
        };
        round.run(marks, &lost).await
    }

    async fn has_nothing_to_do(&self, looks: &Looks) -> StoreResult<bool> {
        let cache = &*self.cache;
        let head = cache.sql.counters().await?.last_batch;
        let is_sharded = cache.redis.get().is_some_and(Redis::is_sharded);
        let pause = if is_sharded {
            IDLE_LOOK_AT_SHARDS_EVERY
        } else {
            IDLE_LOOK_EVERY
        };
        let is_fresh = |(at, seen): &(Instant, BatchId)| *seen == head && at.elapsed() < pause;
        let has_all = |shard| {
            let progress = cache.shards.state(shard).progress;
            progress.is_some_and(|progress| progress.through >= head.position)
        };
        Ok(!cache.shards.take_wish_for_look()
            && looks.0.back().is_some_and(is_fresh)
            && cache.shards_behind() == 0
            && Shard::all().all(has_all))
    }

    /// Returns SQL's last batch, and those that it does not know of the marks' and of `seen`.
    async fn compare_with_sql(
        &self,
        marks: &[StoreResult<ShardMark>],
        seen: Option<BatchId>,
    ) -> StoreResult<(BatchId, BTreeSet<BatchId>)> {
        let sql = &self.cache.sql;
        let marks = marks.iter().flatten().flat_map(|found| &found.mark);
        let batches = marks.flat_map(Mark::batches).chain(seen).collect();
        let reading = sql.read(async |db| {
            let head = db.counters().await?.last_batch;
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

impl Looks {
    fn last(&self) -> Option<BatchId> {
        self.0.back().map(|(_, batch)| *batch)
    }

    /// Returns what SQL had a second ago, or else at the first look.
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
    /// One shard's failure does not hold up the others.
    async fn run(
        &self,
        marks: Vec<StoreResult<ShardMark>>,
        lost: &BTreeSet<BatchId>,
    ) -> StoreResult<bool> {
        let mut failure = None;
        let mut starts = Vec::new();
        for (shard, found) in Shard::all().zip(marks) {
            match found.and_then(|found| self.start_of(found, lost)) {
                Ok(Some(start)) => starts.push(start),
                Ok(None) => self.cache.shards.distrust(shard),
                Err(error) => {
                    self.cache.shards.distrust(shard);
                    failure = Some(error);
                }
            }
        }
        // Those that keep up must not wait for one that has far to go.
        let (recent, behind): (Vec<_>, _) = starts
            .into_iter()
            .partition(|start| start.through >= self.due);
        for start in &behind {
            self.note(start, start.mark.batch.position, start.through);
        }
        let mut has_more = false;
        for starts in [recent, behind] {
            match self.take_piece(&starts).await {
                Ok(is_unfinished) => has_more |= is_unfinished,
                Err(error) => failure = Some(error),
            }
        }
        failure.map_or(Ok(has_more), Err)
    }

    /// `None` if the shard has to be filled anew.
    fn start_of(&self, found: ShardMark, lost: &BTreeSet<BatchId>) -> StoreResult<Option<Start>> {
        if found.ownership == Ownership::Foreign {
            return Err(Store::Redis.unavailable("it holds another installation's data"));
        }
        let shard = found.shard;
        let mut state = self.cache.shards.state(shard);
        state.is_half_filled = found.unfinished.is_some();
        let replaced = found.mark.as_ref().map(|mark| mark.fill);
        let is_sound = |mark: &Mark| mark.batches().all(|batch| !lost.contains(&batch));
        let Some(mark) = found.mark.filter(is_sound) else {
            state.repair = Some(Repair::Everything { replaced });
            return Ok(None);
        };
        let known = state.progress.filter(|progress| progress.holds_for(&mark));
        let through = known.map_or(Position::START, |progress| progress.through);
        Ok(Some(Start {
            shard,
            through: through.max(mark.batch.position),
            mark,
        }))
    }

    /// Returns whether any of them is still short of the head.
    async fn take_piece(&self, starts: &[Start]) -> StoreResult<bool> {
        let Some(after) = starts.iter().map(|start| start.through).min() else {
            return Ok(false);
        };
        let sql = &self.cache.sql;
        let piece = sql.read(async |db| Piece::read(db, after).await).await?;
        let advances = piece.advances(starts);
        let mut results = stream::iter(0..starts.len())
            .map(|place| self.advance(&piece, &starts[place], &advances[place]))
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

    /// A Redis that does not answer would cost a deadline for every few shards.
    fn give_up_on(&self, starts: &[Start], error: StoreError) -> StoreError {
        for start in starts {
            self.cache.shards.distrust(start.shard);
        }
        error
    }

    /// Returns the position through which the shard has everything.
    async fn advance(
        &self,
        piece: &Piece,
        start: &Start,
        advance: &Advance<'_>,
    ) -> StoreResult<Position> {
        let marked = start.mark.batch.position;
        let reached = piece
            .last_batch()
            .map_or(start.through, |last| last.position.max(start.through));
        let is_old = marked < advance.to.position.earlier_by(OLDEST_MARK);
        // One mark has even a batch that changed no user, in case SQL goes back to before it.
        let is_witness = start.shard == Shard::FIRST && marked < advance.to.position;
        let is_unchanged = advance.is_empty() && start.mark.applied_since.is_empty();
        let (marked, through) = if is_unchanged && !is_old && !is_witness {
            (marked, reached)
        } else if self.move_mark(piece, advance).await? {
            (advance.to.position, reached)
        } else {
            (marked, start.through)
        };
        self.note(start, marked, through);
        Ok(through)
    }

    /// Writes the users who lack something first. False if it has to be tried again.
    async fn move_mark(&self, piece: &Piece, advance: &Advance<'_>) -> StoreResult<bool> {
        if advance.has_unknown_days {
            self.redis.discard(advance.shard).await?;
            return Ok(false);
        }
        // No record's position tells whether an emptied month's bitmap has gone.
        if !self.write(piece, &piece.losers_among(advance)).await? {
            return Ok(false);
        }
        let mut advanced = self.redis.advance(advance, IfAbsent::Report).await?;
        if let Advanced::Lacking(users) = &advanced {
            self.write(piece, users).await?;
            advanced = self.redis.advance(advance, IfAbsent::Pass).await?;
        }
        Ok(matches!(advanced, Advanced::Moved))
    }

    /// False if a later write has kept a month from being deleted.
    async fn write(&self, piece: &Piece, users: &[&UserId]) -> StoreResult<bool> {
        let images = piece.images(&self.cache.scope(), users);
        let applied = self.redis.apply(piece.rows_as_of, &images, Duration::ZERO);
        let applied = applied.await;
        applied.error.map_or(Ok(!applied.is_overtaken), Err)
    }

    fn note(&self, start: &Start, marked: Position, through: Position) {
        let mut state = self.cache.shards.state(start.shard);
        state.progress = Some(Progress {
            fill: start.mark.fill,
            marked,
            through,
            is_recent: through >= self.due,
        });
        // One that failed before the head was read lies beyond it only if SQL has lost it.
        let earlier = self.failed_writes[start.shard.index()];
        state.failed_write.take_if(|failed| {
            through >= *failed || (Some(*failed) == earlier && through >= self.head.position)
        });
    }
}
