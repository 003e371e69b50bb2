//! The archive pass. It drops what is past the retention limit from SQL, and then old months and
//! absent users from Redis. SQL has those already, so a pass is safe to kill and to run twice at once.

use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::Timestamp;
use daybit_shared::wire::{ArchiveReport, UserId};

use super::cursor::Cursor;
use crate::cache::Cache;
use crate::clock::RealTime;
use crate::error::Result;
use crate::jobs::{Job, Supervisor};
use crate::store::redis::{ScanCursor, Shard};
use crate::store::{StoreResult, sql::Sql};
use crate::users::write::{Answer, Command, Priority};
use crate::users::{Users, per_user};
use crate::{config, metrics::Metrics};

const USERS_PER_PAGE: u32 = 500;
const LONGEST_FIRST_PAUSE: Duration = Duration::from_secs(10);
const FORGETTING_PAUSE: Duration = Duration::from_hours(24);

pub(crate) struct Archiver {
    pub(crate) sql: Arc<Sql>,
    pub(crate) cache: Arc<Cache>,
    pub(crate) users: Arc<Users>,
    pub(crate) metrics: Arc<Metrics>,
}

impl Archiver {
    /// One page of a pass that somebody has asked for. It goes by the clock as it is.
    pub(crate) async fn page(&self, cursor: Option<&str>) -> Result<ArchiveReport> {
        match Cursor::parse(cursor)? {
            Cursor::Users { after } => Ok(self.forget_page(after.as_deref()).await?.0),
            Cursor::Keys(position) => {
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

    /// Drops the old months of the next users, and after the last of them the old events. Also
    /// returns the last user, if there were any.
    async fn forget_page(&self, after: Option<&str>) -> Result<(ArchiveReport, Option<UserId>)> {
        let mut report = ArchiveReport::default();
        let mut rows = Vec::new();
        if !self.users.context.horizons.keeps_everything() {
            rows = self
                .sql
                .read(async |db| db.users_after(after, USERS_PER_PAGE).await)
                .await?;
        }
        let present = self.users.present();
        let mut due = Vec::new();
        for row in &rows {
            match row.record() {
                Ok(record) if present.tracks_to_forget(&record).is_empty() => {}
                Ok(_) => due.push(&row.user),
                Err(_) => report.users_left += 1,
            }
        }
        let forget = |user: &&UserId| {
            let user = (*user).clone();
            async move {
                self.users
                    .submit(Priority::Background, &user, Command::Forget)
                    .await
            }
        };
        for answer in per_user(&due, |user| user, forget).await {
            match answer {
                Ok(Answer::MonthsForgotten(months)) => {
                    report.users += u64::from(months > 0);
                    report.months_forgotten += months;
                }
                Ok(_) => {}
                Err(_) => report.users_left += 1,
            }
        }
        let last = rows.pop().map(|row| row.user);
        if last.is_none() {
            report.events_forgotten = self.forget_events().await?;
        }
        report.next = Some(Cursor::after_user(last.as_ref()).to_string());
        Ok((report, last))
    }

    async fn forget_events(&self) -> StoreResult<u64> {
        if self.users.context.horizons.keeps_everything() {
            return Ok(0);
        }
        let before = self.users.first_kept_month().first_day().utc_start();
        let mut forgotten = 0;
        while let Some(events) = self.sql.forget_events(before).await? {
            forgotten += events;
        }
        Ok(forgotten)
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
            next: swept.next.map(|next| Cursor::Keys(next).to_string()),
            ..ArchiveReport::default()
        };
        Ok((report, swept.next))
    }

    async fn finish_pass(&self) -> StoreResult<()> {
        self.sql.discard_abandoned_uploads().await?;
        self.cache.drop_old_days().await?;
        let now = RealTime::now().timestamp();
        self.metrics.archive_finished.set(now.seconds());
        Ok(())
    }

    /// Each step of a job asks anew, as a clock can leap during a pass.
    fn is_clock_believed(&self) -> bool {
        self.users.context.clock.believed_moment().is_some()
    }
}

/// It walks Redis's keys only when another month has become old, which Redis itself remembers.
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
        let key = redis.keys.archived();
        let horizon = archiver.cache.scope().horizon_text();
        let done: Option<String> = redis
            .query(Shard::FIRST, redis::cmd("GET").arg(&key))
            .await?;
        let mut next = (done.as_ref() != Some(&horizon)).then_some(ScanCursor::START);
        while let Some(position) = next
            && archiver.is_clock_believed()
        {
            let started = Instant::now();
            (_, next) = archiver.sweep_page(position).await?;
            if next.is_none() {
                redis
                    .query::<()>(Shard::FIRST, redis::cmd("SET").arg(&key).arg(&horizon))
                    .await?;
            }
            // Half of the time is left to requests.
            tokio::time::sleep(started.elapsed()).await;
        }
        if archiver.is_clock_believed() {
            archiver.finish_pass().await?;
        }
        Ok(self.pause)
    }
}

struct Forgetting {
    archiver: Arc<Archiver>,
    /// Before the first round, and after one that could not trust the clock.
    pause: Duration,
}

impl Job for Forgetting {
    const NAME: &'static str = "forget";

    fn first_pause(&self) -> Duration {
        self.pause
    }

    async fn round(&self) -> Result<Duration> {
        let mut after = None;
        while self.archiver.is_clock_believed() {
            (_, after) = self.archiver.forget_page(after.as_deref()).await?;
            if after.is_none() {
                return Ok(FORGETTING_PAUSE);
            }
        }
        Ok(self.pause)
    }
}
