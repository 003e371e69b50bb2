//! The job that updates the boards from the change log and the feed, so that a check-in writes none
//! of them.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::{Day, Rules};
use tokio::time::{sleep, timeout};

use super::Boards;
use super::periods::{
    Coverage, NewWrites, Recount, Scoring, delete_some_before, queue_recounts, recount_some,
    score_new_writes,
};
use super::progress::Progress;
use super::rows::{set_boards_through, store_standings};
use super::selection::Selected;
use super::standing::{Standing, on_boards};
use crate::db::Db;
use crate::ledger::events_between;
use crate::records::{Record, load_users_by_number, read_log_after};
use crate::rules::{Rulebook, RulesSnapshot, load_rules_stamp};
use crate::support::error::{Error, Result};
use crate::support::jobs::Job;
use crate::support::store_error::StoreResult;

const WEIGHT_PER_CHUNK: usize = 128;
/// Larger chunks cost less for each user, but would keep a batch waiting for longer. They are used
/// only once no batch has come for `QUIET_AFTER`.
const WEIGHT_PER_QUIET_CHUNK: usize = 512;
const QUIET_AFTER: Duration = Duration::from_millis(100);
const IDLE_PAUSE: Duration = Duration::from_millis(250);

/// While batches keep coming, the job pauses for this many times as long as a chunk took.
const REST_FACTOR: u32 = 10;
const LONGEST_REST: Duration = Duration::from_millis(100);

/// While check-ins could use all of the database's time, it pauses for longer. The boards then fall
/// behind. A chunk costs more than its own time, because SQLite copies its pages again later.
const SATURATED_REST_FACTOR: u32 = 25;
const LONGEST_SATURATED_REST: Duration = Duration::from_secs(3);
const SATURATION_PAUSE: Duration = Duration::from_millis(20);

/// How long a reader waits for the boards to catch up. They take longer only after a burst of
/// writes.
const READERS_TIMEOUT: Duration = Duration::from_secs(1);

/// A chunk takes this many events for each unit of its weight. A check-in makes only one or two.
const EVENTS_PER_WEIGHT: usize = 4;

/// Whether a board has every write that was made before it was asked for.
#[derive(PartialEq, Eq)]
pub(super) enum Freshness {
    Current,
    Trailing,
}

impl Boards {
    pub(crate) async fn is_behind(&self) -> StoreResult<bool> {
        Ok(self.has_work(&self.load_progress().await?))
    }

    /// Applies every batch that has been committed so far to the standings.
    pub(crate) async fn update_now(&self) -> StoreResult<()> {
        let start = self.load_progress().await?;
        let mut progress = start.clone();
        while !progress.has_standings_of(&start) {
            progress = self.advance(WEIGHT_PER_CHUNK).await?;
        }
        Ok(())
    }

    /// Waits for the board to catch up, so that a reader sees their own write. A board that only
    /// trails is read anyway, so that a database that takes no writes can still be read.
    pub(super) async fn wait_for_update(
        &self,
        board: Selected,
        rules: &Rules,
    ) -> Result<Freshness> {
        let start = self.load_progress().await?;
        let is_whole = |progress: &Progress| match board {
            Selected::Standing(..) => true,
            Selected::InPeriod { period, days, .. } => {
                progress.scoring.coverage.is_whole(period, days, rules)
            }
        };
        let is_ready = |progress: &Progress| match board {
            Selected::Standing(..) => progress.has_standings_of(&start),
            Selected::InPeriod { .. } => progress.has_scores_of(&start) && is_whole(progress),
        };
        if is_ready(&start) {
            return Ok(Freshness::Current);
        }
        let mut updates = self.progress.subscribe();
        self.reader_waiting.notify_one();
        let catching_up = async {
            while updates.changed().await.is_ok() {
                if updates.borrow().as_ref().is_some_and(is_ready) {
                    return;
                }
            }
        };
        if timeout(READERS_TIMEOUT, catching_up).await.is_ok() {
            return Ok(Freshness::Current);
        }
        if is_whole(&self.load_progress().await?) {
            return Ok(Freshness::Trailing);
        }
        Err(Error::BoardsBeingBuilt)
    }

    async fn load_progress(&self) -> StoreResult<Progress> {
        self.sql.read(async |db| Progress::load(db).await).await
    }

    fn has_work(&self, progress: &Progress) -> bool {
        let coverage = &progress.scoring.coverage;
        !progress.has_scores_of(progress)
            || coverage.next_in_pass().is_some()
            || self.needs_pass(coverage, &self.context.book())
    }

    fn needs_pass(&self, coverage: &Coverage, book: &Rulebook) -> bool {
        self.earlier_start(coverage).is_some() || !coverage.tracks_with_new_weeks(book).is_empty()
    }

    /// The day from which periods are to be scored next, if some that can be read have no scores.
    /// After an upgrade the current periods come first, because they take a fraction of the time.
    fn earlier_start(&self, coverage: &Coverage) -> Option<Day> {
        let moment = self.context.clock.trusted_moment()?;
        let first_counted = self.context.first_counted_day(moment);
        let Some(kept_from) = coverage.kept_from() else {
            return Some(first_counted.max(moment.utc_day().earliest_elsewhere()));
        };
        let is_lacking = kept_from > self.context.first_day_of_figures();
        (is_lacking && coverage.next_in_pass().is_none()).then_some(first_counted)
    }

