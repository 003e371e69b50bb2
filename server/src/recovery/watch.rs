//! Compares each shard with SQL whenever Redis has restarted or failed over, and holds its writes
//! until those that it lost are back.
//!
//! Check-ins need only Redis, so the hold has a limit. What is written after it on a record that is
//! behind, the drain merges.

use std::{pin::pin, sync::Arc, time::Duration};

use tokio::sync::{Mutex, Notify};
use tokio::time::timeout;

use super::Mender;
use crate::error::Result;
use crate::jobs::{Job, Supervisor};
use crate::store::redis::{Activity, Glance, Redis, Rota, ShardState};
use crate::store::sql::{ShardMarks, Sql};
use crate::store::{Store, StoreResult};

const PAUSE: Duration = Duration::from_secs(1);
const SQL_PATIENCE: Duration = Duration::from_secs(1);
const LONGEST_HOLD: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub(crate) struct Watch {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
    pub(crate) mender: Arc<Mender>,
    /// Told when a commit is held.
    pub(crate) epoch_changed: Arc<Notify>,
}

/// What SQL says before Redis is asked. In that order, a sound Redis is never behind it.
struct SqlView {
    marks: ShardMarks,
    has_users_to_mend: bool,
}

struct Watching {
    watch: Watch,
    rota: Rota,
    /// As it stood before the last round, unless that failed.
    last_round: Mutex<Option<Activity>>,
}

impl Job for Watching {
    const NAME: &'static str = "recovery";
    const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(200);

    async fn round(&self) -> Result<Duration> {
        let watch = &self.watch;
        let mut last_round = self.last_round.lock().await;
        let activity = watch.redis.activity();
        let is_idle = last_round.take() == Some(activity);
        if !is_idle || !watch.looks_settled(&self.rota).await {
            watch.check().await?;
        }
        *last_round = Some(activity);
        drop(timeout(PAUSE, watch.epoch_changed.notified()).await);
        Ok(Duration::ZERO)
    }
}

impl Watch {
    pub(crate) fn start_job(&self, jobs: &mut Supervisor) {
        jobs.start(Watching {
            watch: self.clone(),
            rota: Rota::default(),
            last_round: Mutex::default(),
        });
    }

    /// Far cheaper than `check`, which is left to report any failure.
    async fn looks_settled(&self, rota: &Rota) -> bool {
        let in_sql = timeout(SQL_PATIENCE, self.ask_sql());
        let (Ok(Ok(in_sql)), Ok(shards)) = tokio::join!(in_sql, self.redis.glance(rota)) else {
            return false;
        };
        let is_settled = |seen: &Glance| {
            let epoch_in_sql = in_sql.marks.of(seen.shard).epoch;
            seen.is_open && !seen.is_suspect && epoch_in_sql.as_ref() == Some(&seen.epoch)
        };
        !in_sql.has_users_to_mend && shards.iter().all(is_settled)
    }

    /// When this succeeds, Redis has all that SQL had when it was called.
    pub(crate) async fn check(&self) -> Result<()> {
        let in_sql = timeout(SQL_PATIENCE, self.ask_sql()).await;
        let observation = self.redis.observe().await;
        let mut held = observation.shards.clone();
        held.retain(|state| !state.is_open);

        let in_sql = match in_sql.unwrap_or_else(|_| Err(Store::Sql.too_slow())) {
            Ok(in_sql) => in_sql,
            Err(error) => {
                self.redis.open(&held).await?;
                return Err(error.into());
            }
        };
        let marks = &in_sql.marks;
        let mut changed = observation.shards;
        changed.retain(|state| has_changed(state, marks));
        let may_have_lost =
            in_sql.has_users_to_mend || changed.iter().any(|state| marks.is_ahead_of(state));

        if may_have_lost {
            let mut catching_up = pin!(self.catch_up(&changed));
            let early = timeout(LONGEST_HOLD, &mut catching_up).await;
            self.redis.open(&held).await?;
            match early {
                Ok(result) => result?,
                Err(_) => catching_up.await?,
            }
        } else if !changed.is_empty() {
            self.redis.open(&held).await?;
            self.catch_up(&changed).await?;
        }
        observation
            .failure
            .map_or(Ok(()), |failure| Err(failure.into()))
    }

    async fn ask_sql(&self) -> StoreResult<SqlView> {
        Ok(SqlView {
            marks: self.sql.shard_marks().await?,
            has_users_to_mend: !self.sql.users_to_mend(None, 1).await?.is_empty(),
        })
    }

    async fn catch_up(&self, changed: &[ShardState]) -> Result<()> {
        if !changed.is_empty() {
            let users = self.sql.begin_epochs(changed).await?;
            if users > 0 {
                tracing::warn!(
                    users,
                    "Redis has gone back in time; comparing recent writers with SQL"
                );
            }
            self.redis.clear_suspicion(changed).await?;
        }
        self.mender.mend_noted_users().await
    }
}

fn has_changed(state: &ShardState, marks: &ShardMarks) -> bool {
    !state.is_open
        || state.suspect_after.is_some()
        || marks.of(state.shard).epoch.as_ref() != Some(&state.epoch)
        || marks.is_ahead_of(state)
}
