//! The archive pass, which removes old months and absent users from Redis.
//!
//! SQL already has that data, so a pass is safe to kill, and to run twice at once. A pass that an
//! operator asks for first drops from SQL what is past the retention limit.

use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::Timestamp;
use daybit_shared::wire::ArchiveReport;

use super::forgetting::Forgetting;
use crate::bitmaps::{Cache, PassCursor, ScanCursor};
use crate::config;
use crate::db::Sql;
use crate::rules::Context;
use crate::support::error::Result;
use crate::support::jobs::{Job, Supervisor};
use crate::support::metrics::Metrics;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;
use crate::users::Writer;

const LONGEST_FIRST_PAUSE: Duration = Duration::from_secs(10);

pub(crate) struct Archiver {
    pub(crate) sql: Arc<Sql>,
    pub(crate) cache: Arc<Cache>,
    pub(crate) context: Arc<Context>,
    pub(crate) writer: Writer,
    pub(crate) metrics: Arc<Metrics>,
}

impl Archiver {
    /// Runs one page of a pass that an operator has asked for. Unlike the jobs, it runs even if the
    /// clock is not trusted.
    pub(crate) async fn page(&self, cursor: Option<&str>) -> Result<ArchiveReport> {
        match PassCursor::parse(cursor)? {
            PassCursor::Users { after } => Ok(self.forget_page(after.as_deref()).await?.0),
            PassCursor::Keys(position) => {
                let (report, next) = self.sweep_page(position).await?;
                if next.is_none() {
                    self.finish_pass().await?;
                }
                Ok(report)
            }
        }
    }

    /// When this server last finished a pass.
    pub(crate) fn last_finished(&self) -> Option<Timestamp> {
        let seconds = self.metrics.archive_finished.get();
        (seconds > 0).then(|| Timestamp::from_seconds(seconds))
    }

    pub(crate) fn start_jobs(self: &Arc<Self>, jobs: &mut Supervisor, config: &config::Archive) {
        let pause = Duration::from_secs(config.every_seconds.into());
        let archiver = self.clone();
        jobs.start(Archiving { archiver, pause });
        let archiver = self.clone();
        jobs.start(Forgetting { archiver, pause });
    }

    async fn sweep_page(
        &self,
        position: ScanCursor,
    ) -> StoreResult<(ArchiveReport, Option<ScanCursor>)> {
        let swept = self.cache.sweep(position).await?;
        self.metrics.archived_months.inc_by(swept.months);
        let report = ArchiveReport {
            users: swept.users,
            months_archived: swept.months,
            next: swept.next.map(|next| PassCursor::Keys(next).to_string()),
            ..ArchiveReport::default()
        };
        Ok((report, swept.next))
    }

    async fn finish_pass(&self) -> StoreResult<()> {
        self.cache.drop_old_days().await?;
        let now = RealTime::now().timestamp();
        self.metrics.archive_finished.set(now.seconds());
        Ok(())
    }

    /// The jobs check this before each page, because the clock can jump during a pass.
    pub(super) fn is_clock_trusted(&self) -> bool {
        self.context.clock.trusted_moment().is_some()
    }
}

/// The job that runs the archive pass. It scans Redis's keys only when another month has become
/// old. Redis stores the cutoff of the last finished scan.
struct Archiving {
    archiver: Arc<Archiver>,
    pause: Duration,
}

impl Job for Archiving {
    const NAME: &'static str = "archive";

    fn first_pause(&self) -> Duration {
        self.pause.min(LONGEST_FIRST_PAUSE)
    }

    async fn round(&self) -> Result<Duration> {
        let archiver = &self.archiver;
        let redis = archiver.cache.redis().await?;
        let cutoff = archiver.cache.policy().cutoff_months();
        let done = redis.archived_cutoff().await?;
        let mut next = (done.as_ref() != Some(&cutoff)).then_some(ScanCursor::START);
        while let Some(position) = next
            && archiver.is_clock_trusted()
        {
            let started = Instant::now();
            (_, next) = archiver.sweep_page(position).await?;
            if next.is_none() {
                redis.set_archived_cutoff(&cutoff).await?;
            }
            // Rest for as long as the page took, to leave half of the time to requests.
            tokio::time::sleep(started.elapsed()).await;
        }
        if archiver.is_clock_trusted() {
            archiver.finish_pass().await?;
        }
        Ok(self.pause)
    }
}
