//! Measuring a database, and copying it.

use url::Url;

use super::{Database, connection::Failure};

/// The tables that grow with every event, as a list for SQL.
const LEDGER_TABLES: &str = "'events', 'feed_hours'";

impl Database {
    pub(crate) async fn try_run(&self, statement: &str) -> Result<(), Failure> {
        self.connect().await.run(statement).await
    }

    /// All the pages of the ledger and its indexes, shared out among the events.
    pub(crate) async fn bytes_per_event(&self) -> f64 {
        self.bytes_of(LEDGER_TABLES).await / self.count("events").await as f64
    }

    /// All the pages of some tables and their indexes. `tables` is a list for SQL.
    pub(crate) async fn bytes_of(&self, tables: &str) -> f64 {
        let query = match self {
            Self::Sqlite(_) => format!(
                "SELECT CAST(SUM(pgsize) AS TEXT) FROM dbstat JOIN sqlite_schema USING (name) \
                 WHERE tbl_name IN ({tables})"
            ),
            Self::Postgres(_) => format!(
                "SELECT CAST(SUM(pg_total_relation_size(oid)) AS TEXT) FROM pg_class \
                 WHERE relname IN ({tables})"
            ),
        };
        self.text(&query).await.parse().unwrap()
    }

    /// Copies the database as it is now, and returns the copy's URL. No server may be using it.
    pub(crate) async fn copy(&self) -> String {
        match self {
            Self::Sqlite(folder) => {
                let file = folder.path().join("copy.sqlite");
                self.run(&format!("VACUUM INTO '{}'", file.display())).await;
                format!("sqlite:{}", file.display())
            }
            Self::Postgres(_) => {
                let mut url = Url::parse(&self.url()).unwrap();
                let original = url.path().trim_start_matches('/');
                let copy = format!("{original}_copy");
                self.run(&format!("CREATE DATABASE {copy} TEMPLATE {original}"))
                    .await;
                url.set_path(&copy);
                url.into()
            }
        }
    }
}
