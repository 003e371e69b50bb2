//! Access to the SQL database, which is the source of truth. The same statements run on SQLite and
//! PostgreSQL.
//!
//! [`Sql`] holds the connections and opens transactions, and [`Db`] runs statements inside one. All
//! servers share one write lock. The sequences in the table `installation`, such as the next
//! event's [`Position`], advance under that lock. This module also has the migrations. Each feature
//! keeps its own statements.

mod driver;
mod ids;
mod installation;
mod schema;
mod statement;
mod transactions;
mod write_load;

use std::path::Path;

use anyhow::Context;

pub(crate) use self::driver::{DatabaseUrl, Number, Param, Row, stored_as_number};
pub(crate) use self::ids::{BatchId, InstallationId, Position, Positioned, ServerId, UserNumber};
pub(crate) use self::installation::Installation;
pub(crate) use self::schema::SchemaVersion;
pub(crate) use self::statement::{BEFORE_EVERY_ID, Db, NewRow};

use self::driver::{Dialect, Pool, Role};
use self::transactions::WriteOrder;
use self::write_load::WriteLoad;
use crate::support::store_error::StoreResult;

/// The name of the database in the data folder.
pub(crate) const SQLITE_FILE: &str = "daybit.sqlite";
const READ_CONNECTIONS: usize = 4;

pub(crate) struct Sql {
    dialect: Dialect,
    readers: Pool,
    /// Writers queue for this pool's one connection instead of polling SQLite's lock. That also
    /// keeps the connection's page cache warm.
    writer: Pool,
    write_order: WriteOrder,
    pub(crate) write_load: WriteLoad,
}

impl Sql {
    pub(crate) fn default_url(data_dir: &Path) -> anyhow::Result<String> {
        let file = ::url::Url::from_file_path(data_dir.join(SQLITE_FILE));
        let file = file.ok().context("the data folder is relative")?;
        Ok(format!("sqlite:{}", file.path()))
    }

    /// Connects on first use.
    pub(crate) fn new(url: &DatabaseUrl) -> Self {
        Self {
            dialect: url.dialect,
            readers: Pool::new(url.clone(), Role::Reader, READ_CONNECTIONS),
            writer: Pool::new(url.clone(), Role::Writer, 1),
            write_order: WriteOrder::new(),
            write_load: WriteLoad::default(),
        }
    }

    /// Follows a table's name in a statement, to say which index it is to use.
    pub(crate) fn index_hint(&self, index: &str) -> String {
        self.dialect.index_hint(index)
    }

    pub(crate) fn is_sqlite(&self) -> bool {
        self.dialect == Dialect::Sqlite
    }

    /// The path of SQLite's file. `None` on PostgreSQL.
    pub(crate) async fn file(&self) -> StoreResult<Option<String>> {
        const FILE: &str = "SELECT file FROM pragma_database_list WHERE name = 'main'";
        if !self.is_sqlite() {
            return Ok(None);
        }
        self.read(async |db| db.statement(FILE).row().await?.get("file"))
            .await
    }

    /// Closes the connections. SQLite merges its write-ahead log into the database when the last
    /// one closes.
    pub(crate) fn close(&self) {
        self.readers.close();
        self.writer.close();
    }
}
