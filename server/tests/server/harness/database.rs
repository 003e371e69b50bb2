use std::env;

use sqlx::{AnyConnection, AssertSqlSafe};
use tempfile::TempDir;

use super::postgres::{Postgres, connect};

/// The kind of database that this run is for.
pub(crate) enum Database {
    Sqlite(TempDir),
    Postgres(Box<Postgres>),
}

impl Database {
    pub(crate) async fn start() -> Self {
        match env::var("DAYBIT_TEST_DATABASE").as_deref() {
            Ok("postgres") => Self::Postgres(Postgres::start().await.into()),
            Err(_) => Self::Sqlite(tempfile::tempdir().unwrap()),
            Ok(other) => panic!("DAYBIT_TEST_DATABASE is {other}"),
        }
    }

    pub(crate) fn url(&self) -> String {
        match self {
            Self::Sqlite(folder) => format!("sqlite:{}/test.sqlite", folder.path().display()),
            Self::Postgres(postgres) => postgres.url(),
        }
    }

    /// Returns the connection, so a transaction that the statements opened stays open.
    pub(crate) async fn run(&self, statements: &str) -> AnyConnection {
        let mut connection = connect(&self.url()).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(statements))
            .execute(&mut connection)
            .await
            .unwrap();
        connection
    }

    /// Stops every server's writes to SQL until the connection is closed.
    pub(crate) async fn hold_writes(&self) -> AnyConnection {
        self.run("BEGIN; UPDATE installation SET last_position = last_position")
            .await
    }

    /// `rows` is a table, perhaps with a `WHERE` clause.
    pub(crate) async fn count(&self, rows: &str) -> i64 {
        let mut connection = connect(&self.url()).await.unwrap();
        let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT COUNT(*) FROM {rows}")));
        query.fetch_one(&mut connection).await.unwrap()
    }
}
