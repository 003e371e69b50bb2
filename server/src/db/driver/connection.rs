//! One connection to either database.

use sqlx::{Connection as _, PgConnection};

use super::dialect::Dialect;
use super::url::DatabaseUrl;
use super::value::{Param, Row};
use super::{postgres, sqlite};
use crate::support::store_error::StoreResult;

pub(crate) enum Connection {
    Sqlite(rusqlite::Connection),
    Postgres(PgConnection),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Reader,
    Writer,
}

/// The result of a statement.
pub(crate) struct Outcome {
    pub(crate) rows: Vec<Row>,
    pub(crate) rows_changed: u64,
}

impl Connection {
    pub(super) async fn open(url: &DatabaseUrl, role: Role) -> StoreResult<Self> {
        Ok(match url.dialect {
            Dialect::Sqlite => Self::Sqlite(sqlite::open(&url.text, role)?),
            Dialect::Postgres => Self::Postgres(PgConnection::connect(&url.text).await?),
        })
    }

    /// Runs statements that take no parameters, and returns the last one's rows.
    pub(crate) async fn script(&mut self, text: &str) -> StoreResult<Vec<Row>> {
        match self {
            Self::Sqlite(connection) => Ok(sqlite::script(connection, text)?),
            Self::Postgres(connection) => postgres::script(connection, text).await,
        }
    }

    pub(crate) async fn run(&mut self, text: &str, values: &[Param<'_>]) -> StoreResult<Outcome> {
        match self {
            Self::Sqlite(connection) => Ok(sqlite::run(connection, text, &[values])?),
            Self::Postgres(connection) => {
                postgres::run(connection, text, postgres::arguments(values)?).await
            }
        }
    }

    /// See [`sqlite::truncate_wal`]. PostgreSQL looks after its own log.
    pub(crate) fn truncate_wal(&mut self) -> StoreResult<bool> {
        match self {
            Self::Sqlite(connection) => Ok(sqlite::blocking(|| sqlite::truncate_wal(connection))?),
            Self::Postgres(_) => Ok(true),
        }
    }

    pub(super) async fn is_alive(&mut self) -> bool {
        match self {
            Self::Sqlite(_) => true,
            Self::Postgres(connection) => connection.ping().await.is_ok(),
        }
    }
}