    async fn rest_after(&self, chunk_started: Instant) {
        let took = chunk_started.elapsed();
        let latest = Instant::now() + LONGEST_SATURATED_REST.min(took * SATURATED_REST_FACTOR);
        sleep(LONGEST_REST.min(took * REST_FACTOR)).await;
        while self.sql.write_load.is_saturated() && Instant::now() < latest {
            sleep(SATURATION_PAUSE).await;
        }
    }

    /// Does one chunk of the work, and returns the progress after it.
    async fn advance(&self, weight: usize) -> StoreResult<Progress> {
        self.context.rules.refresh().await?;
        let applying = self.sql.write(async |db| {
            let snapshot = self.context.snapshot();
            // This server's rules may be stale: another server may just have created a track, and
            // written to it.
            if load_rules_stamp(db).await? == snapshot.book.stamp {
                self.apply_chunk(db, &snapshot, weight).await?;
            }
            Ok(Progress {
                boards_through: db.locked_sequences().boards_through,
                ..Progress::load(db).await?
            })
        });
        applying.await
    }

    async fn apply_chunk(
        &self,
        db: &mut Db<'_>,
        snapshot: &RulesSnapshot,
        weight: usize,
    ) -> StoreResult<()> {
        let book = &snapshot.book;
        let mut scoring = Scoring::load(db).await?;
        let coverage = &mut scoring.coverage;
        if self.needs_pass(coverage, book) {
            // The blocks and the counts of a period that is half deleted do not agree.
            let kept_from = coverage.kept_from().unwrap_or(Day::LAST);
            if !delete_some_before(db, kept_from).await? {
                let earlier_start = self.earlier_start(coverage);
                coverage.begin_pass(book, earlier_start, db.locked_sequences().last_user);
            }
        }
        apply_new_writes(db, snapshot, &mut scoring, weight).await?;
        recount_some(db, book, &mut scoring).await?;
        scoring.store(db).await
    }
}

async fn apply_new_writes(
    db: &mut Db<'_>,
    snapshot: &RulesSnapshot,
    scoring: &mut Scoring,
    weight: usize,
) -> StoreResult<()> {
    let sequences = db.sequences().await?;
    let log = read_log_after(db, sequences.boards_through, weight).await?;
    let last_batch = log.last_batch.unwrap_or(sequences.last_batch).position;
    set_boards_through(db, last_batch.max(sequences.boards_through));
    // The events keep step with the batches, so that a user is loaded once for both.
    let last_event = if last_batch < sequences.last_batch.position {
        last_batch
    } else {
        sequences.feed_end
    };
    let most_events = (weight * EVENTS_PER_WEIGHT) as u32;
    let feed = events_between(db, scoring.through, last_event, most_events).await?;
    scoring.through = feed.read_through;

    let mut numbers = BTreeSet::from_iter(log.numbers());
    numbers.extend(feed.events.iter().map(|(number, _)| *number));
    let rows = load_users_by_number(db, Vec::from_iter(numbers)).await?;
    // One user who cannot be read must not stop the boards. `daybit verify` reports them.
    let readable = rows
        .iter()
        .filter_map(|row| Some((row, row.record().ok()?)));
    let users = Vec::from_iter(readable);

    let with_standings = users
        .iter()
        .filter_map(|(row, record)| Some((*row, standings_of(snapshot, record)?)));
    let visibility_changed = store_standings(db, &Vec::from_iter(with_standings)).await?;
    queue_recounts(db, visibility_changed, Recount::Visibility).await?;
    let writes = NewWrites {
        records: users
            .iter()
            .map(|(row, record)| (row.number, record))
            .collect(),
        log: &log,
        events: feed.events,
    };
    score_new_writes(db, &snapshot.book, &mut scoring.coverage, writes).await
}

/// `None` if the rules panic on this user. That is logged, and must not stop the boards.
fn standings_of(snapshot: &RulesSnapshot, record: &Record) -> Option<Vec<Standing>> {
    let work_out = || {
        let engines = snapshot.engines(record);
        Vec::from_iter(engines.map(|engine| on_boards(&engine, snapshot.moment)))
    };
    catch_unwind(AssertUnwindSafe(work_out)).ok()
}

pub(super) struct UpdateBoards(pub(super) Arc<Boards>);

impl Job for UpdateBoards {
    const NAME: &'static str = "boards";

    async fn round(&self) -> Result<Duration> {
        let boards = &self.0;
        let before = boards.load_progress().await?;
        boards.progress.send_replace(Some(before.clone()));
        if !boards.has_work(&before) {
            drop(timeout(IDLE_PAUSE, boards.reader_waiting.notified()).await);
            return Ok(Duration::ZERO);
        }
        let quiet_from = Instant::now() + QUIET_AFTER;
        loop {
            let started = Instant::now();
            let weight = if started < quiet_from {
                WEIGHT_PER_CHUNK
            } else {
                WEIGHT_PER_QUIET_CHUNK
            };
            let after = boards.advance(weight).await?;
            boards.progress.send_replace(Some(after.clone()));
            let has_met_a_batch =
                after.last_batch != before.last_batch || boards.sql.is_batch_waiting();
            if has_met_a_batch {
                boards.rest_after(started).await;
                return Ok(Duration::ZERO);
            }
            if !boards.has_work(&after) {
                return Ok(Duration::ZERO);
            }
        }
    }
}
