//! The job that updates stored users after days off, or after a change in which days count.
//!
//! It scans all users, and writes those whose leaderboard values or ledger the change affects. It
//! also sets their timers by the new rules. No read waits for this job. One server scans at a time,
//! under a lease.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use daybit_shared::wire::{CatchUpState, UserId};
use daybit_shared::{EventType, RulesEngine, TrackId};

use super::rows::{CatchUpProgress, CatchUpStage, load_progress, replace_progress};
use crate::boards::{Boards, Standing, Standings, load_standings, on_boards};
use crate::db::{ServerId, Sql, UserNumber};
use crate::notices::{advance_timers, timers_after_change};
use crate::records::{UserRow, load_users_between};
use crate::rules::{Context, RulesSnapshot, TIME_TO_SPREAD};
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;
use crate::users::{Command, Writer};
use crate::zones::Moment;

const USERS_PER_PAGE: u32 = 500;

/// This leaves most of a server to check-ins, and still scans a million users in five minutes.
const LEAST_TIME_PER_PAGE: Duration = Duration::from_millis(150);

const LEASE: Duration = Duration::from_secs(10);
const IDLE_PAUSE: Duration = Duration::from_millis(250);

pub(crate) struct CatchUp {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
    pub(crate) writer: Writer,
    pub(crate) boards: Arc<Boards>,
    pub(crate) server: ServerId,
    /// The number of changes for which a scan is known to have finished.
    pub(crate) finished: AtomicU64,
}

impl Job for Arc<CatchUp> {
    const NAME: &'static str = "catch_up";

    async fn round(&self) -> Result<Duration> {
        let started = Instant::now();
        let known = self.context.book().changes_to_scan();
        if known == self.finished.load(Ordering::Relaxed) || !self.is_clock_trusted() {
            return Ok(IDLE_PAUSE);
        }
        let stored = load_progress(&self.sql).await?;
        // With the latest rules, a count that differs is never just news from another server. It
        // may be lower, after a restore has replaced the history.
        let changes = self.context.rules.refresh().await?.changes_to_scan();
        if stored.changes == changes && stored.stage == CatchUpStage::Finished {
            self.finished.store(changes, Ordering::Relaxed);
            return Ok(IDLE_PAUSE);
        }
        let Some(progress) = self.take_over(&stored, changes).await? else {
            return Ok(IDLE_PAUSE);
        };
        let next = self.step(progress.clone()).await?;
        if next == progress {
            return Ok(IDLE_PAUSE);
        }
        replace_progress(&self.sql, &progress, &next).await?;
        Ok(LEAST_TIME_PER_PAGE.saturating_sub(started.elapsed()))
    }
}

impl CatchUp {
    /// Returns `None` if there is nothing to catch up with.
    pub(crate) async fn state(&self) -> StoreResult<Option<CatchUpState>> {
        let progress = load_progress(&self.sql).await?;
        let has_begun = progress.changes >= self.context.book().changes_to_scan();
        if has_begun && progress.stage == CatchUpStage::Finished {
            return Ok(None);
        }
        let is_counted = has_begun && progress.stage == CatchUpStage::Final;
        Ok(Some(CatchUpState {
            users_done: if is_counted { progress.users_done } else { 0 },
        }))
    }

    fn is_clock_trusted(&self) -> bool {
        let clock = &self.context.clock;
        let may_set_timers = self.context.book().notice_changes > 0;
        if may_set_timers {
            clock.trusted_moment_once_set().is_some()
        } else {
            clock.trusted_moment().is_some()
        }
    }

