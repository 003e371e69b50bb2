//! After days off, or a change of which days count, walks the users and writes those whose boards
//! or ledger it touches. It also sets their alarms by the new rules. No read waits for this.
//!
//! One server walks at a time, under a lease.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use daybit_shared::wire::{CatchUpState, UserId};
use daybit_shared::{ChangeKind, RulesEngine, TrackId};

use super::rows::{CatchUpProgress, CatchUpStage, load_progress, replace_progress};
use crate::boards::{Boards, Standing, Standings, load_standings, on_boards};
use crate::db::{ServerId, Sql};
use crate::notices::{advance_timers, timers_after_change};
use crate::records::{UserRow, load_users_after};
use crate::rules::{Context, Evaluator, TIME_TO_SPREAD};
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;
use crate::users::{Command, Writer};
use crate::zones::Moment;

const USERS_PER_PAGE: u32 = 500;

/// It leaves most of a server to check-ins, and still takes a million users in five minutes.
const LEAST_TIME_PER_PAGE: Duration = Duration::from_millis(150);

const LEASE: Duration = Duration::from_secs(10);
const IDLE_PAUSE: Duration = Duration::from_millis(250);

pub(crate) struct CatchUp {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
    pub(crate) writer: Writer,
    pub(crate) boards: Arc<Boards>,
    pub(crate) server: ServerId,
    /// The changes that are known to have been caught up with.
    pub(crate) finished: AtomicU64,
}

impl Job for Arc<CatchUp> {
    const NAME: &'static str = "catch_up";

    async fn round(&self) -> Result<Duration> {
        let started = Instant::now();
        let changes = self.context.book().changes_to_walk();
        if changes == self.finished.load(Ordering::Relaxed) || !self.has_clock_to_go_by() {
            return Ok(IDLE_PAUSE);
        }
        let stored = load_progress(&self.sql).await?;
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
    /// `None` if there is nothing to catch up with.
    pub(crate) async fn state(&self) -> StoreResult<Option<CatchUpState>> {
        let progress = load_progress(&self.sql).await?;
        let has_begun = progress.changes >= self.context.book().changes_to_walk();
        if has_begun && progress.stage == CatchUpStage::Finished {
            return Ok(None);
        }
        let is_counted = has_begun && progress.stage == CatchUpStage::Final;
        Ok(Some(CatchUpState {
            users_done: if is_counted { progress.users_done } else { 0 },
        }))
    }

    fn has_clock_to_go_by(&self) -> bool {
        let clock = &self.context.clock;
        let may_set_timers = self.context.book().notice_changes > 0;
        if may_set_timers {
            clock.trusted_moment_once_set().is_some()
        } else {
            clock.trusted_moment().is_some()
        }
    }

    /// The walk as it is to go on, unless another server has it.
    async fn take_over(
        &self,
        stored: &CatchUpProgress,
        changes: u64,
    ) -> StoreResult<Option<CatchUpProgress>> {
        let now = RealTime::now();
        // Times that lie far ahead are from a wrong clock.
        let is_leased = now < stored.lease_until && stored.lease_until < now + 2 * LEASE;
        let has_spread =
            now >= stored.noticed_at + TIME_TO_SPREAD || now + LEASE < stored.noticed_at;
        let is_ours = stored.owner == Some(self.server);
        if stored.changes > changes || (is_leased && !is_ours) {
            return Ok(None);
        }
        let mut progress = stored.clone();
        if stored.changes < changes {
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

    /// Takes one page.
    async fn step(&self, mut progress: CatchUpProgress) -> Result<CatchUpProgress> {
        // Each user is judged by what the boards have of them.
        if progress.last_user.is_none() {
            self.boards.update_now().await?;
        }
        let reading = self.sql.read(async |db| {
            let rows = load_users_after(db, progress.last_user.as_deref(), USERS_PER_PAGE).await?;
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
        let evaluator = self.context.evaluator();
        let stale: Vec<_> = rows
            .iter()
            .flat_map(|row| stale_tracks(&evaluator, row, &standings))
            .collect();
        self.writer
            .submit_each(&stale, |track| Command::ApplyDaysOff(*track))
            .await?;
        let timers = timers_after_change(&self.context, &rows);
        advance_timers(&self.sql, &timers).await?;
        progress.last_user = Some(last.user.clone());
        progress.users_done += rows.len() as u64;
        progress.lease_until = RealTime::now() + LEASE;
        Ok(progress)
    }
}

/// Those that have to be written.
fn stale_tracks(
    evaluator: &Evaluator,
    row: &UserRow,
    standings: &Standings,
) -> Vec<(UserId, TrackId)> {
    let user = &row.user;
    let record = row.record().unwrap_or_default();
    let behind = evaluator.tracks_behind_days_off(&record, None);
    let mut stale = Vec::new();
    for engine in evaluator
        .engines(&record)
        .filter(|engine| engine.user().history.has_days())
    {
        let track = engine.rules().track;
        // One track takes days off in by itself. Several share the wallet that those may pay into.
        let is_behind = behind.contains(&track) && record.tracks.len() > 1;
        let shown = standings.get(&(user.clone(), track));
        if is_behind || is_stale(&engine, shown, evaluator.moment) {
            stale.push((user.clone(), track));
        }
    }
    stale
}

fn is_stale(engine: &RulesEngine<'_>, shown: Option<&Standing>, moment: Moment) -> bool {
    let mut changes = engine.changes().iter();
    let has_events = changes.any(|change| change.kind() == ChangeKind::Excused);
    let now = moment.now.into();
    let right = on_boards(engine, moment);
    let are_boards_right = shown.is_some_and(|shown| {
        shown.longest == right.longest
            && shown.streak.unless_over(now) == right.streak.unless_over(now)
    });
    has_events || !are_boards_right
}

fn restart(progress: &mut CatchUpProgress, stage: CatchUpStage) {
    progress.stage = stage;
    progress.last_user = None;
    progress.users_done = 0;
}
