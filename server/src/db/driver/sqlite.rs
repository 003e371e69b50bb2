//! Runs statements on SQLite, on the caller's own thread. A separate thread for each connection
//! would cost two context switches for every statement.

use std::{sync::Arc, thread, time::Duration};

use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Batch, Connection, Statement, ToSql};
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::task::block_in_place;

use super::connection::{Outcome, Role};
use super::value::{Param, Row, Value};

/// How long to wait for the write lock. No transaction holds it for nearly this long.
pub(crate) const LOCK_DEADLINE: Duration = Duration::from_secs(2);

/// Without `secure_delete`, an erased user's text would stay in the free parts of the file.
const SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; \
    PRAGMA secure_delete = ON; \
    PRAGMA wal_autocheckpoint = 4096; PRAGMA journal_size_limit = 134217728";
/// 16 MB. A reader keeps the default of 2 MB, since each write empties its cache anyway.
const WRITERS_CACHE: &str = "PRAGMA cache_size = -16384";
const CACHED_STATEMENTS: usize = 128;

/// SQLite's own pauses grow to 100 ms, during which a busy server would take the lock again.
const LOCK_POLL: Duration = Duration::from_millis(1);

const WAIT_FOR_READERS: Duration = Duration::from_millis(50);

/// `uri` starts with `file:`.
pub(super) fn open(uri: &str, role: Role) -> rusqlite::Result<Connection> {
    blocking(|| {
        let mut connection = Connection::open(uri)?;
        connection.busy_handler(Some(wait_for_lock))?;
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        script(&connection, SETTINGS)?;
        if role == Role::Writer {
            script(&connection, WRITERS_CACHE)?;
        }
        Ok(connection)
    })
}

/// Runs blocking work, while Tokio moves this thread's other tasks elsewhere. Every statement must
/// run inside it. A writer's thread has its own runtime, with no other tasks to move.
pub(crate) fn blocking<T>(work: impl FnOnce() -> T) -> T {
    match Handle::current().runtime_flavor() {
        RuntimeFlavor::CurrentThread => work(),
        _ => block_in_place(work),
    }
}

fn wait_for_lock(tries: i32) -> bool {
    thread::sleep(LOCK_POLL);
    LOCK_POLL * tries.unsigned_abs() < LOCK_DEADLINE
}

/// Moves the write-ahead log into the database, and empties it. Returns false if a long read, such
/// as a backup, still needs the log.
pub(super) fn truncate_wal(connection: &mut Connection) -> rusqlite::Result<bool> {
    // No write gets in while this waits for the readers.
    connection.busy_timeout(WAIT_FOR_READERS)?;
    let is_busy = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
    connection.busy_handler(Some(wait_for_lock))?;
    is_busy.map(|is_busy: bool| !is_busy)
}

pub(super) fn script(connection: &Connection, text: &str) -> rusqlite::Result<Vec<Row>> {
    let mut statements = Batch::new(connection, text);
    let mut rows = Vec::new();
    while let Some(mut statement) = statements.next()? {
        rows.clear();
        let columns = column_names(&statement);
        collect_rows(&mut statement, &columns, &mut rows)?;
    }
    Ok(rows)
}

/// Runs the statement once for each list of values.
pub(crate) fn run<'v>(
    connection: &Connection,
    text: &str,
    value_lists: &[impl AsRef<[Param<'v>]>],
) -> rusqlite::Result<Outcome> {
    // SQLite would treat `$2` as a name, and number it by where it first appears.
    let mut statement = connection.prepare_cached(&text.replace('$', "?"))?;
    let columns = column_names(&statement);
    let changes_before = connection.total_changes();
    let mut rows = Vec::new();
    for values in value_lists {
        for (number, value) in (1..=statement.parameter_count()).zip(values.as_ref()) {
            statement.raw_bind_parameter(number, value)?;
        }
        collect_rows(&mut statement, &columns, &mut rows)?;
    }
    Ok(Outcome {
        rows,
        rows_changed: connection.total_changes() - changes_before,
    })
}

fn column_names(statement: &Statement<'_>) -> Arc<[String]> {
    let names = statement.column_names();
    names.map(String::from).collect()
}

fn collect_rows(
    statement: &mut Statement<'_>,
    columns: &Arc<[String]>,
    rows: &mut Vec<Row>,
) -> rusqlite::Result<()> {
    let mut found = statement.raw_query();
    while let Some(row) = found.next()? {
        let values = (0..columns.len()).map(|index| value_of(row.get_ref_unwrap(index)));
        rows.push(Row {
            columns: columns.clone(),
            values: values.collect(),
        });
    }
    Ok(())
}

fn value_of(value: ValueRef<'_>) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => Value::Number(number),
        ValueRef::Real(number) => Value::Text(number.to_string()),
        ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into()),
        ValueRef::Blob(bytes) => Value::Bytes(bytes.into()),
    }
}

impl ToSql for Param<'_> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match self {
            Param::Number(number) => number.to_sql(),
            Param::Text(text) => text.to_sql(),
            Param::Bytes(bytes) => bytes.to_sql(),
        }
    }
}
