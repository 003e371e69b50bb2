//! The job for one endpoint. It holds the endpoint's lease, and runs the delivery loop meanwhile.

use std::{sync::Arc, time::Duration};

use prometheus::IntCounterVec;
use tokio::time::{Instant, sleep, timeout_at};

use super::delivery_loop::DeliveryLoop;
use super::endpoint::Endpoint;
use super::queue::lease_endpoint;
use super::retries::RetryPolicy;
use crate::clock::Clock;
use crate::db::{ServerId, Sql};
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

const LEASE: Duration = Duration::from_secs(8);
const RENEWAL: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Sender {
    pub(super) sql: Arc<Sql>,
    pub(super) clock: Arc<Clock>,
    pub(super) server: ServerId,
    pub(super) endpoint: Arc<Endpoint>,
    pub(super) retries: RetryPolicy,
    pub(super) attempts: IntCounterVec,
}

impl Job for Sender {
    const NAME: &'static str = "webhooks";

    /// A round lasts for as long as this server holds the lease.
    async fn round(&self) -> Result<Duration> {
        let Some(safe_until) = self.take_lease().await? else {
            return Ok(RENEWAL / 2);
        };
        // Losing the lease drops the requests in flight.
        tokio::select! {
            lost = self.renew_until_lost(safe_until) => lost?,
            failed = DeliveryLoop::new(self).until_error() => failed?,
        }
        Ok(RENEWAL)
    }
}

impl Sender {
    /// Takes or renews the lease. Returns the instant by which sending must stop, a little before
    /// another server may start, or `None` if another server has the lease.
    async fn take_lease(&self) -> StoreResult<Option<Instant>> {
        let safe_until = Instant::now() + LEASE - RENEWAL / 2;
        let lease = lease_endpoint(
            &self.sql,
            &self.endpoint.name,
            self.server,
            RealTime::now() + LEASE,
        );
        Ok(lease.await?.then_some(safe_until))
    }

    async fn renew_until_lost(&self, mut safe_until: Instant) -> StoreResult<()> {
        loop {
            let renewal = async {
                sleep(RENEWAL).await;
                self.take_lease().await
            };
            let Ok(renewed) = timeout_at(safe_until, renewal).await else {
                return Ok(());
            };
            match renewed? {
                Some(later) => safe_until = later,
                None => return Ok(()),
            }
        }
    }
}
