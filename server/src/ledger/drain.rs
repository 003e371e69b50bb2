//! Moves the outbox into SQL.
//!
//! An entry is deleted only after SQL has committed it, and SQL ignores what it already has. So a
//! drain can be killed at any point, and any number of servers can drain at once.

use std::{sync::Arc, time::Duration};

use daybit_shared::wire::UserId;
use futures_util::future::{join_all, try_join_all};
use prometheus::IntCounter;
use tokio::{sync::Mutex, time::timeout};

use super::forks::apply_fork;
use crate::error::Result;
use crate::jobs::{Job, Supervisor};
use crate::store::redis::{Activity, EntryId, Ownership, Redis, Rota, Shard, Waiting};
use crate::store::{Store, StoreError, StoreResult, sql::Sql};
use crate::users::Users;

/// Each round's fsync competes with Redis's, so rounds are few and large.
const PAUSE: Duration = Duration::from_millis(400);

/// Two servers on one backlog take the same entries. The later one finds them stored, and has kept
/// the other from the write lock meanwhile.
const PAUSE_WHEN_OVERTAKEN: Duration = Duration::from_secs(5);

/// A smaller round that is done twice costs too little to pause for.
const ENTRIES_OF_A_BACKLOG: usize = 4096;

const LONGEST_WAIT: Duration = Duration::from_secs(25);

/// Entries range from a check-in's to a restored user's megabyte. Rounds adapt to stay near this.
const BYTES_PER_ROUND: usize = 8 << 20;
const MOST_ENTRIES_PER_SHARD: usize = 512;

pub(crate) struct Drain {
    redis: Arc<Redis>,
    sql: Arc<Sql>,
    /// For the rules that merge a forked history.
    users: Arc<Users>,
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

#[derive(PartialEq, Eq)]
enum Left {
    Nothing,
    MaybeMore,
    /// Maybe more, and another server is at work on it.
    MaybeMoreForAnother,
}

impl Drain {
    pub(crate) fn new(
        redis: Arc<Redis>,
        sql: Arc<Sql>,
        users: Arc<Users>,
        drained: IntCounter,
    ) -> Self {
        let round_size = Mutex::new(RoundSize {
            entries_per_shard: 1,
        });
        Self {
            redis,
            sql,
            users,
            drained,
            round_size,
        }
    }

    pub(crate) fn start_job(self: &Arc<Self>, jobs: &mut Supervisor) {
        jobs.start(Draining {
            drain: self.clone(),
            rota: Rota::default(),
            last_round: Mutex::default(),
        });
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
        while !spans.is_empty() && self.round(&spans).await? != Left::Nothing {}
        Ok(())
    }

    async fn round(&self, spans: &[Span]) -> StoreResult<Left> {
        let turn = timeout(LONGEST_WAIT, self.round_size.lock()).await;
        let mut size = turn.map_err(|_| Store::Sql.unavailable("the drain is stuck behind it"))?;
        let count = size.entries_per_shard;

        // One shard that is down must not hold up the others.
        let fetch = |span: &Span| self.redis.oldest_entries(span.shard, span.last, count);
        let mut taken = Vec::new();
        let mut failure = None;
        for fetched in join_all(spans.iter().map(fetch)).await {
            match fetched {
                Ok(of_shard) => taken.push(of_shard),
                Err(error) => failure = Some(error),
            }
        }

        let waiting: Vec<_> = taken.iter().flatten().collect();
        let mut deleted = 0;
        if !waiting.is_empty() {
            let bytes: usize = waiting.iter().map(|entry| entry.size()).sum();
            size.adapt(bytes.div_ceil(waiting.len()).max(1));
            self.store(&waiting).await?;
            let last_entries = taken.iter().filter_map(|of_shard| of_shard.last());
            let deletions = last_entries.map(|last| self.redis.delete_through(last));
            deleted = try_join_all(deletions).await?.into_iter().sum();
            self.drained.inc_by(waiting.len() as u64);
        }
        if let Some(error) = failure {
            return Err(error);
        }
        let was_full = taken.iter().any(|waiting| waiting.len() == count);
        Ok(if !was_full {
            Left::Nothing
        } else if deleted == 0 && waiting.len() >= ENTRIES_OF_A_BACKLOG {
            Left::MaybeMoreForAnother
        } else {
            Left::MaybeMore
        })
    }

    /// Afterwards SQL has each entry: applied, merged, or set aside.
    async fn store(&self, waiting: &[&Waiting]) -> StoreResult<()> {
        let mut entries = Vec::with_capacity(waiting.len());
        let mut unreadable = Vec::new();
        for &entry in waiting {
            match entry.decode() {
                Ok(committed) => entries.push(committed),
                Err(error) => {
                    tracing::error!(%error, "setting an outbox entry aside; see `daybit verify`");
                    unreadable.push(entry);
                }
            }
        }
        for forked in self.sql.ingest(&entries).await? {
            match apply_fork(&self.sql, &self.users, forked).await {
                Err(error) if error.is_unreadable_data() => {
                    let user = &forked.entry.user;
                    tracing::error!(%user, %error, "setting a fork aside; see `daybit verify`");
                    unreadable.extend(waiting.iter().find(|entry| entry.became(forked)));
                }
                merged => merged?,
            }
        }
        self.set_aside(&unreadable).await
    }

    async fn set_aside(&self, entries: &[&Waiting]) -> StoreResult<()> {
        if entries.is_empty() {
            return Ok(());
        }
        // A newer release changes the markers, and can read what it wrote.
        let shards = self.redis.ownership().await?;
        if shards.values().any(|shard| *shard == Ownership::Foreign) {
            return Err(StoreError::WrongRedis);
        }
        self.sql.set_entries_aside(entries).await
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

struct Draining {
    drain: Arc<Drain>,
    rota: Rota,
    /// As it stood before the last round, unless that failed.
    last_round: Mutex<Option<Activity>>,
}

impl Job for Draining {
    const NAME: &'static str = "drain";

    async fn round(&self) -> Result<Duration> {
        let redis = &self.drain.redis;
        let mut last_round = self.last_round.lock().await;
        let activity = redis.activity();
        let shards = if last_round.take() == Some(activity) {
            redis.shards_to_drain_when_idle(&self.rota).await
        } else {
            redis.shards_to_drain().await
        };
        let spans: Vec<_> = shards
            .into_iter()
            .map(|shard| Span { shard, last: None })
            .collect();
        let left = self.drain.round(&spans).await?;
        *last_round = Some(activity);
        Ok(match left {
            Left::MaybeMore => Duration::ZERO,
            Left::MaybeMoreForAnother => PAUSE_WHEN_OVERTAKEN,
            Left::Nothing => PAUSE,
        })
    }
}
