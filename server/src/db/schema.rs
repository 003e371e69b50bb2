//! The migrations. A released one never changes.

use std::collections::BTreeSet;
use std::time::Duration;

use tokio_util::task::AbortOnDropHandle;

use super::Sql;
use super::statement::Db;
use crate::support::store_error::StoreResult;

macro_rules! migrations {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("migrations/", $name, ".sql")))),*]
    };
}

/// Each one's name and text. The first is version 1.
const MIGRATIONS: [(&str, &str); 17] = migrations![
    "1_initial",
    "2_compact_ledger",
    "3_believed_time",
    "4_recovery",
    "5_prizes",
    "6_turnover",
    "7_rules",
    "8_tracks",
    "9_excused_days",
    "10_notices",
    "11_delivery_lines",
    "12_keys",
    "13_api_keys",
    "14_ends_of_named_users",
    "15_board_floors",
    "16_one_source_of_truth",
    "17_drop_format_2",
];

const REPORT_EVERY: Duration = Duration::from_secs(5);

const VERSIONS_TABLE: &str = "_sqlx_migrations";

/// Earlier releases read this table too, and refuse to start on a version that they lack.
const CREATE_VERSIONS: &str = "CREATE TABLE IF NOT EXISTS _sqlx_migrations (\
    version BIGINT PRIMARY KEY, description TEXT NOT NULL, \
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP, success BOOLEAN NOT NULL, \
    checksum {BYTES} NOT NULL, execution_time BIGINT NOT NULL)";

/// How many of the migrations a database has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SchemaVersion(pub(crate) u32);

impl SchemaVersion {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const LATEST: Self = Self(MIGRATIONS.len() as u32);
}

impl Sql {
    pub(crate) async fn schema_version(&self) -> StoreResult<SchemaVersion> {
        if !self.tables().await?.contains(VERSIONS_TABLE) {
            return Ok(SchemaVersion::EMPTY);
        }
        self.read(async |db| version(db).await).await
    }

    /// A table of another program's that has a name which the migrations use.
    pub(crate) async fn foreign_table(&self) -> StoreResult<Option<String>> {
        let tables = self.tables().await?;
        // The first migration makes both of these at once.
        if tables.contains("installation") && tables.contains(VERSIONS_TABLE) {
            return Ok(None);
        }
        Ok(tables.into_iter().find(|name| is_used_by_migrations(name)))
    }

    async fn tables(&self) -> StoreResult<BTreeSet<String>> {
        let rows = self.read(async |db| db.script(self.dialect.list_tables()).await);
        rows.await?.iter().map(|row| row.get("name")).collect()
    }

    /// Tries to take the upgrade's lock, on PostgreSQL only. `None` while another server holds it.
    /// The lock is a transaction, which ends when the result is dropped or the process dies.
    pub(crate) async fn try_upgrade_lock(&self) -> StoreResult<Option<impl Sized>> {
        // TCP keepalives end the transaction if the holder's machine has gone.
        const LOCK: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; \
            SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL tcp_keepalives_idle = 10; \
            SET LOCAL tcp_keepalives_interval = 5; SET LOCAL tcp_keepalives_count = 4; \
            SELECT 1 WHERE pg_try_advisory_xact_lock(hashtext('daybit upgrade'))";
        let mut holder = self.readers.borrow().await?;
        let taken = holder.connection.script(LOCK).await?;
        Ok((!taken.is_empty()).then_some(holder))
    }

    /// Applies the missing migrations in one transaction, which has no deadline.
    pub(crate) async fn migrate(&self, target: SchemaVersion) -> StoreResult<()> {
        let _reporting = AbortOnDropHandle::new(tokio::spawn(report_work()));
        self.run_statements(self.apply_migrations(target)).await
    }

    async fn apply_migrations(&self, target: SchemaVersion) -> StoreResult<()> {
        let dialect = self.dialect;
        let mut writer = self.writer.borrow().await?;
        let mut db = Db::new(&mut writer.connection, dialect);
        db.script(dialect.begin_migration()).await?;
        db.script(&dialect.spell(CREATE_VERSIONS)).await?;
        let applied = version(&mut db).await?;
        for number in applied.0 + 1..=target.0 {
            let (name, template) = MIGRATIONS[number as usize - 1];
            db.script(&dialect.spell(template)).await?;
            db.script(&format!(
                "INSERT INTO _sqlx_migrations \
                 (version, description, success, checksum, execution_time) \
                 VALUES ({number}, '{name}', TRUE, {}, 0)",
                dialect.spell("CAST('' AS {BYTES})")
            ))
            .await?;
        }
        db.script("COMMIT").await?;
        writer.give_back();
        Ok(())
    }
}

fn is_used_by_migrations(table: &str) -> bool {
    let phrases = [
        format!("CREATE TABLE {table} "),
        format!("RENAME TO {table};"),
    ];
    let is_in = |text: &str| phrases.iter().any(|phrase| text.contains(phrase));
    table == VERSIONS_TABLE || MIGRATIONS.iter().any(|(_, text)| is_in(text))
}

async fn version(db: &mut Db<'_>) -> StoreResult<SchemaVersion> {
    const SELECT: &str = "SELECT COALESCE(MAX(version), 0) AS version FROM _sqlx_migrations";
    Ok(SchemaVersion(
        db.statement(SELECT).row().await?.get("version")?,
    ))
}

/// Logs now and then that the migration is still running, since indexing many users takes a while.
async fn report_work() {
    loop {
        tokio::time::sleep(REPORT_EVERY).await;
        tracing::info!("still bringing the database's schema up to date");
    }
}
