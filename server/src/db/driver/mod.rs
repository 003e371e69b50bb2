//! One interface over SQLite and PostgreSQL: connections, values, and the statements that differ.

mod connection;
mod dialect;
mod pool;
pub(crate) mod postgres;
mod postgres_url;
mod preflight;
pub(crate) mod sqlite;
mod url;
mod value;

pub(crate) use self::connection::{Connection, Outcome, Role};
pub(crate) use self::dialect::Dialect;
pub(crate) use self::pool::{Pool, PooledConnection};
pub(crate) use self::postgres::CombinedWrites;
pub(crate) use self::sqlite::LOCK_DEADLINE;
pub(crate) use self::url::DatabaseUrl;
pub(crate) use self::value::{Number, Param, Row, stored_as_number};
