//! One interface over SQLite and PostgreSQL: connections, values, and the statements that differ.

mod cell;
mod connection;
mod dialect;
mod fitness;
mod pool;
pub(crate) mod postgres;
pub(crate) mod sqlite;
mod url;

pub(crate) use self::cell::{Cell, Number, Row, stored_as_number};
pub(crate) use self::connection::{Connection, Outcome, Role};
pub(crate) use self::dialect::Dialect;
pub(crate) use self::pool::{Borrowed, Pool};
pub(crate) use self::postgres::Combined;
pub(crate) use self::sqlite::LOCK_DEADLINE;
pub(crate) use self::url::DatabaseUrl;
