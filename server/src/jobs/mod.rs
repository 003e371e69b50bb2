//! Background work. Every server runs all of it: each job is safe to run twice at once, or holds a lease.

mod webhooks;

use std::{sync::Arc, time::Duration};

use tokio::task::JoinSet;

use crate::service::{Pace, Result, Service};

/// Each round's fsync competes with Redis's, so rounds are few and large.
const DRAIN_PAUSE: Duration = Duration::from_millis(400);
const FAILURE_PAUSE: Duration = Duration::from_secs(1);

pub(crate) struct Jobs {
    service: Arc<Service>,
    tasks: JoinSet<()>,
    /// This server's name on webhook leases.
    owner: i64,
}

impl Jobs {
    pub(crate) fn start(service: &Arc<Service>) -> anyhow::Result<Self> {
        let mut jobs = Self {
            service: service.clone(),
            tasks: JoinSet::new(),
            owner: rand::random(),
        };
        jobs.repeat("drain", Duration::ZERO, |service| async move {
            Ok(if service.drain().await? {
                Duration::ZERO
            } else {
                DRAIN_PAUSE
            })
        });
        // A test clock jumps about, so old things go only when someone asks.
        if !service.clock.is_test() {
            let pause = Duration::from_secs(service.config.archive.every_seconds.into());
            jobs.repeat(
                "archive",
                pause.min(FAILURE_PAUSE * 10),
                move |service| async move { archive(&service).await.map(|()| pause) },
            );
            jobs.repeat("forget", pause, |service| async move {
                service.forget_events().await?;
                Ok(Duration::from_secs(86_400))
            });
        }
        for webhook in &service.config.webhooks {
            let sender = Arc::new(webhooks::Sender::new(
                webhook,
                &service.config.delivery,
                jobs.owner,
            )?);
            jobs.repeat("webhooks", Duration::ZERO, move |service| {
                sender.clone().run(service)
            });
        }
        Ok(jobs)
    }

    /// Runs rounds for ever. Each round says how long to pause after it.
    fn repeat<F>(
        &mut self,
        job: &'static str,
        first_pause: Duration,
        round: impl Fn(Arc<Service>) -> F + Send + 'static,
    ) where
        F: Future<Output = Result<Duration>> + Send,
    {
        let service = self.service.clone();
        self.tasks.spawn(async move {
            let (mut pause, mut is_failing) = (first_pause, false);
            loop {
                tokio::time::sleep(pause).await;
                let result = round(service.clone()).await;
                match &result {
                    Ok(_) if is_failing => tracing::info!(job, "working again"),
                    Err(error) if !is_failing => {
                        tracing::warn!(job, %error, "failed; trying again until it works")
                    }
                    _ => {}
                }
                is_failing = result.is_err();
                service
                    .metrics
                    .job_failures
                    .with_label_values(&[job])
                    .inc_by(is_failing.into());
                pause = result.unwrap_or(FAILURE_PAUSE);
            }
        });
    }

    /// Any job can be cut off anywhere. What is done here only saves the next server some waiting.
    pub(crate) async fn stop(mut self) {
        self.tasks.shutdown().await;
        let tidy = async {
            for webhook in &self.service.config.webhooks {
                self.service
                    .sql
                    .lease_endpoint(&webhook.name(), self.owner, 0, 0)
                    .await?;
            }
            self.service.flush_all().await?;
            self.service.sql.close().await;
            Result::Ok(())
        };
        if !matches!(
            tokio::time::timeout(Duration::from_secs(2), tidy).await,
            Ok(Ok(()))
        ) {
            tracing::info!("the rest of the outbox will be drained after the next start");
        }
    }
}

async fn archive(service: &Service) -> Result<()> {
    let (mut next, mut months, mut users_left) = (Some(String::new()), 0, 0);
    while let Some(after) = next {
        let page = service.archive(&after, Pace::Background).await?;
        (next, months, users_left) = (
            page.next,
            months + page.months_archived,
            users_left + page.users_left,
        );
    }
    if months + users_left > 0 {
        tracing::info!(months, users_left, "archived");
    }
    Ok(service.sweep_boards().await?)
}
