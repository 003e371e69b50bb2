//! Holds a source's days in a temporary database, and gives them back user by user. So a day that
//! comes twice is seen as one, however far apart its rows are, and memory stays flat.

use std::mem;

use anyhow::Context;
use daybit_import::{DaySink, SourceDay};
use daybit_shared::wire::UserId;
use rusqlite::Connection;
use tokio::sync::mpsc;

// A batch ends at either limit. Its request is then at most about 5 MB, and the route takes 8.
pub(super) const USERS_PER_BATCH: usize = 4000;
const DAYS_PER_BATCH: usize = 100_000;

pub(super) const NO_ROOM: &str =
    "cannot keep the rows in a temporary file, in the folder that TMPDIR names";

pub(crate) struct Spool {
    connection: Connection,
    days: u64,
}

/// Days of one user, in the order of the source. The last user of a batch may go on in the next.
pub(super) struct UserRows {
    pub(super) user: UserId,
    pub(super) days: Vec<SourceDay>,
}

pub(super) type Batches = mpsc::Receiver<anyhow::Result<Vec<UserRows>>>;

/// A database with this one table.
pub(super) fn temporary_database(table: &str) -> anyhow::Result<Connection> {
    // With no name, SQLite makes a file that no other program can open, and that does not outlive
    // this one.
    let connection = Connection::open("").context(NO_ROOM)?;
    let start = format!("PRAGMA journal_mode = OFF; CREATE TABLE {table}; BEGIN");
    connection.execute_batch(&start).context(NO_ROOM)?;
    Ok(connection)
}

impl Spool {
    pub(crate) fn new() -> anyhow::Result<Self> {
        Ok(Self {
            connection: temporary_database("days (user TEXT, day BLOB)")?,
            days: 0,
        })
    }

    pub(crate) fn day_count(&self) -> u64 {
        self.days
    }

    /// Users come in the order of their ids. The next batch is read while one is being sent.
    pub(super) fn into_batches(self) -> Batches {
        let (sender, batches) = mpsc::channel(1);
        tokio::task::spawn_blocking(move || {
            // Sending fails only if the import has ended, and then nobody is left to tell.
            let send = |batch| sender.blocking_send(Ok(batch)).is_ok();
            if let Err(error) = self.read(send) {
                drop(sender.blocking_send(Err(error.context(NO_ROOM))));
            }
        });
        batches
    }

    /// Stops once `send` returns false.
    fn read(&self, send: impl Fn(Vec<UserRows>) -> bool) -> anyhow::Result<()> {
        let select = "SELECT user, day FROM days ORDER BY user, rowid";
        let mut select = self.connection.prepare(select)?;
        let mut rows = select.query([])?;
        let mut batch: Vec<UserRows> = Vec::new();
        let mut days_in_batch = 0;
        while let Some(row) = rows.next()? {
            let user = row.get_ref("user")?.as_str()?;
            let day = postcard::from_bytes(row.get_ref("day")?.as_blob()?)?;
            if batch.len() > USERS_PER_BATCH || days_in_batch >= DAYS_PER_BATCH {
                if !send(mem::take(&mut batch)) {
                    return Ok(());
                }
                days_in_batch = 0;
            }
            days_in_batch += 1;
            match batch.last_mut() {
                Some(last) if *last.user == *user => last.days.push(day),
                _ => batch.push(UserRows {
                    user: user.parse()?,
                    days: vec![day],
                }),
            }
        }
        send(batch);
        Ok(())
    }
}

impl DaySink for Spool {
    fn add(&mut self, user: &UserId, day: &SourceDay) -> anyhow::Result<()> {
        let mut insert = self
            .connection
            .prepare_cached("INSERT INTO days VALUES (?, ?)")?;
        let row = (&**user, postcard::to_allocvec(day)?);
        insert.execute(row).context(NO_ROOM)?;
        self.days += 1;
        Ok(())
    }
}
