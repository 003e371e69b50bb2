//! Exports users with their ledgers, and restores them.
//!
//! An exported user is a `UserExport` in JSON: their settings, their wallet, their days in each
//! track, and their events. A long ledger is streamed out in parts, and uploaded in parts when it
//! is restored.

mod export;
mod restore;
mod user_json;

pub(crate) use self::export::{AsOf, Exporter};
pub(crate) use self::restore::Restorer;
pub(crate) use self::user_json::UserJson;
