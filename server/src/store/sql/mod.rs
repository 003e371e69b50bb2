//! Everything that is stored in SQL. The same statements run on SQLite and PostgreSQL.

mod alarms;
mod archive;
mod belief;
mod board_counts;
mod board_floors;
mod board_sweeps;
mod boards;
mod carried;
mod catch_up;
mod cell;
mod copies;
mod deliveries;
mod delivery_lines;
mod dialect;
mod due_users;
mod endpoints;
mod erasure;
mod event_rows;
mod failed_deliveries;
mod feed_hours;
mod fitness;
mod floor_upkeep;
mod forgetting;
mod holds;
mod ingest;
mod installation;
mod known_users;
mod ledger;
mod merges;
mod notices;
mod probe;
mod rule_versions;
mod search;
mod set_aside;
mod shards;
mod shelf;
mod statement;
mod succession;
mod to_mend;
mod track_boards;
mod turnover;
mod upgrade;
mod uploads;
mod url;
mod user_rows;
mod users;

use std::sync::atomic::{AtomicBool, Ordering};
use std::{path::Path, pin::pin, time::Duration};

use anyhow::Context;
use sqlx::{AnyPool, Connection, Executor};
use sqlx::{any::AnyPoolOptions, migrate::MigrateError};
use tokio::sync::Mutex;

pub(crate) use alarms::{DueAlarm, Rung};
pub(crate) use archive::ArchiveCopy;
pub(crate) use boards::{BoardRow, Naming};
pub(crate) use carried::Carried;
pub(crate) use catch_up::{BoardStreaks, Walk, WalkStage};
pub(crate) use copies::ListedUser;
pub(crate) use deliveries::{Attempt, AttemptResult, Delivery};
pub(crate) use due_users::{ArchiveDue, DueUser};
pub(crate) use failed_deliveries::{Fate, ResendFilter};
pub(crate) use holds::Hold;
pub(super) use installation::Installation;
pub(crate) use ledger::FeedFilter;
pub(crate) use merges::Merge;
pub(crate) use rule_versions::RulesStamp;
pub(crate) use set_aside::SetAsideEntry;
pub(crate) use shards::ShardMarks;
pub(crate) use succession::Tip;
pub(crate) use to_mend::Noted;
pub(crate) use upgrade::FoundUser;
pub(crate) use url::DatabaseUrl;
pub(crate) use users::UserFilter;

use self::{dialect::Dialect, probe::LastLocked, statement::Db};
use super::{Store, StoreResult};
use crate::zones::DefaultClock;

/// A stalled connection must not hold a job or a request for ever.
const DEADLINE: Duration = Duration::from_secs(20);
const ACQUIRE_DEADLINE: Duration = Duration::from_secs(5);
const PING_DEADLINE: Duration = Duration::from_secs(2);
const MIGRATION_REPORT_EVERY: Duration = Duration::from_secs(5);
const READ_CONNECTIONS: u32 = 4;

pub(crate) struct Sql {
    dialect: Dialect,
    readers: AnyPool,
    /// Writers queue here instead of polling SQLite's lock. One connection also keeps its page
    /// cache warm.
    writer: Mutex<AnyPool>,
    /// Held by a read of every user's row.
    scanning: Mutex<()>,
    /// Until it is known to be the right database, with the right schema, it counts as down.
    is_admitted: AtomicBool,
    last_locked: LastLocked,
    has_old_events: AtomicBool,
    /// Decides the day on which an event counts in the finance figures.
    default_clock: DefaultClock,
}

impl Sql {
    pub(crate) fn default_url(data_dir: &Path) -> anyhow::Result<String> {
        let file = ::url::Url::from_file_path(data_dir.join("daybit.sqlite"));
        let file = file.ok().context("the data folder is relative")?;
        Ok(format!("sqlite:{}", file.path()))
    }

