//! All that differs between SQLite and PostgreSQL.

use std::fmt::Write;

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AssertSqlSafe, SqlSafeStr};

/// Each one's description and text. Their checksums are stored, so a released one never changes.
const MIGRATIONS: [(&str, &str); 15] = [
    ("initial", include_str!("migrations/1_initial.sql")),
    (
        "compact ledger",
        include_str!("migrations/2_compact_ledger.sql"),
    ),
    (
        "believed time",
        include_str!("migrations/3_believed_time.sql"),
    ),
    ("recovery", include_str!("migrations/4_recovery.sql")),
    ("prizes", include_str!("migrations/5_prizes.sql")),
    ("turnover", include_str!("migrations/6_turnover.sql")),
    ("rules", include_str!("migrations/7_rules.sql")),
    ("tracks", include_str!("migrations/8_tracks.sql")),
    (
        "excused days",
        include_str!("migrations/9_excused_days.sql"),
    ),
    ("notices", include_str!("migrations/10_notices.sql")),
    (
        "delivery lines",
        include_str!("migrations/11_delivery_lines.sql"),
    ),
    ("keys", include_str!("migrations/12_keys.sql")),
    ("api keys", include_str!("migrations/13_api_keys.sql")),
    (
        "ends of named users",
        include_str!("migrations/14_ends_of_named_users.sql"),
    ),
    (
        "board floors",
        include_str!("migrations/15_board_floors.sql"),
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// The outbox is trimmed after each commit, so a commit has to be on disk. This is said in each
    /// transaction, because a pooler does not keep a session's settings.
    pub(super) fn begin_durably(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN",
            Self::Postgres => {
                "BEGIN; SELECT set_config('synchronous_commit', 'on', true) \
                 WHERE current_setting('synchronous_commit') = 'off'"
            }
        }
    }

    pub(super) fn session_settings(self) -> &'static str {
        match self {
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

    pub(super) fn migrator(self) -> Migrator {
        let mut migrations = Vec::new();
        for (version, (description, template)) in (1..).zip(MIGRATIONS) {
            let mut text = template.to_string();
            for (placeholder, words) in self.schema_words() {
                text = text.replace(placeholder, words);
            }
            let text = AssertSqlSafe(text).into_sql_str();
            let outside_transaction = false;
            migrations.push(Migration::new(
                version,
                description.into(),
                MigrationType::Simple,
                text,
                outside_transaction,
            ));
        }
        Migrator::with_migrations(migrations)
    }

    /// What the words in braces stand for in a migration.
    fn schema_words(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Sqlite => &[
                ("{ROW_ID}", "INTEGER"),
                ("{NAME}", "TEXT"),
                ("{CLUSTERED}", "WITHOUT ROWID"),
                ("{BYTES}", "BLOB"),
                // Each of its indexes ends in the row id already.
                ("{THEN_POSITION}", ""),
                ("{NO_TIMEOUT}", ""),
                // It cannot add one, and has no use for it.
                ("{ADDED_KEY}", ""),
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
            ],
        }
    }

    /// Whether a statement failed because a table or a column does not exist.
    pub(super) fn is_unknown_name(self, error: &sqlx::Error) -> bool {
        let codes: &[&str] = match self {
            // SQLITE_ERROR. A lock, a damaged file and a failed read each have another code.
            Self::Sqlite => &["1"],
            // undefined_table and undefined_column.
            Self::Postgres => &["42P01", "42703"],
        };
        let code = error.as_database_error().and_then(|error| error.code());
        code.is_some_and(|code| codes.contains(&&*code))
    }

    /// What gives the emptied table's space back. SQLite reuses it by itself.
    pub(super) fn truncate_old_events(self) -> Option<[&'static str; 2]> {
        // A backup in progress holds the table, and the ledger must not wait for that.
        let statements = ["SET LOCAL lock_timeout = '1s'", "TRUNCATE events_1"];
        (self == Self::Postgres).then_some(statements)
    }

    /// Follows a table's name. SQLite keeps no statistics here, and would choose by guessing.
    pub(super) fn index_hint(self, index: &str) -> String {
        match self {
            Self::Sqlite => format!("INDEXED BY {index}"),
            Self::Postgres => String::new(),
        }
    }

    /// An aggregate that gives all the rows as one JSON text: an array of arrays of these columns.
    pub(super) fn rows_as_json(self, columns: &str) -> String {
        match self {
            Self::Sqlite => format!("json_group_array(json_array({columns}))"),
            Self::Postgres => {
                format!("CAST(COALESCE(json_agg(json_build_array({columns})), '[]') AS TEXT)")
            }
        }
    }

    /// A source of the rows whose keys are among `{VALUES}`, each found by the index. Given a plain
    /// join, PostgreSQL reads the whole of a middling table for each list.
    pub(super) fn rows_by_key(self, table: &str, key: &str) -> String {
        let rows = format!("{table} WHERE {key} = column1");
        match self {
            Self::Sqlite => format!("({{VALUES}}) AS wanted CROSS JOIN {rows}"),
            Self::Postgres => format!(
                "({{VALUES}}) AS wanted CROSS JOIN LATERAL (SELECT * FROM {rows} LIMIT 1) AS found"
            ),
        }
    }

    /// PostgreSQL would keep to the plan for an empty table while a first import fills it.
    pub(super) fn keeps_plans_of_look_ups(self) -> bool {
        self == Self::Sqlite
    }

    /// Like `VALUES ($1,$2),($3,$4)`.
    pub(super) fn values_list(self, rows: usize, columns: usize) -> String {
        let mut text = String::from("VALUES ");
        for row in 0..rows {
            text.push_str(if row == 0 { "(" } else { ",(" });
            for column in 0..columns {
                if column > 0 {
                    text.push(',');
                }
                match self {
                    // SQLite knows `$1` too, but finds each by a linear search.
                    Self::Sqlite => text.push('?'),
                    Self::Postgres => write!(text, "${}", row * columns + column + 1)
                        .expect("a String takes any text"),
                }
            }
            text.push(')');
        }
        text
    }
}
