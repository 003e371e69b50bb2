//! Every test owns its processes, on loopback, and they end with it.

mod api;
mod clicks;
mod database;
mod daybit;
mod days;
mod inspection;
mod long_ledger;
mod paging;
mod poll;
mod postgres;
mod process;
mod proxy;
mod receiver;
mod redis_server;
mod reply;
mod setup;
mod user;
mod values;

pub(crate) use api::Api;
pub(crate) use clicks::Clicks;
pub(crate) use database::Database;
pub(crate) use daybit::Daybit;
pub(crate) use days::days;
pub(crate) use long_ledger::LongLedger;
pub(crate) use paging::FeedReader;
pub(crate) use poll::{until, until_some};
pub(crate) use postgres::{DataFile, Postgres};
pub(crate) use process::{Process, free_port};
pub(crate) use proxy::{Fault, Proxy};
pub(crate) use receiver::Receiver;
pub(crate) use redis_server::RedisServer;
pub(crate) use reply::Reply;
pub(crate) use serde_json::json;
pub(crate) use setup::{KEY, NOW, SECRET, Setup};
pub(crate) use user::User;
pub(crate) use values::{holds, texts};
