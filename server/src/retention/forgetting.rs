//! Applies the retention limit, which drops old months and events from SQL.

use std::{sync::Arc, time::Duration};

use daybit_shared::wire::{ArchiveReport, UserId};

use super::archive::Archiver;
use super::old_events::forget_some_events;
use crate::bitmaps::PassCursor;
use crate::records::load_users_after;
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::store_error::StoreResult;
use crate::users::{Command, CommandResult, Priority, per_user};

const USERS_PER_PAGE: u32 = 500;
const FORGETTING_PAUSE: Duration = Duration::from_hours(24);

impl Archiver {
    /// Drops the old months of the next page of users. Once no users are left, it drops the old
    /// events. Returns a report and the page's last user, if it had any.
    pub(super) async fn forget_page(
        &self,
        after: Option<&str>,
    ) -> Result<(ArchiveReport, Option<UserId>)> {
        let mut report = ArchiveReport::default();
        let mut rows = Vec::new();
        if !self.context.retention_policy.keeps_everything() {
            rows = self
                .sql
                .read(async |db| load_users_after(db, after, USERS_PER_PAGE).await)
                .await?;
        }
        let snapshot = self.context.snapshot();
        let mut due = Vec::new();
        for row in &rows {
            match row.record() {
                Ok(record) if snapshot.tracks_to_forget(&record).is_empty() => {}
                Ok(_) => due.push(&row.user),
                Err(_) => report.users_left += 1,
            }
        }
        let forget = |user: &&UserId| {
            let user = (*user).clone();
            async move {
                self.writer
                    .submit(Priority::Background, &user, Command::Forget)
                    .await
            }
        };
        for answer in per_user(&due, |user| user, forget).await {
            match answer {
                Ok(CommandResult::MonthsForgotten(months)) => {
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
        report.next = Some(PassCursor::after_user(last.as_ref()).to_string());
        Ok((report, last))
    }

    async fn forget_events(&self) -> StoreResult<u64> {
        if self.context.retention_policy.keeps_everything() {
            return Ok(0);
        }
        let before = self.context.first_kept_month().first_day().utc_start();
        let mut forgotten = 0;
        while let Some(events) = forget_some_events(&self.sql, before).await? {
            forgotten += events;
        }
        Ok(forgotten)
    }
}

pub(super) struct Forgetting {
    pub(super) archiver: Arc<Archiver>,
    /// The pause before the first round, and after a round that could not trust the clock.
    pub(super) pause: Duration,
}

impl Job for Forgetting {
    const NAME: &'static str = "forget";

    fn first_pause(&self) -> Duration {
        self.pause
    }

    async fn round(&self) -> Result<Duration> {
        let mut after = None;
        while self.archiver.is_clock_trusted() {
            (_, after) = self.archiver.forget_page(after.as_deref()).await?;
            if after.is_none() {
                return Ok(FORGETTING_PAUSE);
            }
        }
        Ok(self.pause)
    }
}
