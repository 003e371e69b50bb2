//! Exporting users with their ledgers, and restoring them.

mod export;
mod restore;
mod user_json;

pub(crate) use self::export::{AsOf, Exporter};
pub(crate) use self::restore::Restorer;
pub(crate) use self::user_json::UserJson;
