//! SQLite, PostgreSQL and PgBouncer.

mod connection;
mod database;
mod inspection;
mod pooler;
mod postgres;

pub(crate) use connection::Connection;
pub(crate) use database::Database;
pub(crate) use pooler::Pooler;
pub(crate) use postgres::{DataFile, Postgres};
