//! The readiness probe: whether a check-in would work, and whether Redis is serving the reads.
//!
//! Anyone may ask, so callers share one recent result. More callers therefore add no load.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::{sync::Mutex, time::timeout};

use crate::bitmaps::Replicator;
use crate::db::Sql;
use crate::support::store_error::{Store, StoreResult};

/// How long a verdict is reused.
const FRESH_FOR: Duration = Duration::from_millis(500);
const WRITE_TIMEOUT: Duration = Duration::from_secs(3);

/// The state of a server on which check-ins work.
#[derive(Clone, Copy)]
pub(crate) enum Readiness {
    Whole,
    /// SQL is answering some or all of the reads that Redis should.
    Degraded,
}

pub(crate) struct Probes {
    sql: Arc<Sql>,
    replicator: Arc<Replicator>,
    last_verdict: Mutex<Option<(Instant, StoreResult<Readiness>)>>,
}

impl Probes {
    pub(crate) fn new(sql: Arc<Sql>, replicator: Arc<Replicator>) -> Self {
        Self {
            sql,
            replicator,
            last_verdict: Mutex::default(),
        }
    }

    /// Returns an error if a check-in would fail.
    pub(crate) async fn readiness(&self) -> StoreResult<Readiness> {
        let mut last = self.last_verdict.lock().await;
        if let Some((at, verdict)) = &*last
            && at.elapsed() < FRESH_FOR
        {
            return verdict.clone();
        }
        let verdict = self.probe().await;
        *last = Some((Instant::now(), verdict.clone()));
        verdict
    }

    async fn probe(&self) -> StoreResult<Readiness> {
        if !self.sql.has_written_within(FRESH_FOR) {
            let writing = timeout(WRITE_TIMEOUT, self.sql.try_write());
            writing.await.map_err(|_| Store::Sql.too_slow())??;
        }
        Ok(if self.replicator.is_up_to_date().await {
            Readiness::Whole
        } else {
            Readiness::Degraded
        })
    }
}
