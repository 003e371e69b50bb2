//! The statements that differ between SQLite and PostgreSQL.
//!
//! A pooler in transaction mode gives a session to other clients between transactions. So no
//! setting and no lock here outlives its transaction.

/// Makes PostgreSQL use indexes. It would otherwise keep the plan for an empty table while a first
/// import fills that table, and read the whole table for each key. The JIT compiler is turned off
/// too, because the high cost that any remaining scan then gets would trigger it.
macro_rules! find_by_index {
    () => {
        "SET LOCAL enable_seqscan = off; SET LOCAL jit = off"
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// Takes the write lock, and selects the row of `installation`.
    pub(crate) fn begin_write(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN IMMEDIATE; SELECT * FROM installation",
            // A server that stalls while it holds the lock must not stop the others, and an answered
            // write has to be on disk.
            Self::Postgres => concat!(
                "BEGIN ISOLATION LEVEL READ COMMITTED; ",
                find_by_index!(),
                "; SET LOCAL idle_in_transaction_session_timeout = '5s'; \
                 SET LOCAL statement_timeout = '20s'; \
                 SELECT *, CASE current_setting('synchronous_commit') \
                 WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END \
                 FROM installation FOR UPDATE"
            ),
        }
    }

    pub(crate) fn begin_snapshot(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN",
            Self::Postgres => concat!(
                "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY; ",
                find_by_index!()
            ),
        }
    }

    /// Takes a lock, so that servers that start together migrate one at a time.
    pub(crate) fn begin_migration(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN IMMEDIATE",
            Self::Postgres => {
                "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0; \
                 SELECT CAST(pg_advisory_xact_lock(hashtext('daybit')) AS TEXT)"
            }
        }
    }

    /// Selects the `name` of each table and view where a new table would go.
    pub(crate) fn list_tables(self) -> &'static str {
        match self {
            Self::Sqlite => "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')",
            Self::Postgres => {
                "SELECT CAST(relname AS TEXT) AS name FROM pg_class \
                 JOIN pg_namespace ON pg_namespace.oid = relnamespace \
                 WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f')"
            }
        }
    }

    /// Replaces the placeholders in a migration, such as `{BYTES}`, with this database's SQL.
    pub(crate) fn spell(self, template: &str) -> String {
        let mut text = template.to_string();
        for (placeholder, words) in self.schema_words() {
            text = text.replace(placeholder, words);
        }
        text
    }

    fn schema_words(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Sqlite => &[
                ("{ROW_ID}", "INTEGER"),
                ("{NAME}", "TEXT"),
                ("{CLUSTERED}", "WITHOUT ROWID"),
                ("{BYTES}", "BLOB"),
                // Every SQLite index ends in the row id already.
                ("{THEN_POSITION}", ""),
                ("{NO_TIMEOUT}", ""),
                // SQLite cannot add a primary key to a table, and does not need this one.
                ("{ADDED_KEY}", ""),
                ("{OFTEN_UPDATED}", ""),
            ],
            // Names sort by their bytes, as in SQLite and Rust.
            Self::Postgres => &[
                ("{ROW_ID}", "BIGINT"),
                ("{NAME}", "TEXT COLLATE \"C\""),
                ("{CLUSTERED}", ""),
                ("{BYTES}", "BYTEA"),
                ("{THEN_POSITION}", ", position"),
                ("{NO_TIMEOUT}", "SET LOCAL statement_timeout = 0;"),
                ("{ADDED_KEY}", "PRIMARY KEY"),
                // An updated row that fits on its old page needs no new entry in any index.
                ("{OFTEN_UPDATED}", "WITH (fillfactor = 80)"),
            ],
        }
    }

    /// Goes after a table's name, to choose its index. SQLite keeps no statistics here, and would
    /// guess.
    pub(crate) fn index_hint(self, index: &str) -> String {
        match self {
            Self::Sqlite => format!("INDEXED BY {index}"),
            Self::Postgres => String::new(),
        }
    }

    /// Selects the rows whose keys are among `{VALUES}`, each through the index. With a plain join,
    /// PostgreSQL would scan the whole of a medium-sized table for each list.
    pub(crate) fn rows_by_key(self, columns: &str, table: &str, key: &str) -> String {
        match self {
            Self::Sqlite => format!("SELECT {columns} FROM {table} WHERE {key} = ?"),
            Self::Postgres => format!(
                "SELECT found.* FROM ({{VALUES}}) AS wanted CROSS JOIN LATERAL \
                 (SELECT {columns} FROM {table} WHERE {key} = column1 OFFSET 0) AS found"
            ),
        }
    }
}
