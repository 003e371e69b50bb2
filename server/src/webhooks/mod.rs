//! Sends each endpoint its events: at least once, and in order for each user.
//!
//! One server at a time holds an endpoint's lease. Progress is in SQL, so another takes over where
//! it stopped.

mod endpoint;
mod retries;
mod sender;

use std::sync::Arc;

use daybit_shared::wire::{EndpointState, FailedDeliveries, Resend};
use futures_util::future::try_join_all;

use self::{endpoint::Endpoint, retries::RetryPolicy, sender::Sender};
use crate::store::sql::{ResendFilter, Sql};
use crate::store::{ServerId, StoreResult};
use crate::{config::Config, jobs::Supervisor, ledger::Page, metrics::Metrics};

pub(crate) struct Webhooks {
    sql: Arc<Sql>,
    server: ServerId,
    senders: Vec<Sender>,
}

impl Webhooks {
    pub(crate) async fn register(
        sql: Arc<Sql>,
        config: &Config,
        metrics: &Metrics,
    ) -> anyhow::Result<Self> {
        let server = ServerId::random();
        let mut senders = Vec::new();
        for webhook in &config.webhooks {
            let endpoint = Endpoint::new(webhook, &config.delivery)?;
            sql.register_endpoint(&endpoint.name).await?;
            senders.push(Sender {
                sql: sql.clone(),
                server,
                endpoint: Arc::new(endpoint),
                retries: RetryPolicy::new(&config.delivery),
                attempts: metrics.deliveries.clone(),
            });
        }
        Ok(Self {
            sql,
            server,
            senders,
        })
    }

    pub(crate) fn start_jobs(&self, jobs: &mut Supervisor) {
        for sender in &self.senders {
            jobs.start(sender.clone());
        }
    }

    /// Lets another server take over at once. The jobs must have stopped.
    pub(crate) async fn release(&self) -> StoreResult<()> {
        if self.senders.is_empty() {
            return Ok(());
        }
        self.sql.release_endpoints(self.server).await
    }

    pub(crate) async fn states(&self) -> StoreResult<Vec<EndpointState>> {
        let states = self
            .senders
            .iter()
            .map(|sender| self.sql.endpoint_state(&sender.endpoint.name));
        try_join_all(states).await
    }

    pub(crate) async fn failed(&self, page: Page) -> StoreResult<FailedDeliveries> {
        let failed = self.sql.failed_deliveries(page.after, page.limit).await?;
        Ok(FailedDeliveries {
            next: page.next(&failed),
            deliveries: failed.into_iter().map(|failed| failed.item).collect(),
        })
    }

    /// Queues events that were set aside again, and says how many. An empty field matches any.
    pub(crate) async fn resend(&self, request: &Resend) -> StoreResult<u64> {
        let filter = ResendFilter {
            endpoint: request.endpoint.as_deref().filter(|name| !name.is_empty()),
            event_id: request.event.as_deref().filter(|id| !id.is_empty()),
        };
        self.sql.resend(filter).await
    }
}
