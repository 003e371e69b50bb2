//! Gathers the state of the installation for the console and for the metrics.

use std::{sync::Arc, time::Duration};

use daybit_shared::wire::Operations;
use tokio::time::timeout;

use crate::backup::DailyBackups;
use crate::bitmaps::Cache;
use crate::boards::Boards;
use crate::db::Sql;
use crate::notices::notice_backlog;
use crate::retention::Archiver;
use crate::rule_changes::CatchUp;
use crate::rules::Context;
use crate::support::metrics::Metrics;
use crate::support::store_error::StoreResult;
use crate::users::count_users;
use crate::webhooks::Webhooks;

/// How long the console warns that the database has gone back to an earlier copy.
const GOING_BACK_SHOWN_FOR: Duration = Duration::from_hours(7 * 24);

/// A stalled database must not hold up a request for the metrics.
const SQL_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct Monitor {
    pub(crate) sql: Arc<Sql>,
    pub(crate) cache: Arc<Cache>,
    pub(crate) context: Arc<Context>,
    pub(crate) boards: Arc<Boards>,
    pub(crate) archiver: Arc<Archiver>,
    pub(crate) backups: Arc<DailyBackups>,
    pub(crate) catch_up: Arc<CatchUp>,
    pub(crate) webhooks: Arc<Webhooks>,
    pub(crate) metrics: Arc<Metrics>,
}

impl Monitor {
    pub(crate) async fn operations(&self) -> StoreResult<Operations> {
        let went_back = self.sql.went_back_at().await?;
        let went_back = went_back.filter(|at| at.elapsed() < GOING_BACK_SHOWN_FOR);
        Ok(Operations {
            users: count_users(&self.sql).await?,
            redis_shards_behind: self.cache.shards_behind() as u64,
            boards_behind: self.boards.is_behind().await?,
            database_went_back_at: went_back.map(|at| at.timestamp().to_date_time()),
            last_archive: self.archiver.last_finished().map(|at| at.to_date_time()),
            backups: self.backups.state(),
            webhooks: self.webhooks.states().await?,
            clock_leap: self.context.clock.unconfirmed_jump(),
            catch_up: self.catch_up.state().await?,
            notices: notice_backlog(&self.sql, &self.context).await?,
        })
    }

    /// Renders the metrics. If a store is down, its gauges keep their last value and the request
    /// still succeeds, because metrics matter most during an outage.
    pub(crate) async fn metrics_text(&self) -> String {
        let endpoints = timeout(SQL_TIMEOUT, self.webhooks.states());
        let notices = timeout(SQL_TIMEOUT, notice_backlog(&self.sql, &self.context));
        let (endpoints, notices) = tokio::join!(endpoints, notices);
        self.metrics
            .shards_behind
            .set(self.cache.shards_behind() as i64);
        let last_backup = self.backups.state().and_then(|backups| backups.last);
        self.metrics
            .last_backup
            .set(last_backup.map_or(0, |at| at.timestamp()));
        if let Ok(Ok(notices)) = notices {
            let notices = notices.unwrap_or_default();
            self.metrics.notices_due.set(notices.due.cast_signed());
            self.metrics
                .notice_lag
                .set(notices.lag_seconds.cast_signed());
        }
        if let Ok(Ok(endpoints)) = endpoints {
            // A removed endpoint's gauges go when its events have been moved or discarded.
            self.metrics.backlog.reset();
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
