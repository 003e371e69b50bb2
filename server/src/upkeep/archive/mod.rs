//! Moves old months to SQL: copy, confirm, and only then fold and delete, in a commit like any
//! other.
//!
//! A pass that is killed leaves rows that no record points at yet. One that races a write loses its
//! commit, and starts that user over.

mod jobs;
mod plan;
mod transaction;

use std::{collections::HashMap, sync::Arc};

use daybit_shared::wire::{ArchiveReport, ClockLeap, UserId};
use daybit_shared::{Day, Timestamp};

use self::{plan::Plan, transaction::Archiving};
use crate::clock::{Clock, RealTime};
use crate::error::{Error, Result};
use crate::store::StoreResult;
use crate::store::sql::{ArchiveCopy, ArchiveDue, DueUser, Sql};
use crate::users::{Users, per_user};
use crate::zones::Moment;
use crate::{figures::Figures, ledger::Drain, metrics::Metrics};

const USERS_PER_PAGE: u32 = 500;

pub(crate) struct Archiver {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
    pub(crate) figures: Arc<Figures>,
    pub(crate) clock: Arc<Clock>,
    pub(crate) metrics: Arc<Metrics>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Waits until a month is due in every zone, so that it does not read the same users pass after
    /// pass. It stops while a leap of the clock is in doubt.
    Background,
    /// Takes everything that is due now.
    Asked,
}

impl Archiver {
    /// One page of a pass. The last page also drops old day bitmaps and, if asked, old events.
    pub(crate) async fn page(&self, after: Option<&str>, pace: Pace) -> Result<ArchiveReport> {
        let after = after
            .map(|text| DueUser::parse(text).ok_or_else(Error::bad_cursor))
            .transpose()?;
        if self.moment(pace).is_none() {
            return Ok(ArchiveReport::default());
        }
        if after.is_none() {
            self.drain.flush_all().await?;
        }
        let due = self
            .sql
            .due_users(self.due(pace), after.as_ref(), USERS_PER_PAGE)
            .await?;
        let Some(next) = due.last().map(DueUser::to_string) else {
            return Ok(self.finish_pass(pace).await?);
        };
        let users: Vec<_> = due.into_iter().map(|due| due.user).collect();
        let report = self.archive_users(&users, pace).await?;
        Ok(ArchiveReport {
            next: Some(next),
            ..report
        })
    }

    pub(crate) async fn count_due_users(&self) -> StoreResult<u64> {
        self.sql.count_due_users(self.due(Pace::Background)).await
    }

    /// When this server last finished a pass.
    pub(crate) fn last_finished(&self) -> Option<Timestamp> {
        let seconds = self.metrics.archive_finished.get();
        (seconds > 0).then(|| Timestamp::from_seconds(seconds))
    }

    /// What keeps the background work waiting, if anything does.
    pub(crate) fn doubted_leap(&self) -> Option<ClockLeap> {
        self.clock.doubted_leap()
    }

    /// The time to go by, if there is one. Each step asks anew, as a clock can leap during a pass.
    fn moment(&self, pace: Pace) -> Option<Moment<'_>> {
        match pace {
            Pace::Background => self.clock.believed_moment(),
            Pace::Asked => Some(self.clock.moment()),
        }
    }

    fn due(&self, pace: Pace) -> ArchiveDue {
        let utc_day = self.clock.moment().utc_day();
        let today = match pace {
            Pace::Asked => utc_day.plus(1),
            Pace::Background => utc_day.plus(-3),
        };
        ArchiveDue {
            open_before: self.users.horizons().first_open_month(today, today),
            archived_before: self.users.horizons().first_kept_month(utc_day),
        }
    }

    async fn archive_users(&self, users: &[UserId], pace: Pace) -> StoreResult<ArchiveReport> {
        let copies = self.copy_together(users).await?;
        let transactions: Vec<_> = users
            .iter()
            .map(|user| Archiving {
                archiver: self,
                user,
                pace,
                copied: copies.get(user).map_or(&[], Vec::as_slice),
            })
            .collect();
        let results = per_user(
            &transactions,
            |archiving| archiving.user,
            |archiving| archiving.run(),
        );

        let mut report = ArchiveReport::default();
        for result in results.await {
            let Ok(months) = result else {
                report.users_left += 1;
                continue;
            };

            report.users += u64::from(months.archived + months.forgotten > 0);
            report.months_archived += months.archived;
            report.months_forgotten += months.forgotten;
        }
        self.metrics.archived_months.inc_by(report.months_archived);
        Ok(report)
    }

    /// One SQL transaction for the whole page. A user whom it misses is copied alone later.
    async fn copy_together(
        &self,
        users: &[UserId],
    ) -> StoreResult<HashMap<UserId, Vec<ArchiveCopy>>> {
        let snapshots = per_user(users, |user| user, |user| self.users.snapshot(user)).await;
        let moment = self.clock.moment();
        let mut copies = Vec::new();
        for (user, snapshot) in users.iter().zip(snapshots) {
            if let Ok(snapshot) = snapshot
                && snapshot.is_stored()
            {
                for track in snapshot.record.each_track() {
                    let rules = self.users.book().rules_or_defaults(track.track);
                    let opening = self.users.opening(user, track.user.clone(), moment);
                    let plan = Plan::new(&track, &rules, self.users.horizons(), opening);
                    copies.push(plan.copy(user));
                }
            }
        }
        let mut confirmed = HashMap::<_, Vec<_>>::new();
        for copy in self.sql.store_archive(copies).await? {
            confirmed.entry(copy.user.clone()).or_default().push(copy);
        }
        Ok(confirmed)
    }

    async fn finish_pass(&self, pace: Pace) -> StoreResult<ArchiveReport> {
        self.drain.flush_all().await?;
        let Some(moment) = self.moment(pace) else {
            return Ok(ArchiveReport::default());
        };
        self.sql.discard_abandoned_uploads().await?;
        self.figures.drop_old_bitmaps(moment.utc_day()).await?;
        let events_forgotten = match pace {
            Pace::Asked => self.forget_events(moment.utc_day()).await?,
            Pace::Background => 0,
        };
        self.metrics
            .archive_finished
            .set(RealTime::now().timestamp().seconds());
        Ok(ArchiveReport {
            events_forgotten,
            ..ArchiveReport::default()
        })
    }

    async fn forget_events(&self, utc_day: Day) -> StoreResult<u64> {
        let horizons = self.users.horizons();
        if horizons.keeps_everything(utc_day) {
            return Ok(0);
        }
        let before = horizons.first_kept_month(utc_day).first_day().utc_start();
        let mut forgotten = 0;
        while let Some(events) = self.sql.forget_events(before).await? {
            forgotten += events;
        }
        Ok(forgotten)
    }
}
