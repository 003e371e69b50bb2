//! Reads, and transactions under the one write lock that all servers share.
//!
//! Batches of requests go first. Background writes queue to run one at a time, so a batch waits for
//! at most one of them. While batches keep coming, background writes pause to leave them most of
//! the time.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio::time::{sleep_until, timeout};

use super::Sql;
use super::driver::{Dialect, LOCK_DEADLINE, PooledConnection, sqlite};
use super::installation::Sequences;
use super::statement::Db;
use crate::support::error::{Error, Result};
use crate::support::store_error::{Store, StoreResult};

/// A stalled connection must not hold a job or a request for ever.
const DEADLINE: Duration = Duration::from_secs(20);
const URGENT_DEADLINE: Duration = Duration::from_secs(5);
const LONG_READ_DEADLINE: Duration = Duration::from_mins(10);

/// After keeping a batch waiting, background writes pause for this many times as long as the write
/// took.
const REST_FACTOR: u32 = 3;
const LONGEST_REST: Duration = Duration::from_millis(200);

pub(super) struct WriteOrder {
    /// Locked during a background write. It holds the earliest time at which the next may begin.
    background: tokio::sync::Mutex<Instant>,
    is_batch_waiting: AtomicBool,
    last_write: Mutex<Option<Instant>>,
}

impl WriteOrder {
    pub(super) fn new() -> Self {
        Self {
            background: Instant::now().into(),
            is_batch_waiting: AtomicBool::new(false),
            last_write: Mutex::default(),
        }
    }
}

impl Sql {
    /// Runs `work` in a read-only snapshot. Its statements use an index wherever one fits.
    pub(crate) async fn read<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.snapshot_within(DEADLINE, work).await
    }

    /// [`Sql::read`] for work that can refuse a request.
    pub(crate) async fn read_or_refuse<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> Result<T>,
    ) -> Result<T> {
        self.read(async |db| store_error_outside(work(db).await))
            .await?
    }

    /// [`Sql::read`] for work that goes through all users.
    pub(crate) async fn read_at_length<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.snapshot_within(LONG_READ_DEADLINE, work).await
    }

    async fn snapshot_within<T>(
        &self,
        deadline: Duration,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.on_reader(deadline, async |db| {
            db.script(self.dialect.begin_snapshot()).await?;
            let result = work(db).await?;
            db.script("COMMIT").await?;
            Ok(result)
        })
        .await
    }

    /// Reads without a snapshot, for a small table or a count of all rows. It saves two round
    /// trips, and allows table scans.
    pub(crate) async fn without_transaction<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.on_reader(DEADLINE, work).await
    }

    async fn on_reader<T>(
        &self,
        deadline: Duration,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        within(deadline, async {
            let mut reader = self.readers.borrow().await?;
            let mut db = Db::new(&mut reader.connection, self.dialect);
            let result = self.run_statements(work(&mut db)).await?;
            reader.give_back();
            Ok(result)
        })
        .await
    }

    /// Runs `work` in one background transaction, which should take no more than a few
    /// milliseconds.
    pub(crate) async fn write<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        within(DEADLINE, async {
            let mut not_before = self.write_order.background.lock().await;
            if *not_before > Instant::now() {
                sleep_until((*not_before).into()).await;
            }
            let mut writer = self.writer.borrow().await?;
            let started = Instant::now();
            let result = self
                .run_statements(self.transact(&mut writer, work))
                .await?;
            if self.is_batch_waiting() {
                *not_before = Instant::now() + LONGEST_REST.min(started.elapsed() * REST_FACTOR);
            }
            writer.give_back();
            Ok(result)
        })
        .await
    }

    /// [`Sql::write`] for work that can refuse a request. A refusal rolls nothing back, so it has to
    /// come before the first change.
    pub(crate) async fn write_or_refuse<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> Result<T>,
    ) -> Result<T> {
        self.write(async |db| store_error_outside(work(db).await))
            .await?
    }

    /// [`Sql::write`] for a batch of requests. Only one caller at a time may use it.
    pub(crate) async fn write_urgently<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        within(URGENT_DEADLINE, async {
            self.write_order
                .is_batch_waiting
                .store(true, Ordering::Relaxed);
            let writer = self.writer.borrow().await;
            self.write_order
                .is_batch_waiting
                .store(false, Ordering::Relaxed);
            let mut writer = writer?;
            writer.move_to_this_thread().await?;
            let result = self
                .run_statements(self.transact(&mut writer, work))
                .await?;
            writer.give_back();
            Ok(result)
        })
        .await
    }

    /// Empties SQLite's write-ahead log, which holds rows as they were before they were deleted.
    /// Returns false if that has to be tried again.
    pub(crate) async fn truncate_wal(&self) -> StoreResult<bool> {
        within(DEADLINE, async {
            let _turn = self.write_order.background.lock().await;
            let mut writer = self.writer.borrow().await?;
            let is_empty = writer.connection.truncate_wal()?;
            writer.give_back();
            Ok(is_empty)
        })
        .await
    }

    async fn transact<T>(
        &self,
        writer: &mut PooledConnection<'_>,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        let mut db = Db::new(&mut writer.connection, self.dialect);
        let locked = within(LOCK_DEADLINE, db.script(self.dialect.begin_write())).await?;
        let sequences = Sequences::read(&locked)?;
        db.sequences = Some(sequences.clone());
        let result = work(&mut db).await?;
        sequences.store_changes(&mut db).await?;
        db.script("COMMIT").await?;
        *self.last_write() = Some(Instant::now());
        Ok(result)
    }

    /// Runs `work`, whose statements block the thread on SQLite. One `block_in_place` covers all
    /// the statements, because one for each would make Tokio start dozens of threads.
    pub(super) async fn run_statements<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        let poll = poll_fn(|context| match self.dialect {
            Dialect::Sqlite => sqlite::blocking(|| work.as_mut().poll(context)),
            Dialect::Postgres => work.as_mut().poll(context),
        });
        poll.await
    }

    /// Whether a batch of this server's requests waits for the writer.
    pub(crate) fn is_batch_waiting(&self) -> bool {
        self.write_order.is_batch_waiting.load(Ordering::Relaxed)
    }

    pub(crate) fn has_written_within(&self, time: Duration) -> bool {
        self.last_write().is_some_and(|last| last.elapsed() < time)
    }

    fn last_write(&self) -> std::sync::MutexGuard<'_, Option<Instant>> {
        let last_write = self.write_order.last_write.lock();
        last_write.expect("nothing panics under it")
    }
}

/// Only the store's own error makes a transaction fail, and costs its connection.
fn store_error_outside<T>(result: Result<T>) -> StoreResult<Result<T>> {
    match result {
        Err(Error::Store(error)) => Err(error),
        other => Ok(other),
    }
}

async fn within<T>(time: Duration, work: impl Future<Output = StoreResult<T>>) -> StoreResult<T> {
    timeout(time, work)
        .await
        .map_err(|_| Store::Sql.too_slow())?
}
