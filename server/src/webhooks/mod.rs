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
mod registration;
mod retries;
mod sender;
mod test_event;
mod throttle;

use std::sync::Arc;

use daybit_shared::wire::{
    EndpointChoice, EndpointState, FailedDeliveries, MoveDeliveries, Resend, TestResult,
};
use futures_util::future::join_all;

pub(crate) use self::queue::{
    FailureState, delete_events, export_deliveries, move_queues, restore_deliveries,
};
pub(crate) use self::registration::register_endpoints;

use self::endpoint::Endpoint;
use self::queue::{
    ResendFilter, drop_removed, end_waits, load_endpoint_state, load_failed_deliveries,
    load_registered, load_removed, queue_again, queue_deliveries, queue_for_removed,
    queued_through, release_endpoints,
};
use self::retries::RetryPolicy;
use self::sender::Sender;
use self::test_event::send_test_event;
use crate::clock::Clock;
use crate::config::{Config, Webhook};
use crate::db::{Position, ServerId, Sql};
use crate::ledger::Page;
use crate::support::error::{Error, Result, require};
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

    /// The configured endpoints, and then the removed ones that are still owed events.
    pub(crate) async fn states(&self) -> StoreResult<Vec<EndpointState>> {
        let mut states = Vec::new();
        for Sender { endpoint, .. } in &self.senders {
            let state =
                load_endpoint_state(&self.sql, &endpoint.name, &endpoint.label, Position::END);
            states.extend(state.await?);
        }
        let mut removed = self.sql.read(async |db| load_removed(db).await).await?;
        removed.retain(|removed| self.sender(&removed.name).is_none());
        for removed in removed {
            let label = Webhook::masked("removed", &removed.name);
            let state = load_endpoint_state(&self.sql, &removed.name, &label, removed.removed_at);
            let owed = state
                .await?
                .filter(|state| state.waiting + state.set_aside > 0);
            states.extend(owed.map(|state| EndpointState {
                is_removed: true,
                ..state
            }));
        }
        Ok(states)
    }

    /// Gives a removed endpoint's events to a configured one, and returns how many.
    pub(crate) async fn move_events(&self, request: &MoveDeliveries) -> Result<u64> {
        self.check_is_removed(&request.endpoint)?;
        if self.sender(&request.to).is_none() {
            return Err(unknown_endpoint("to"));
        }
        Ok(drop_removed(&self.sql, &request.endpoint, Some(&request.to)).await?)
    }

    /// Gives up a removed endpoint's events, and returns how many.
    pub(crate) async fn discard_events(&self, endpoint: &str) -> Result<u64> {
        self.check_is_removed(endpoint)?;
        Ok(drop_removed(&self.sql, endpoint, None).await?)
    }
    /// Whether an endpoint has ever been configured. One that comes back gets the events in between.
    pub(crate) async fn has_any_endpoint(&self) -> StoreResult<bool> {
        let registered = self.sql.read(async |db| load_registered(db).await).await?;
        Ok(!registered.is_empty())
    }

    /// Queues every event that has been stored so far, so that the deliveries show all that is owed.
    pub(crate) async fn queue_now(&self) -> StoreResult<()> {
        let end = self.sql.sequences().await?.feed_end;
        for Sender { endpoint, .. } in &self.senders {
            while queued_through(&self.sql, &endpoint.name).await? < end {
                queue_deliveries(&self.sql, &endpoint.name, &endpoint.kinds).await?;
            }
        }
        queue_for_removed(&self.sql).await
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
        match choice.endpoint.as_deref().filter(|name| !name.is_empty()) {
            Some(name) => Ok(vec![
                self.sender(name)
                    .ok_or_else(|| unknown_endpoint("endpoint"))?,
            ]),
            None => Ok(self.senders.iter().collect()),
        }
    }

    fn sender(&self, name: &str) -> Option<&Sender> {
        self.senders
            .iter()
            .find(|sender| sender.endpoint.name == name)
    }

    fn check_is_removed(&self, endpoint: &str) -> Result<()> {
        require!(
            self.sender(endpoint).is_none(),
            "endpoint: it is still in the configuration, so it keeps its events"
        );
        Ok(())
    }
}

fn unknown_endpoint(field: &str) -> Error {
    Error::Invalid(format!(
        "{field}: no configured webhook has that name; GET /v1/operations lists them"
    ))
}
