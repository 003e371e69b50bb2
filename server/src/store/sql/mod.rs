//! Everything that is stored in SQL. The same statements run on SQLite and PostgreSQL.

mod archive;
mod deliveries;
mod ingest;
mod ledger;
mod rows;
mod standings;

use std::{path::Path, time::Duration};

use anyhow::{Context, bail};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, AnyPool, AssertSqlSafe, Connection, Executor, SqlSafeStr};
use tokio::sync::Mutex;

pub(crate) use archive::ArchiveCopy;
pub(crate) use deliveries::{Attempt, Delivery};
pub(crate) use ledger::Positioned;
pub(crate) use standings::Selection;

use crate::store::error::{StoreError, StoreResult};

const MIGRATIONS: [(&str, &str); 1] = [("initial", include_str!("migrations/1_initial.sql"))];

/// A stalled connection must not hold a job or a request for ever.
const DEADLINE: Duration = Duration::from_secs(20);
const PING_DEADLINE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    fn set_up(self) -> &'static str {
        match self {
            // The outbox is trimmed after each commit, so a commit has to be on disk.
            Self::Sqlite => {
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -65536; \
                 PRAGMA wal_autocheckpoint = 16384; PRAGMA journal_size_limit = 134217728"
            }
            // A server that stalls while it holds the write lock must not stop the others.
            Self::Postgres => {
                "SET idle_in_transaction_session_timeout = '10s'; SET statement_timeout = '60s'"
            }
        }
    }

    fn migrator(self) -> Migrator {
        let (row_id, name, clustered) = match self {
            Self::Sqlite => ("INTEGER", "TEXT", "WITHOUT ROWID"),
            // Byte order, as in SQLite and Rust.
            Self::Postgres => ("BIGINT", "TEXT COLLATE \"C\"", ""),
        };
        let migrations = MIGRATIONS
            .iter()
            .zip(1..)
            .map(|((description, template), version)| {
                let text = template
                    .replace("{ROW_ID}", row_id)
                    .replace("{NAME}", name)
                    .replace("{CLUSTERED}", clustered);
                let text = AssertSqlSafe(text).into_sql_str();
                Migration::new(
                    version,
                    (*description).into(),
                    MigrationType::Simple,
                    text,
                    false,
                )
            });
        Migrator::with_migrations(migrations.collect())
    }
}

pub(crate) struct Sql {
    pool: AnyPool,
    dialect: Dialect,
    /// Writers queue here instead of polling SQLite's lock. One connection also keeps its page cache warm.
    writer: Mutex<AnyPool>,
}

pub(crate) struct Installation {
    pub(crate) id: String,
    /// Whether a Redis has been given this id.
    pub(crate) claimed: bool,
}

impl Sql {
    pub(crate) fn default_url(data_dir: &Path) -> anyhow::Result<String> {
        let file = url::Url::from_file_path(data_dir.join("daybit.sqlite"))
            .ok()
            .context("the data folder is relative")?;
        Ok(format!("sqlite:{}", file.path()))
    }

    /// Connects, and brings the schema up to date.
    pub(crate) async fn open(url: &str) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let (dialect, url) = match url.split_once(':') {
            Some(("sqlite", rest)) if rest.contains("memory") && !rest.contains('/') => {
                bail!("--database-url: a database in memory would lose the ledger and the archive")
            }
            Some(("sqlite", rest)) if !rest.contains('?') => {
                (Dialect::Sqlite, format!("{url}?mode=rwc"))
            }
            Some(("sqlite", _)) => (Dialect::Sqlite, url.into()),
            Some(("postgres" | "postgresql", _)) => (Dialect::Postgres, url.into()),
            _ => bail!("--database-url must start with sqlite: or postgres:"),
        };
        let pool = |connections| {
            AnyPoolOptions::new()
                .max_connections(connections)
                .acquire_timeout(Duration::from_secs(5))
                .after_connect(move |connection, _| {
                    Box::pin(async move { connection.execute(dialect.set_up()).await.map(drop) })
                })
                // The pool's own check has no deadline, so a silent connection would keep its place for ever.
                .after_release(|connection, _| {
                    Box::pin(async {
                        Ok(tokio::time::timeout(PING_DEADLINE, connection.ping())
                            .await
                            .map_err(std::io::Error::from)?
                            .is_ok())
                    })
                })
                .connect_lazy(&url)
        };
        let writer = pool(1)?;
        // A pool reports a refused connection as a timeout, which hides the cause.
        AnyConnection::connect(&url)
            .await
            .context("cannot connect to the database")?;
        dialect
            .migrator()
            .run(&writer)
            .await
            .context("cannot bring the database's schema up to date")?;
        Ok(Self {
            pool: pool(4)?,
            dialect,
            writer: Mutex::new(writer),
        })
    }

    /// A new database takes `proposed` as its id.
    pub(crate) async fn installation(&self, proposed: &str) -> StoreResult<Installation> {
        self.write(async |db| {
            sqlx::query("UPDATE installation SET id = $1 WHERE id = ''")
                .bind(proposed)
                .execute(&mut *db)
                .await?;
            let (id, claimed): (_, i64) = sqlx::query_as("SELECT id, claimed FROM installation")
                .fetch_one(db)
                .await?;
            Ok(Installation {
                id,
                claimed: claimed == 1,
            })
        })
        .await
    }

    pub(crate) async fn mark_claimed(&self) -> StoreResult<()> {
        self.write(async |db| {
            sqlx::query("UPDATE installation SET claimed = 1")
                .execute(db)
                .await
                .map(drop)
        })
        .await
    }

    /// The newest position in the feed.
    pub(crate) async fn last_position(&self) -> StoreResult<i64> {
        timed(sqlx::query_scalar("SELECT last_position FROM installation").fetch_one(&self.pool))
            .await
    }

    pub(crate) async fn close(&self) {
        self.pool.close().await;
        self.writer.lock().await.close().await;
    }

    /// One transaction, under the write lock that all servers share.
    async fn write<T>(
        &self,
        work: impl AsyncFnOnce(&mut AnyConnection) -> sqlx::Result<T>,
    ) -> StoreResult<T> {
        timed(async {
            let writer = self.writer.lock().await;
            let mut transaction = writer.begin().await?;
            sqlx::query("UPDATE installation SET claimed = claimed")
                .execute(&mut *transaction)
                .await?;
            let result = work(&mut transaction).await?;
            transaction.commit().await.map(|()| result)
        })
        .await
    }
}

async fn timed<T>(work: impl Future<Output = sqlx::Result<T>>) -> StoreResult<T> {
    Ok(tokio::time::timeout(DEADLINE, work)
        .await
        .map_err(|_| StoreError::sql("it did not answer in time"))??)
}
