//! Starting a server, and the commands that call one.

mod import_balances;
mod import_files;
mod import_questions;
mod import_redis;
mod import_undo;
mod late_stores;
mod start_up;
mod tls;