    /// Connects on first use, once it has been admitted.
    pub(super) fn new(url: &DatabaseUrl, default_clock: DefaultClock) -> sqlx::Result<Self> {
        sqlx::any::install_default_drivers();
        let pool = |connections| {
            let options = pool_options(url.dialect).max_connections(connections);
            options.connect_lazy(&url.text)
        };
        Ok(Self {
            dialect: url.dialect,
            readers: pool(READ_CONNECTIONS)?,
            writer: Mutex::new(pool(1)?),
            scanning: Mutex::default(),
            is_admitted: AtomicBool::new(false),
            last_locked: LastLocked::default(),
            has_old_events: AtomicBool::new(true),
            default_clock,
        })
    }

    /// Connects, and brings the schema up to date.
    pub(super) async fn open(
        url: &DatabaseUrl,
        default_clock: DefaultClock,
    ) -> anyhow::Result<Self> {
        let mut sql = Self::new(url, default_clock)?;
        let migrated = migrate(url.dialect, sql.writer.get_mut()).await;
        migrated.context("cannot bring the database's schema up to date")?;
        sql.admit().await?;
        Ok(sql)
    }

    pub(crate) async fn admit(&self) -> StoreResult<()> {
        self.is_admitted.store(true, Ordering::Relaxed);
        self.look_for_old_events().await
    }

    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.lock().await.close().await;
    }

    /// Each statement sees what was committed when it began.
    async fn read<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.reach(async {
            let mut connection = self.readers.acquire().await?;
            work(&mut Db::new(&mut connection, self.dialect)).await
        })
        .await
    }

    /// Such reads take turns, so that they leave connections for the others.
    async fn read_all_users<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.reach(async {
            let _turn = self.scanning.lock().await;
            self.read(work).await
        })
        .await
    }

    /// One transaction, under the write lock that all servers share.
    async fn write<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.reach(async {
            let writer = self.writer.lock().await;
            let mut transaction = writer.begin_with(self.dialect.begin_durably()).await?;
            let mut db = Db::new(&mut transaction, self.dialect);
            installation::take_write_lock(&mut db).await?;
            self.last_locked.renew();
            let result = work(&mut db).await?;
            transaction.commit().await?;
            Ok(result)
        })
        .await
    }

    async fn reach<T>(&self, work: impl Future<Output = StoreResult<T>>) -> StoreResult<T> {
        if !self.is_admitted.load(Ordering::Relaxed) {
            return Err(Store::Sql.unavailable("it has not answered since this server started"));
        }
        let outcome = tokio::time::timeout(DEADLINE, work).await;
        outcome.map_err(|_| Store::Sql.too_slow())?
    }
}

/// Indexing many users takes a while, so it says that it is still at work.
/// sqlx locks only PostgreSQL for this. On SQLite a migration fails if another server has just
/// applied it.
async fn migrate(dialect: Dialect, writer: &AnyPool) -> Result<(), MigrateError> {
    loop {
        let before = schema_version(writer).await;
        match run_migrations(dialect, writer).await {
            Err(_) if schema_version(writer).await > before => {}
            result => return result,
        }
    }
}

/// `None` for a database that is new, or cannot be read.
async fn schema_version(pool: &AnyPool) -> Option<i64> {
    let select = sqlx::query_scalar("SELECT MAX(version) FROM _sqlx_migrations");
    select.fetch_one(pool).await.ok()?
}

async fn run_migrations(dialect: Dialect, writer: &AnyPool) -> Result<(), MigrateError> {
    let migrator = dialect.migrator();
    let mut migrating = pin!(migrator.run(writer));
    loop {
        match tokio::time::timeout(MIGRATION_REPORT_EVERY, &mut migrating).await {
            Ok(result) => return result,
            Err(_) => tracing::info!("still bringing the database's schema up to date"),
        }
    }
}

fn pool_options(dialect: Dialect) -> AnyPoolOptions {
    AnyPoolOptions::new()
        .acquire_timeout(ACQUIRE_DEADLINE)
        .after_connect(move |connection, _| {
            Box::pin(async move {
                connection.execute(dialect.session_settings()).await?;
                Ok(())
            })
        })
        // The pool's own check has no deadline, so a silent connection would keep its place.
        .after_release(|connection, _| {
            Box::pin(async {
                let ping = tokio::time::timeout(PING_DEADLINE, connection.ping()).await;
                Ok(ping.map_err(std::io::Error::from)?.is_ok())
            })
        })
}
