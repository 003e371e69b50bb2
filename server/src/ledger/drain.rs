//! Moves the outbox into SQL.
//!
//! An entry is deleted only after SQL has committed it, and SQL ignores what it already has. So a
//! drain can be killed at any point, and any number of servers can drain at once.

use std::{sync::Arc, time::Duration};

use daybit_shared::wire::UserId;
use futures_util::future::{join_all, try_join_all};
use prometheus::IntCounter;
use tokio::{sync::Mutex, time::timeout};

use crate::error::Result;
use crate::jobs::{Job, Supervisor};
use crate::store::redis::{EntryId, Redis, Shard, Waiting};
use crate::store::{OutboxEntry, Store, StoreResult, sql::Sql};

/// Each round's fsync competes with Redis's, so rounds are few and large.
const PAUSE: Duration = Duration::from_millis(400);
const LONGEST_WAIT: Duration = Duration::from_secs(25);

/// Entries range from a check-in's to a restored user's megabyte. Rounds adapt to stay near this.
const BYTES_PER_ROUND: usize = 8 << 20;
const MOST_ENTRIES_PER_SHARD: usize = 512;

pub(crate) struct Drain {
    redis: Arc<Redis>,
    sql: Arc<Sql>,
    drained: IntCounter,
    /// Held for a whole round, so that this process runs one at a time.
    round_size: Mutex<RoundSize>,
}

struct RoundSize {
    entries_per_shard: usize,
}

/// The part of one shard's outbox that is to be drained.
struct Span {
    shard: Shard,
    /// `None` takes whatever is there.
    last: Option<EntryId>,
}

/// One shard's share of a round.
struct Fetched {
    waiting: Vec<Waiting>,
    entries: Vec<OutboxEntry>,
}

#[derive(PartialEq, Eq)]
enum Left {
    Nothing,
    MaybeMore,
}

impl Drain {
    pub(crate) fn new(redis: Arc<Redis>, sql: Arc<Sql>, drained: IntCounter) -> Self {
        let round_size = Mutex::new(RoundSize {
            entries_per_shard: 1,
        });
        Self {
            redis,
            sql,
            drained,
            round_size,
        }
    }

    pub(crate) fn start_job(self: &Arc<Self>, jobs: &mut Supervisor) {
        jobs.start(Draining(self.clone()));
    }

    /// Returns once SQL has all that the user had committed when it was called.
    pub(crate) async fn flush_user(&self, user: &UserId) -> StoreResult<()> {
        self.flush(vec![Shard::of(user)]).await
    }

    /// The same, for every user.
    pub(crate) async fn flush_all(&self) -> StoreResult<()> {
        self.flush(Shard::all().collect()).await
    }

    async fn flush(&self, shards: Vec<Shard>) -> StoreResult<()> {
        let up_to_now = async |shard| {
            let last = self.redis.newest_entry_id(shard).await?;
            StoreResult::Ok(Span { shard, last })
        };
        let mut spans = try_join_all(shards.into_iter().map(up_to_now)).await?;
        spans.retain(|span| span.last.is_some());
        while !spans.is_empty() && self.round(&spans).await? == Left::MaybeMore {}
        Ok(())
    }

    async fn round(&self, spans: &[Span]) -> StoreResult<Left> {
        let turn = timeout(LONGEST_WAIT, self.round_size.lock()).await;
        let mut size = turn.map_err(|_| Store::Sql.unavailable("the drain is stuck behind it"))?;
        let count = size.entries_per_shard;

        // One shard that is down or damaged must not hold up the others.
        let mut entries = Vec::new();
        let mut taken = Vec::new();
        let mut failure = None;
        for fetched in join_all(spans.iter().map(|span| self.fetch(span, count))).await {
            match fetched {
                Ok(fetched) => {
                    entries.extend(fetched.entries);
                    taken.push(fetched.waiting);
                }
                Err(error) => failure = Some(error),
            }
        }

        if !entries.is_empty() {
            let bytes: usize = taken.iter().flatten().map(Waiting::size).sum();
            size.adapt(bytes / entries.len());
            self.sql.ingest(&entries).await?;
            try_join_all(
                taken
                    .iter()
                    .map(|waiting| self.redis.delete_entries(waiting)),
            )
            .await?;
            self.drained.inc_by(entries.len() as u64);
        }
        if let Some(error) = failure {
            return Err(error);
        }
        let was_full = taken.iter().any(|waiting| waiting.len() == count);
        Ok(if was_full {
            Left::MaybeMore
        } else {
            Left::Nothing
        })
    }

    async fn fetch(&self, span: &Span, count: usize) -> StoreResult<Fetched> {
        let waiting = self
            .redis
            .oldest_entries(span.shard, span.last.as_ref(), count)
            .await?;
        let entries = waiting
            .iter()
            .map(Waiting::decode)
            .collect::<StoreResult<_>>()?;
        Ok(Fetched { waiting, entries })
    }
}

impl RoundSize {
    /// Grows by steps, because the next entries may be far larger than these.
    fn adapt(&mut self, bytes_per_entry: usize) {
        let fitting = BYTES_PER_ROUND / Shard::COUNT / bytes_per_entry;
        let most = MOST_ENTRIES_PER_SHARD.min(self.entries_per_shard * 8);
        self.entries_per_shard = fitting.clamp(1, most);
    }
}

struct Draining(Arc<Drain>);

impl Job for Draining {
    const NAME: &'static str = "drain";

    async fn round(&self) -> Result<Duration> {
        let everything: Vec<_> = Shard::all()
            .map(|shard| Span { shard, last: None })
            .collect();
        Ok(match self.0.round(&everything).await? {
            Left::MaybeMore => Duration::ZERO,
            Left::Nothing => PAUSE,
        })
    }
}
