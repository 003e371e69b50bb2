//! The jobs that update the standings from the change log, so that a check-in writes no board's
//! index.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::wire::Board;
use tokio::time::timeout;

use super::Boards;
use super::rows::{set_boards_through, store_standings, zero_ended_values};
use super::standing::on_boards;
use crate::db::{Db, Sequences};
use crate::records::{load_users_by_number, read_log_after};
use crate::rules::load_rules_stamp;
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::store_error::StoreResult;

const WEIGHT_PER_CHUNK: usize = 128;
/// Larger chunks cost less for each user, but would keep a batch waiting for longer. They are used
/// only once no batch has come for `QUIET_AFTER`.
const WEIGHT_PER_QUIET_CHUNK: usize = 1024;
const QUIET_AFTER: Duration = Duration::from_millis(100);
const IDLE_PAUSE: Duration = Duration::from_millis(250);

/// While batches keep coming, the job pauses for this many times as long as a chunk took. In a
/// burst the boards then fall behind, and leave the database to check-ins.
const REST_FACTOR: u32 = 10;
const LONGEST_REST: Duration = Duration::from_millis(100);

/// A sweep that finds nothing costs only two index lookups.
const SWEEP_PAUSE: Duration = Duration::from_secs(10);

/// How long a reader waits for the boards to catch up. They take longer only after a burst of
/// writes.
const READERS_TIMEOUT: Duration = Duration::from_secs(1);

impl Boards {
    pub(crate) async fn is_behind(&self) -> StoreResult<bool> {
        let sequences = self.sql.sequences().await?;
        Ok(sequences.boards_through < sequences.last_batch.position)
    }

    /// Applies every batch that has been committed so far.
    pub(crate) async fn update_now(&self) -> StoreResult<()> {
        let mut sequences = self.sql.sequences().await?;
        let head = sequences.last_batch.position;
        while sequences.boards_through < head {
            sequences = self.advance(WEIGHT_PER_CHUNK).await?;
        }
        Ok(())
    }

    /// Applies one chunk of the change log, and returns the sequences after it.
    async fn advance(&self, weight: usize) -> StoreResult<Sequences> {
        self.context.rules.refresh().await?;
        let applying = self.sql.write(async |db| {
            self.apply_chunk(db, weight).await?;
            db.sequences().await
        });
        applying.await
    }

    /// Waits for the boards to catch up, so that a reader sees their own write. It never fails, so
    /// that a database that takes no writes can still be read.
    pub(super) async fn wait_for_update(&self) {
        let Ok(sequences) = self.sql.sequences().await else {
            return;
        };
        let head = sequences.last_batch.position;
        if sequences.boards_through < head {
            self.reader_waiting.notify_one();
            let mut applied = self.applied.subscribe();
            let caught_up = applied.wait_for(|applied| *applied >= head);
            drop(timeout(READERS_TIMEOUT, caught_up).await);
        }
    }

    async fn apply_chunk(&self, db: &mut Db<'_>, weight: usize) -> StoreResult<()> {
        let snapshot = self.context.snapshot();
        // This server's rules may be stale: another server may just have created a track, and
        // written to it.
        if load_rules_stamp(db).await? != snapshot.book.stamp {
            return Ok(());
        }
        let after = db.sequences().await?.boards_through;
        let log = read_log_after(db, after, weight).await?;
        let rows = load_users_by_number(db, log.numbers()).await?;
        let mut standings = Vec::with_capacity(rows.len());
        for row in &rows {
            let work_out = AssertUnwindSafe(|| {
                let record = row.record().ok()?;
                let engines = snapshot.engines(&record);
                Some(Vec::from_iter(
                    engines.map(|engine| on_boards(&engine, snapshot.moment)),
                ))
            });
            // One user who cannot be read, or on whom the rules panic, must not stop the boards.
            // `daybit verify` reports an unreadable user, and a panic is logged.
            if let Ok(Some(values)) = catch_unwind(work_out) {
                standings.push((&row.user, values));
            }
        }
        store_standings(db, &standings).await?;
        let last = log.last_batch.unwrap_or(db.sequences().await?.last_batch);
        set_boards_through(db, last.position);
        Ok(())
    }
}

pub(super) struct UpdateBoards(pub(super) Arc<Boards>);

impl Job for UpdateBoards {
    const NAME: &'static str = "boards";

    async fn round(&self) -> Result<Duration> {
        let boards = &self.0;
        let before = boards.sql.sequences().await?;
        boards.applied.send_replace(before.boards_through);
        if before.boards_through >= before.last_batch.position {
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
            boards.applied.send_replace(after.boards_through);
            let has_met_a_batch =
                after.last_batch != before.last_batch || boards.sql.is_batch_waiting();
            if has_met_a_batch {
                return Ok(LONGEST_REST.min(started.elapsed() * REST_FACTOR));
            }
            if after.boards_through >= after.last_batch.position {
                return Ok(Duration::ZERO);
            }
        }
    }
}

/// The job that zeroes ended values, to keep the boards quick. No answer depends on it.
pub(super) struct DropEndedValues(pub(super) Arc<Boards>);

impl Job for DropEndedValues {
    const NAME: &'static str = "ended_streaks";

    async fn round(&self) -> Result<Duration> {
        let Boards { sql, context, .. } = &*self.0;
        let Some(moment) = context.clock.trusted_moment() else {
            return Ok(SWEEP_PAUSE);
        };
        for board in [Board::Current, Board::Month] {
            while zero_ended_values(sql, board, moment.now.into()).await? {}
        }
        Ok(SWEEP_PAUSE)
    }
}
