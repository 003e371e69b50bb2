//! Whether a check-in would work, and whether it would reach the ledger.
//!
//! Anyone may ask, so callers share the probes: their cost does not grow with the callers' number.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio::{sync::Mutex, task::JoinHandle, time::timeout};

use crate::store::redis::{EntryId, Redis};
use crate::store::{StoreResult, sql::Sql};

/// How long a verdict on the ledger is reused.
const FRESH_FOR: Duration = Duration::from_secs(1);
/// How long a caller waits for SQL. The probe itself goes on.
const SQL_PATIENCE: Duration = Duration::from_secs(1);
/// A busy server's probe may have to queue, but then its other writes get the lock.
const LONGEST_WITHOUT_LOCK: Duration = Duration::from_secs(5);
/// The age at which an outbox entry is overdue.
const STUCK_AFTER: Duration = Duration::from_secs(30);

/// Of a server on which check-ins work.
pub(crate) struct Readiness {
    /// SQL cannot be written, or the ledger is stuck.
    pub(crate) is_degraded: bool,
    pub(crate) eviction_policy: Option<String>,
}

pub(crate) struct Probes {
    redis: Arc<Redis>,
    sql: Arc<Sql>,
    last_redis_probe: Mutex<Option<RedisProbe>>,
    ledger: Mutex<LedgerWatch>,
    is_degraded: AtomicBool,
}

struct RedisProbe {
    started: Instant,
    eviction_policy: StoreResult<Option<String>>,
}

#[derive(Default)]
struct LedgerWatch {
    judged_at: Option<Instant>,
    /// A task of its own, so that no caller cuts it off in the middle of its transaction.
    sql_probe: Option<JoinHandle<()>>,
    progress: Progress,
}

/// Tells a drain that is behind from one that has stopped.
#[derive(Default)]
struct Progress {
    oldest: Option<Sighting>,
    /// When an entry that has since been drained was last seen to be the oldest.
    moved_after: Option<Instant>,
}

/// The oldest entry in the outbox.
#[derive(Clone, Copy)]
struct Sighting {
    entry: EntryId,
    first_seen: Instant,
    last_seen: Instant,
}

impl Probes {
    pub(crate) fn new(redis: Arc<Redis>, sql: Arc<Sql>) -> Self {
        Self {
            redis,
            sql,
            last_redis_probe: Mutex::default(),
            ledger: Mutex::default(),
            is_degraded: AtomicBool::new(false),
        }
    }

    /// Fails if a check-in would.
    pub(crate) async fn readiness(&self) -> StoreResult<Readiness> {
        let (eviction_policy, ()) = tokio::try_join!(self.check_redis(), async {
            self.judge_ledger().await;
            Ok(())
        })?;
        Ok(Readiness {
            is_degraded: self.is_degraded.load(Ordering::Relaxed),
            eviction_policy,
        })
    }

    /// Those who arrive during one probe share the next, so no answer is older than its question.
    async fn check_redis(&self) -> StoreResult<Option<String>> {
        let asked = Instant::now();
        let mut last = self.last_redis_probe.lock().await;
        if let Some(probe) = &*last
            && probe.started > asked
        {
            return probe.eviction_policy.clone();
        }
        let started = Instant::now();
        let (writable, policy) =
            tokio::join!(self.redis.check_writable(), self.redis.eviction_policy());
        let eviction_policy = writable.map(|()| policy);
        *last = Some(RedisProbe {
            started,
            eviction_policy: eviction_policy.clone(),
        });
        eviction_policy
    }

    /// Only one caller at a time waits for this. The others go by the last verdict.
    async fn judge_ledger(&self) {
        let Ok(mut watch) = self.ledger.try_lock() else {
            return;
        };
        if watch.judged_at.is_some_and(|at| at.elapsed() < FRESH_FOR) {
            return;
        }
        let (is_writable, backlog) =
            tokio::join!(self.is_sql_writable(&mut watch), self.redis.backlog());
        let is_stuck = match backlog {
            Ok(backlog) => {
                let now = Instant::now();
                watch.progress.note_oldest(backlog.oldest, now);
                watch.progress.is_stuck(now)
            }
            // The drain cannot read the outbox either.
            Err(_) => true,
        };
        self.is_degraded
            .store(is_stuck || !is_writable, Ordering::Relaxed);
        watch.judged_at = Some(Instant::now());
    }

    async fn is_sql_writable(&self, watch: &mut LedgerWatch) -> bool {
        if self.sql.has_had_write_lock_within(FRESH_FOR) {
            return true;
        }
        watch.sql_probe.take_if(|probe| probe.is_finished());
        let probe = watch.sql_probe.get_or_insert_with(|| {
            let sql = self.sql.clone();
            tokio::spawn(async move {
                if let Err(error) = sql.probe_write_lock().await {
                    tracing::warn!(%error, "the database cannot be written");
                }
            })
        });
        drop(timeout(SQL_PATIENCE, probe).await);
        self.sql.has_had_write_lock_within(LONGEST_WITHOUT_LOCK)
    }
}

impl Progress {
    fn note_oldest(&mut self, entry: Option<EntryId>, now: Instant) {
        let mut first_seen = now;
        match self.oldest {
            Some(before) if Some(before.entry) == entry => first_seen = before.first_seen,
            Some(before) => self.moved_after = Some(before.last_seen),
            None => {}
        }
        self.oldest = entry.map(|entry| Sighting {
            entry,
            first_seen,
            last_seen: now,
        });
    }

    fn is_stuck(&self, now: Instant) -> bool {
        let Some(oldest) = self.oldest else {
            return false;
        };
        let has_moved = self.moved_after.is_some_and(|at| now - at < STUCK_AFTER);
        // An id's time stays in the future after Redis's clock has been fast.
        let age = oldest
            .entry
            .written_at()
            .elapsed()
            .max(now - oldest.first_seen);
        age >= STUCK_AFTER && !has_moved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drain_that_is_behind_but_moving_is_not_stuck() {
        let now = Instant::now();
        let mut progress = Progress::default();
        for _ in 0..2 {
            progress.note_oldest(EntryId::parse("1000-0"), now);
            assert!(progress.is_stuck(now));
        }
        progress.note_oldest(EntryId::parse("1000-1"), now);
        assert!(!progress.is_stuck(now));
    }

    #[test]
    fn an_entry_with_an_id_from_the_future_becomes_overdue_too() {
        let entry = EntryId::parse("4000000000000-0");
        let start = Instant::now();
        let mut progress = Progress::default();
        progress.note_oldest(entry, start);
        assert!(!progress.is_stuck(start));
        progress.note_oldest(entry, start + STUCK_AFTER);
        assert!(progress.is_stuck(start + STUCK_AFTER));
    }
}