    /// Takes or keeps the lease, and returns the progress from which to continue. Returns `None` if
    /// another server has the scan.
    async fn take_over(
        &self,
        stored: &CatchUpProgress,
        changes: u64,
    ) -> StoreResult<Option<CatchUpProgress>> {
        let now = RealTime::now();
        // A stored time that lies far ahead came from a wrong clock, and is not waited for.
        let is_leased = now < stored.lease_until && stored.lease_until < now + 2 * LEASE;
        let has_spread =
            now >= stored.noticed_at + TIME_TO_SPREAD || now + LEASE < stored.noticed_at;
        let is_ours = stored.owner == Some(self.server);
        if is_leased && !is_ours {
            return Ok(None);
        }
        let mut progress = stored.clone();
        if stored.changes != changes {
            progress.changes = changes;
            progress.noticed_at = now;
            restart(&mut progress, CatchUpStage::Early);
        } else if stored.stage == CatchUpStage::Early && has_spread {
            restart(&mut progress, CatchUpStage::Final);
        } else if is_leased {
            return Ok(Some(progress));
        }
        progress.owner = Some(self.server);
        progress.lease_until = now + LEASE;
        Ok(replace_progress(&self.sql, stored, &progress)
            .await?
            .then_some(progress))
    }

    /// Processes one page of users, and returns the new progress.
    async fn step(&self, mut progress: CatchUpProgress) -> Result<CatchUpProgress> {
        let Some(last_user) = progress.last_user else {
            progress.last_user = Some(self.sql.sequences().await?.last_user);
            // Each user is compared with their rows on the boards, so those must be up to date.
            self.boards.update_now().await?;
            return Ok(progress);
        };
        let reading = self.sql.read(async |db| {
            let rows =
                load_users_between(db, progress.done_through, last_user, USERS_PER_PAGE).await?;
            let standings =
                load_standings(db, &Vec::from_iter(rows.iter().map(|row| &row.user))).await?;
            Ok((rows, standings))
        });
        let (rows, standings) = reading.await?;
        let Some(last) = rows.last() else {
            if progress.stage == CatchUpStage::Final {
                self.boards.update_now().await?;
                progress.stage = CatchUpStage::Finished;
                progress.lease_until = RealTime::now();
                tracing::info!(
                    users = progress.users_done,
                    "the boards and the ledger have caught up"
                );
            }
            return Ok(progress);
        };
        let snapshot = self.context.snapshot();
        let stale: Vec<_> = rows
            .iter()
            .flat_map(|row| stale_tracks(&snapshot, row, &standings))
            .collect();
        self.writer
            .submit_each(&stale, |track| Command::ApplyDaysOff(*track))
            .await?;
        let timers = timers_after_change(&self.context, &rows);
        advance_timers(&self.sql, &timers).await?;
        progress.done_through = last.number;
        progress.users_done += rows.len() as u64;
        progress.lease_until = RealTime::now() + LEASE;
        Ok(progress)
    }
}

/// Returns the user's tracks that need a write, because their ledger or boards are out of date.
fn stale_tracks(
    snapshot: &RulesSnapshot,
    row: &UserRow,
    standings: &Standings,
) -> Vec<(UserId, TrackId)> {
    let user = &row.user;
    let record = row.record().unwrap_or_default();
    let behind = snapshot.tracks_behind_days_off(&record, None);
    let mut stale = Vec::new();
    for engine in snapshot
        .engines(&record)
        .filter(|engine| engine.user().history.has_days())
    {
        let track = engine.rules().track;
        // With one track, the rules engine applies days off by itself. Several tracks need a write,
        // because they share the wallet that days off may pay into.
        let is_behind = behind.contains(&track) && record.tracks.len() > 1;
        let stored = standings.get(&(user.clone(), track));
        if is_behind || is_stale(&engine, stored, snapshot.moment) {
            stale.push((user.clone(), track));
        }
    }
    stale
}

fn is_stale(engine: &RulesEngine<'_>, stored: Option<&Standing>, moment: Moment) -> bool {
    let mut changes = engine.changes().iter();
    let has_events = changes.any(|change| change.details.event_type() == EventType::Excused);
    let now = moment.now.into();
    let expected = on_boards(engine, moment);
    let are_boards_right = stored.is_some_and(|stored| {
        stored.longest == expected.longest
            && stored.streak.unless_over(now) == expected.streak.unless_over(now)
    });
    has_events || !are_boards_right
}

fn restart(progress: &mut CatchUpProgress, stage: CatchUpStage) {
    progress.stage = stage;
    progress.done_through = UserNumber(0);
    progress.last_user = None;
    progress.users_done = 0;
}
