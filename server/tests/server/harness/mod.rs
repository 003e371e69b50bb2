//! Every test owns its processes, on loopback, and they end with it.

mod client;
mod db;
mod exports;
mod files;
mod peers;
mod poll;
mod process;
mod redis;
mod server;
mod workloads;

pub(crate) use serde_json::json;

pub(crate) use self::exports::{exported_users, json_lines};
pub(crate) use self::files::{all_files, files_under};
pub(crate) use self::poll::{until, until_some};
pub(crate) use self::process::{Process, free_port};
pub(crate) use self::{client::*, db::*, peers::*, redis::*, server::*, workloads::*};
