//! Backups, which are copies of SQLite's file, and exports, which work on any database.
//!
//! `files` has the backups, and the folder in which the server keeps them.
//!
//! An exported user is a `UserExport` in JSON: their settings, their wallet, their days in each
//! track, and their events. A long ledger is streamed out in parts, and uploaded in parts when it
//! is restored.

mod export;
mod files;
mod restore;
mod user_json;

pub(crate) use self::export::{AsOf, Exporter};
pub(crate) use self::files::{
    BackupFolder, CutOffLog, DailyBackups, LogEntry, Logged, Sources, restore_backup, take_backup,
};
pub(crate) use self::restore::Restorer;
pub(crate) use self::user_json::UserJson;
