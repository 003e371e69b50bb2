//! Everything that is stored in SQL. The same statements run on SQLite and PostgreSQL.

mod alarms;
mod batches;
mod belief;
mod board_counts;
mod boards;
mod carried;
mod catch_up;
mod cell;
mod connection;
mod deliveries;
mod delivery_lines;
mod dialect;
mod directory;
mod endpoints;
mod erasure;
mod event_rows;
mod failed_deliveries;
mod feed_hours;
mod fitness;
mod forgetting;
mod holds;
mod idempotency;
mod installation;
mod ledger;
mod notices;
mod pool;
mod postgres;
mod rule_versions;
mod schema;
mod sessions;
mod sqlite;
mod standings;
mod statement;
mod transactions;
mod turnover;
mod uploads;
mod url;
mod users;

use std::{path::Path, time::Duration};

use anyhow::Context;

pub(crate) use alarms::{DueAlarm, Rung};
pub(crate) use batches::Log;
pub(crate) use boards::BoardRow;
pub(crate) use carried::Carried;
pub(crate) use catch_up::{Walk, WalkStage};
pub(crate) use cell::Row;
pub(crate) use deliveries::{Attempt, AttemptResult, Delivery};
pub(crate) use directory::UserFilter;
pub(crate) use event_rows::{EVENT_COLUMNS, NewEvent, Origin, Owner, read_event};
pub(crate) use failed_deliveries::{Fate, ResendFilter};
pub(crate) use holds::Hold;
pub(crate) use idempotency::{Digest, UsedKey};
pub(crate) use installation::{Counters, Installation};
pub(crate) use ledger::FeedFilter;
pub(crate) use rule_versions::RulesStamp;
pub(crate) use schema::SchemaVersion;
pub(crate) use standings::Standings;
pub(crate) use statement::Db;
pub(crate) use turnover::Counter;
pub(crate) use url::DatabaseUrl;
pub(crate) use users::{Listing, NewUserRow, UserRow};

use self::{connection::Role, dialect::Dialect, pool::Pool, transactions::WriteOrder};
use crate::zones::DefaultClock;

const READ_CONNECTIONS: usize = 4;

/// No transaction holds the write lock for anything like as long.
const LOCK_DEADLINE: Duration = Duration::from_secs(2);

pub(crate) struct Sql {
    dialect: Dialect,
    readers: Pool,
    /// Writers queue for its one connection instead of polling SQLite's lock. That also keeps its
    /// page cache warm.
    writer: Pool,
    write_order: WriteOrder,
    /// Decides the day on which an event counts in the finance figures.
    default_clock: DefaultClock,
}

impl Sql {
    pub(crate) fn default_url(data_dir: &Path) -> anyhow::Result<String> {
        let file = ::url::Url::from_file_path(data_dir.join("daybit.sqlite"));
        let file = file.ok().context("the data folder is relative")?;
        Ok(format!("sqlite:{}", file.path()))
    }

    /// Connects on first use.
    pub(crate) fn new(url: &DatabaseUrl, default_clock: DefaultClock) -> Self {
        Self {
            dialect: url.dialect,
            readers: Pool::new(url.clone(), Role::Reader, READ_CONNECTIONS),
            writer: Pool::new(url.clone(), Role::Writer, 1),
            write_order: WriteOrder::new(),
            default_clock,
        }
    }

    pub(crate) fn is_sqlite(&self) -> bool {
        self.dialect == Dialect::Sqlite
    }

    /// SQLite folds its log into the database when the last connection closes.
    pub(crate) fn close(&self) {
        self.readers.close();
        self.writer.close();
    }
}
