//! How the installation is doing.

use chrono::DateTime;
use daybit_shared::wire::{EndpointState, Operations};
use futures_util::future::try_join_all;

use super::{Pace, Result, Service};
use crate::{clock::real_millis, store::error::StoreResult};

impl Service {
    /// Fails if a check-in would.
    pub(crate) async fn check_redis(&self) -> StoreResult<()> {
        self.redis.check_writable().await
    }

    pub(crate) async fn operations(&self) -> Result<Operations> {
        Ok(Operations {
            outbox: self.redis.outbox_backlog().await?.0,
            users: self.sql.count_users(None).await?,
            archive_due: self
                .sql
                .count_users(Some(self.due(Pace::Background)))
                .await?,
            last_archive: Some(self.metrics.archive_finished.get())
                .filter(|at| *at > 0)
                .and_then(DateTime::from_timestamp_secs),
            webhooks: self.endpoints().await?,
        })
    }

    async fn endpoints(&self) -> StoreResult<Vec<EndpointState>> {
        try_join_all(
            self.config
                .webhooks
                .iter()
                .map(|webhook| self.sql.endpoint_state(webhook.name())),
        )
        .await
    }

    /// Gauges whose store is down keep their last value: metrics matter most just then.
    pub(crate) async fn metrics_text(&self) -> String {
        let endpoints = tokio::time::timeout(std::time::Duration::from_secs(1), self.endpoints());
        let (backlog, endpoints) = tokio::join!(self.redis.outbox_backlog(), endpoints);
        if let Ok((entries, oldest)) = backlog {
            self.metrics.outbox.set(entries as i64);
            self.metrics
                .outbox_lag
                .set(oldest.map_or(0, |since| (real_millis() - since).max(0) / 1000));
        }
        for state in endpoints.into_iter().flatten().flatten() {
            self.metrics
                .backlog
                .with_label_values(&[&*state.endpoint, "waiting"])
                .set(state.waiting as i64);
            self.metrics
                .backlog
                .with_label_values(&[&*state.endpoint, "set_aside"])
                .set(state.set_aside as i64);
        }
        self.metrics.text()
    }
}
