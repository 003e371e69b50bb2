//! A test's own connection to either kind of database.

use std::{error::Error, time::Duration};

use sqlx::{AssertSqlSafe, Connection as _, PgConnection};

pub(crate) type Failure = Box<dyn Error + Send + Sync>;

pub(crate) enum Connection {
    Sqlite(rusqlite::Connection),
    Postgres(Box<PgConnection>),
}

impl Connection {
    pub(crate) async fn open(url: &str) -> Result<Self, Failure> {
        let Some(file) = url.strip_prefix("sqlite:") else {
            return Ok(Self::Postgres(PgConnection::connect(url).await?.into()));
        };
        let connection = rusqlite::Connection::open(file)?;
        connection.busy_timeout(Duration::from_secs(30))?;
        Ok(Self::Sqlite(connection))
    }

    pub(crate) async fn run(&mut self, statements: &str) -> Result<(), Failure> {
        match self {
            Self::Sqlite(connection) => connection.execute_batch(statements)?,
            Self::Postgres(connection) => {
                let statements = sqlx::raw_sql(AssertSqlSafe(statements));
                statements.execute(&mut **connection).await?;
            }
        }
        Ok(())
    }

    /// The one value that `query` selects, which has to be text.
    pub(crate) async fn text(&mut self, query: &str) -> Result<String, Failure> {
        Ok(match self {
            Self::Sqlite(connection) => connection.query_one(query, [], |row| row.get(0))?,
            Self::Postgres(connection) => {
                let query = sqlx::query_scalar(AssertSqlSafe(query));
                query.fetch_one(&mut **connection).await?
            }
        })
    }

    /// A transaction that is still open is rolled back.
    pub(crate) async fn close(self) {
        if let Self::Postgres(connection) = self {
            connection.close().await.unwrap();
        }
    }
}
