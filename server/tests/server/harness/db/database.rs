use std::env;

use tempfile::TempDir;

use crate::harness::{Connection, Postgres};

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

    pub(crate) async fn connect(&self) -> Connection {
        Connection::open(&self.url()).await.unwrap()
    }

    /// Returns the connection, so a transaction that the statements opened stays open.
    pub(crate) async fn run(&self, statements: &str) -> Connection {
        let mut connection = self.connect().await;
        connection.run(statements).await.unwrap();
        connection
    }

    /// Stops every server's writes to SQL until the connection is closed.
    pub(crate) async fn hold_writes(&self) -> Connection {
        self.run("BEGIN; UPDATE installation SET id = id").await
    }

    /// The one value that `query` selects, which has to be text.
    pub(crate) async fn text(&self, query: &str) -> String {
        self.connect().await.text(query).await.unwrap()
    }

    /// `rows` is a table, perhaps with a `WHERE` clause.
    pub(crate) async fn count(&self, rows: &str) -> i64 {
        let query = format!("SELECT CAST(COUNT(*) AS TEXT) FROM {rows}");
        self.text(&query).await.parse().unwrap()
    }
}
