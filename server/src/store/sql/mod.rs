//! Everything that is stored in SQL. The same statements run on SQLite and PostgreSQL.

mod archive;
mod boards;
mod cell;
mod deliveries;
mod dialect;
mod endpoints;
mod events;
mod forgetting;
mod ingest;
mod installation;
mod statement;
mod users;

use std::{path::Path, time::Duration};

use anyhow::Context;
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, AnyPool, Connection, Executor};
use tokio::sync::Mutex;

pub(crate) use archive::ArchiveCopy;
pub(crate) use boards::{BoardRow, Naming};
pub(crate) use deliveries::{Attempt, AttemptResult, Delivery, ResendFilter};
pub(crate) use users::ArchiveDue;

use self::{dialect::Dialect, statement::Db};
use super::{Store, StoreResult};

/// A stalled connection must not hold a job or a request for ever.
const DEADLINE: Duration = Duration::from_secs(20);
const ACQUIRE_DEADLINE: Duration = Duration::from_secs(5);
const PING_DEADLINE: Duration = Duration::from_secs(2);
const READ_CONNECTIONS: u32 = 4;

pub(crate) struct Sql {
    dialect: Dialect,
    readers: AnyPool,
    /// Writers queue here instead of polling SQLite's lock. One connection also keeps its page
    /// cache warm.
    writer: Mutex<AnyPool>,
}

impl Sql {
    pub(crate) fn default_url(data_dir: &Path) -> anyhow::Result<String> {
        let file = url::Url::from_file_path(data_dir.join("daybit.sqlite"));
        let file = file.ok().context("the data folder is relative")?;
        Ok(format!("sqlite:{}", file.path()))
    }

    /// Connects, and brings the schema up to date.
    pub(super) async fn open(url: &str) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let dialect = Dialect::of(url)?;
        let url = dialect.complete_url(url);
        let writer = pool_options(dialect)
            .max_connections(1)
            .connect_lazy(&url)?;
        let readers = pool_options(dialect)
            .max_connections(READ_CONNECTIONS)
            .connect_lazy(&url)?;
        // A pool reports a refused connection as a timeout, which hides the cause.
        AnyConnection::connect(&url)
            .await
            .context("cannot connect to the database")?;
        let migrated = dialect.migrator().run(&writer).await;
        migrated.context("cannot bring the database's schema up to date")?;
        Ok(Self {
            dialect,
            readers,
            writer: Mutex::new(writer),
        })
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
        within_deadline(async {
            let mut connection = self.readers.acquire().await?;
            work(&mut Db::new(&mut connection, self.dialect)).await
        })
        .await
    }

    /// One transaction, under the write lock that all servers share.
    async fn write<T>(
        &self,
        work: impl AsyncFnOnce(&mut Db<'_>) -> StoreResult<T>,
    ) -> StoreResult<T> {
        within_deadline(async {
            let writer = self.writer.lock().await;
            let mut transaction = writer.begin().await?;
            let mut db = Db::new(&mut transaction, self.dialect);
            installation::take_write_lock(&mut db).await?;
            let result = work(&mut db).await?;
            transaction.commit().await?;
            Ok(result)
        })
        .await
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

async fn within_deadline<T>(work: impl Future<Output = StoreResult<T>>) -> StoreResult<T> {
    tokio::time::timeout(DEADLINE, work)
        .await
        .map_err(|_| Store::Sql.too_slow())?
}
