//! Sends events to webhook endpoints: at least once, and in order for each user.
//!
//! Each endpoint has a cursor in the feed, and a delivery row for each event that waits to be sent
//! to it. One server at a time holds an endpoint's lease and sends. All of this is in SQL, so
//! another server can take over where that one stopped.

mod delivery_loop;
mod endpoint;
mod failure;
mod in_flight;
mod queue;
mod retries;
mod sender;
mod test_event;
mod throttle;

use std::sync::Arc;

use daybit_shared::wire::{EndpointChoice, EndpointState, FailedDeliveries, Resend, TestResult};
use futures_util::future::{join_all, try_join_all};

pub(crate) use self::queue::{FailureState, delete_events};

use self::endpoint::Endpoint;
use self::queue::{
    ResendFilter, end_waits, load_endpoint_state, load_failed_deliveries, queue_again,
    register_endpoint, release_endpoints, rename_endpoint,
};
use self::retries::RetryPolicy;
use self::sender::Sender;
use self::test_event::send_test_event;
use crate::clock::Clock;
use crate::config::Config;
use crate::db::{ServerId, Sql};
use crate::ledger::Page;
use crate::support::error::{Error, Result};
use crate::support::jobs::Supervisor;
use crate::support::metrics::Metrics;
use crate::support::store_error::StoreResult;

pub(crate) struct Webhooks {
    sql: Arc<Sql>,
    server: ServerId,
    senders: Vec<Sender>,
}

impl Webhooks {
    pub(crate) fn new(
        sql: Arc<Sql>,
        clock: &Arc<Clock>,
        config: &Config,
        metrics: &Metrics,
    ) -> anyhow::Result<Self> {
        let server = ServerId::random();
        let mut senders = Vec::new();
        for webhook in &config.webhooks {
            let endpoint = Endpoint::new(webhook, &config.delivery)?;
            senders.push(Sender {
                sql: sql.clone(),
                clock: clock.clone(),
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

    /// Releases this server's leases, so that another can take over at once. The jobs must have
    /// stopped.
    pub(crate) async fn release(&self) -> StoreResult<()> {
        if self.senders.is_empty() {
            return Ok(());
        }
        release_endpoints(&self.sql, self.server).await
    }

    pub(crate) async fn states(&self) -> StoreResult<Vec<EndpointState>> {
        let endpoints = self.senders.iter().map(|sender| &sender.endpoint);
        let states = endpoints
            .map(|endpoint| load_endpoint_state(&self.sql, &endpoint.name, &endpoint.label));
        try_join_all(states).await
    }

    pub(crate) async fn failed(
        &self,
        state: FailureState,
        page: Page,
    ) -> StoreResult<FailedDeliveries> {
        let failed = load_failed_deliveries(&self.sql, state, page.after, page.limit).await?;
        Ok(FailedDeliveries {
            next: page.next(&failed),
            deliveries: failed.into_iter().map(|failed| failed.item).collect(),
        })
    }

    /// Queues set-aside events again, and returns how many. An empty field matches any.
    pub(crate) async fn resend(&self, request: &Resend) -> StoreResult<u64> {
        let filter = ResendFilter {
            endpoint: request.endpoint.as_deref().filter(|name| !name.is_empty()),
            event_id: request.event.as_deref().filter(|id| !id.is_empty()),
        };
        queue_again(&self.sql, filter).await
    }

    /// Ends the chosen endpoints' holds and retry delays. Returns how many failing events are due
    /// again.
    pub(crate) async fn send_now(&self, choice: &EndpointChoice) -> Result<u64> {
        let mut failing = 0;
        for sender in self.chosen(choice)? {
            failing += end_waits(&self.sql, &sender.endpoint.name).await?;
        }
        Ok(failing)
    }

    pub(crate) async fn test(&self, choice: &EndpointChoice) -> Result<Vec<TestResult>> {
        let senders = self.chosen(choice)?.into_iter();
        let tests =
            senders.map(|sender| send_test_event(&sender.endpoint, sender.clock.moment().now));
        Ok(join_all(tests).await)
    }

    fn chosen(&self, choice: &EndpointChoice) -> Result<Vec<&Sender>> {
        let mut senders = self.senders.iter();
        let Some(name) = choice.endpoint.as_deref().filter(|name| !name.is_empty()) else {
            return Ok(senders.collect());
        };
        match senders.find(|sender| sender.endpoint.name == name) {
            Some(sender) => Ok(vec![sender]),
            None => Err(Error::Invalid(
                "endpoint: no webhook has that name; GET /v1/operations lists them".into(),
            )),
        }
    }
}

/// Registers the configured endpoints. A new one gets only the events that are stored after this.
pub(crate) async fn register_endpoints(sql: &Sql, config: &Config) -> StoreResult<()> {
    for webhook in &config.webhooks {
        let name = webhook.name();
        // An endpoint that has just been given a name keeps its progress.
        let unnamed = webhook.default_name();
        if config.webhooks.iter().all(|other| other.name() != unnamed) {
            rename_endpoint(sql, &unnamed, &name).await?;
        }
        register_endpoint(sql, &name).await?;
    }
    Ok(())
}
