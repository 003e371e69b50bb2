//! Sends one endpoint its events: at least once, and in order for each user.
//!
//! One server at a time holds an endpoint's lease. Progress is in SQL, so another takes over where it stopped.

use std::{error::Error, sync::Arc, time::Duration};

use futures_util::{StreamExt, stream};
use reqwest::{Client, header::CONTENT_TYPE, redirect::Policy};
use standardwebhooks::{HEADER_WEBHOOK_ID, HEADER_WEBHOOK_SIGNATURE, HEADER_WEBHOOK_TIMESTAMP};
use tokio::time::Instant;

use crate::service::{Result, Service};
use crate::store::sql::{Attempt, Delivery};
use crate::{clock::real_millis, config};

const LEASE: Duration = Duration::from_secs(8);
const RENEWAL: Duration = Duration::from_secs(2);
const IDLE_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_OUTAGE_PAUSE: Duration = Duration::from_secs(10);
const EVENTS_PER_ROUND: i64 = 128;
const REQUESTS_AT_ONCE: usize = 16;

pub(super) struct Sender {
    name: String,
    webhook: config::Webhook,
    signer: standardwebhooks::Webhook,
    client: Client,
    owner: i64,
}

enum Failure {
    /// No connection was made, so it is no fault of this event's.
    Unreachable(String),
    Refused(String),
}

impl Sender {
    pub(super) fn new(
        webhook: &config::Webhook,
        delivery: &config::Delivery,
        owner: i64,
    ) -> anyhow::Result<Self> {
        let timeout = Duration::from_secs(delivery.timeout_seconds.into());
        let client = Client::builder()
            .timeout(timeout)
            .connect_timeout(timeout / 2)
            .redirect(Policy::none());
        let client = client
            .user_agent(concat!("daybit/", env!("CARGO_PKG_VERSION")))
            .build()?;
        let signer = standardwebhooks::Webhook::new(&webhook.secret)?;
        Ok(Self {
            name: webhook.name(),
            webhook: webhook.clone(),
            signer,
            client,
            owner,
        })
    }

    /// Sends for as long as this server holds the lease. Returns how long to wait before asking for it again.
    pub(super) async fn run(self: Arc<Self>, service: Arc<Service>) -> Result<Duration> {
        let Some(mut safe_until) = self.lease(&service).await? else {
            return Ok(RENEWAL / 2);
        };
        let hold = async {
            loop {
                let renewal = async {
                    tokio::time::sleep(RENEWAL).await;
                    self.lease(&service).await
                };
                match tokio::time::timeout_at(safe_until, renewal)
                    .await
                    .unwrap_or(Ok(None))?
                {
                    Some(later) => safe_until = later,
                    None => return Ok(RENEWAL),
                }
            }
        };
        tokio::select! {
            lost = hold => lost,
            failed = self.send_for_ever(&service) => failed,
        }
    }

    /// The instant by which sending must have stopped: a little before another server may start.
    async fn lease(&self, service: &Service) -> Result<Option<Instant>> {
        let (asked, now) = (Instant::now(), real_millis());
        let is_held = service
            .sql
            .lease_endpoint(&self.name, self.owner, now, now + LEASE.as_millis() as i64)
            .await?;
        Ok(is_held.then_some(asked + LEASE - RENEWAL / 2))
    }

