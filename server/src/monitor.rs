//! How the installation is doing.

use std::{sync::Arc, time::Duration};

use daybit_shared::wire::Operations;
use tokio::time::timeout;

use crate::metrics::Metrics;
use crate::notices::Ringer;
use crate::store::{StoreResult, redis::Redis, sql::Sql};
use crate::{
    upkeep::{Archiver, CatchUp},
    webhooks::Webhooks,
};

/// Whoever asks how things are must not be kept waiting by a stalled database.
const SQL_PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Monitor {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
    pub(crate) archiver: Arc<Archiver>,
    pub(crate) catch_up: Arc<CatchUp>,
    pub(crate) ringer: Arc<Ringer>,
    pub(crate) webhooks: Arc<Webhooks>,
    pub(crate) metrics: Arc<Metrics>,
}

impl Monitor {
    pub(crate) async fn operations(&self) -> StoreResult<Operations> {
        Ok(Operations {
            outbox: self.redis.backlog().await?.entries,
            set_aside_entries: self.sql.count_set_aside_entries().await?,
            users: self.sql.count_users().await?,
            archive_due: self.archiver.count_due_users().await?,
            last_archive: self.archiver.last_finished().map(|at| at.to_date_time()),
            webhooks: self.webhooks.states().await?,
            upgrade: self.sql.upgrade_state().await?,
            clock_leap: self.archiver.doubted_leap(),
            catch_up: self.catch_up.state().await?,
            notices: self.ringer.backlog().await?,
            eviction_policy: self.redis.eviction_policy().await,
        })
    }

    /// Gauges whose store is down keep their last value: metrics matter most just then.
    pub(crate) async fn metrics_text(&self) -> String {
        let endpoints = timeout(SQL_PATIENCE, self.webhooks.states());
        let notices = timeout(SQL_PATIENCE, self.ringer.backlog());
        let (backlog, endpoints, notices) = tokio::join!(self.redis.backlog(), endpoints, notices);
        if let Ok(Ok(notices)) = notices {
            let notices = notices.unwrap_or_default();
            self.metrics.notices_due.set(notices.due.cast_signed());
            self.metrics
                .notice_lag
                .set(notices.lag_seconds.cast_signed());
        }
        if let Ok(backlog) = backlog {
            let lag = backlog
                .oldest
                .map_or(Duration::ZERO, |oldest| oldest.written_at().elapsed());
            self.metrics.outbox.set(backlog.entries.cast_signed());
            self.metrics.outbox_lag.set(lag.as_secs().cast_signed());
        }
        if let Ok(Ok(endpoints)) = endpoints {
            for endpoint in endpoints {
                let gauge = |state| {
                    self.metrics
                        .backlog
                        .with_label_values(&[&*endpoint.label, state])
                };
                gauge("waiting").set(endpoint.waiting.cast_signed());
                gauge("set_aside").set(endpoint.set_aside.cast_signed());
            }
        }
        self.metrics.text()
    }
}
