//! One endpoint's job: hold its lease, and meanwhile send what is due.

use std::{sync::Arc, time::Duration};

use futures_util::{StreamExt, stream};
use prometheus::IntCounterVec;
use tokio::time::{Instant, sleep, timeout_at};

use super::endpoint::{Endpoint, Failure};
use super::retries::RetryPolicy;
use crate::store::sql::{Attempt, AttemptResult, Delivery, Sql};
use crate::store::{ServerId, StoreResult};
use crate::{clock::RealTime, error::Result, jobs::Job};

const LEASE: Duration = Duration::from_secs(8);
const RENEWAL: Duration = Duration::from_secs(2);
const IDLE_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_OUTAGE_PAUSE: Duration = Duration::from_secs(10);
const EVENTS_PER_ROUND: u32 = 128;
const REQUESTS_AT_ONCE: usize = 16;

#[derive(Clone)]
pub(super) struct Sender {
    pub(super) sql: Arc<Sql>,
    pub(super) server: ServerId,
    pub(super) endpoint: Arc<Endpoint>,
    pub(super) retries: RetryPolicy,
    pub(super) attempts: IntCounterVec,
}

impl Job for Sender {
    const NAME: &'static str = "webhooks";

    /// Lasts for as long as this server holds the lease.
    async fn round(&self) -> Result<Duration> {
        let Some(safe_until) = self.take_lease().await? else {
            return Ok(RENEWAL / 2);
        };
        // Losing the lease drops the requests in flight.
        tokio::select! {
            lost = self.renew_until_lost(safe_until) => lost?,
            failed = self.send_until_error() => failed?,
        }
        Ok(RENEWAL)
    }
}

impl Sender {
    /// The instant by which sending must have stopped: a little before another server may start.
    async fn take_lease(&self) -> StoreResult<Option<Instant>> {
        let safe_until = Instant::now() + LEASE - RENEWAL / 2;
        let lease =
            self.sql
                .lease_endpoint(&self.endpoint.name, self.server, RealTime::now() + LEASE);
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

    async fn send_until_error(&self) -> StoreResult<()> {
        let name = &self.endpoint.name;
        let mut outage_rounds = 0;
        loop {
            let has_queued = self
                .sql
                .queue_deliveries(name, &self.endpoint.kinds)
                .await?;
            // While the receiver is down, one event at a time is enough to notice it come back.
            let limit = if outage_rounds > 0 {
                1
            } else {
                EVENTS_PER_ROUND
            };
            let asked = Instant::now();
            let due = self.sql.due_deliveries(name, limit).await?;
            if due.is_empty() {
                // Looking through a long backlog is slow, and must not take up the database.
                let rest = asked.elapsed() * 10;
                sleep(if has_queued {
                    rest
                } else {
                    rest.max(IDLE_PAUSE)
                })
                .await;
                continue;
            }

            let attempts: Vec<_> = stream::iter(due)
                .map(|delivery| self.attempt(delivery))
                .buffer_unordered(REQUESTS_AT_ONCE)
                .collect()
                .await;
            self.sql.record_attempts(name, &attempts).await?;

            let is_unreachable =
                |attempt: &Attempt| matches!(attempt.result, AttemptResult::Unreachable { .. });
            if attempts.iter().all(is_unreachable) {
                outage_rounds += 1;
                sleep(
                    self.retries
                        .pause_after(outage_rounds)
                        .min(LONGEST_OUTAGE_PAUSE),
                )
                .await;
            } else {
                outage_rounds = 0;
            }
        }
    }

    async fn attempt(&self, delivery: Delivery) -> Attempt {
        let endpoint = self.endpoint.name.as_str();
        let refusals = delivery.refusals + 1;
        let result = match self.endpoint.send(&delivery.event).await {
            Ok(()) => AttemptResult::Delivered,
            Err(Failure::Unreachable(error)) => AttemptResult::Unreachable { error },
            Err(Failure::Refused(error)) if refusals < self.retries.most_attempts => {
                let retry_at = RealTime::now() + self.retries.pause_after(refusals);
                AttemptResult::Refused { error, retry_at }
            }
            Err(Failure::Refused(error)) => {
                let event = delivery.event.id;
                tracing::warn!(endpoint, event, error, "a webhook was set aside");
                AttemptResult::SetAside { error }
            }
        };
        self.attempts
            .with_label_values(&[endpoint, metric_label(&result)])
            .inc();
        Attempt {
            position: delivery.position,
            result,
        }
    }
}

fn metric_label(result: &AttemptResult) -> &'static str {
    match result {
        AttemptResult::Delivered => "delivered",
        AttemptResult::Unreachable { .. } => "unreachable",
        AttemptResult::Refused { .. } => "refused",
        AttemptResult::SetAside { .. } => "set_aside",
    }
}