    async fn send_for_ever(&self, service: &Service) -> Result<Duration> {
        let (policy, mut outage_rounds) = (&service.config.delivery, 0);
        loop {
            let has_queued = service
                .sql
                .queue_deliveries(&self.name, self.webhook.types.as_deref())
                .await?;
            // While the receiver is down, one event at a time is enough to notice it come back.
            let limit = if outage_rounds > 0 {
                1
            } else {
                EVENTS_PER_ROUND
            };
            let asked = Instant::now();
            let due = service
                .sql
                .due_deliveries(&self.name, real_millis(), limit)
                .await?;
            if due.is_empty() {
                // Looking through a long backlog is slow, and must not take up the database.
                tokio::time::sleep((asked.elapsed() * 10).max(if has_queued {
                    Duration::ZERO
                } else {
                    IDLE_PAUSE
                }))
                .await;
                continue;
            }
            let sent =
                stream::iter(due).map(|delivery| async { (self.send(&delivery).await, delivery) });
            let sent: Vec<_> = sent.buffer_unordered(REQUESTS_AT_ONCE).collect().await;
            let is_down = sent
                .iter()
                .all(|(result, _)| matches!(result, Err(Failure::Unreachable(_))));
            let judge = |(result, delivery): (_, Delivery)| {
                (delivery.position, self.judge(service, &delivery, result))
            };
            service
                .sql
                .record_attempts(&self.name, &sent.into_iter().map(judge).collect::<Vec<_>>())
                .await?;

            outage_rounds = if is_down { outage_rounds + 1 } else { 0 };
            if is_down {
                tokio::time::sleep(backoff(policy, outage_rounds).min(LONGEST_OUTAGE_PAUSE)).await;
            }
        }
    }

    async fn send(&self, Delivery { id, body, .. }: &Delivery) -> std::result::Result<(), Failure> {
        let timestamp = real_millis() / 1000;
        let signature = self
            .signer
            .sign(id, timestamp, body.as_bytes())
            .expect("a String is UTF-8");
        let request = self
            .client
            .post(self.webhook.url.clone())
            .header(CONTENT_TYPE, "application/json");
        let request = request
            .header(HEADER_WEBHOOK_ID, id)
            .header(HEADER_WEBHOOK_TIMESTAMP, timestamp);
        match request
            .header(HEADER_WEBHOOK_SIGNATURE, signature)
            .body(body.clone())
            .send()
            .await
        {
            Ok(response) if response.status().is_success() => Ok(()),
            Ok(response) => Err(Failure::Refused(format!(
                "it answered {}",
                response.status()
            ))),
            Err(error) => {
                // The outer error spells the URL, which may hold a secret.
                let error = error.without_url();
                let cause =
                    std::iter::successors(Some(&error as &dyn Error), |error| (*error).source())
                        .last();
                let cause = cause.map(ToString::to_string).unwrap_or_default();
                Err(if error.is_connect() {
                    Failure::Unreachable(cause)
                } else {
                    Failure::Refused(cause)
                })
            }
        }
    }

    fn judge(
        &self,
        service: &Service,
        delivery: &Delivery,
        result: std::result::Result<(), Failure>,
    ) -> Attempt {
        let (policy, attempts) = (&service.config.delivery, delivery.attempts + 1);
        let (label, attempt) = match result {
            Ok(()) => ("delivered", Attempt::Delivered),
            Err(Failure::Unreachable(error)) => (
                "unreachable",
                Attempt::Failed {
                    error,
                    attempts: delivery.attempts,
                    retry_at: Some(0),
                },
            ),
            Err(Failure::Refused(error)) if attempts < policy.attempts.into() => {
                let retry_at = Some(real_millis() + backoff(policy, attempts).as_millis() as i64);
                (
                    "refused",
                    Attempt::Failed {
                        error,
                        attempts,
                        retry_at,
                    },
                )
            }
            Err(Failure::Refused(error)) => {
                tracing::warn!(
                    endpoint = self.name,
                    event = delivery.id,
                    error,
                    "a webhook was set aside"
                );
                (
                    "set_aside",
                    Attempt::Failed {
                        error,
                        attempts,
                        retry_at: None,
                    },
                )
            }
        };
        service
            .metrics
            .deliveries
            .with_label_values(&[&*self.name, label])
            .inc();
        attempt
    }
}

/// Doubles with each failure. Jitter keeps events that failed together from coming back together.
fn backoff(policy: &config::Delivery, failures: i64) -> Duration {
    let doubled =
        Duration::from_millis(u64::from(policy.first_retry_ms) << (failures - 1).clamp(0, 30));
    doubled
        .min(Duration::from_secs(policy.longest_retry_seconds.into()))
        .mul_f64(rand::random_range(0.5..=1.0))
}
