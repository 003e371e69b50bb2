//! Work over all users: the archive, backup and restore, `verify` and its repairs, and catching up
//! with days off. Each goes page by page.

mod archive;
mod catch_up;
mod cursor;
mod export;
mod old_keys;
mod outage;
mod repair;
mod restore;
mod upgrade;
mod verify;

pub(crate) use archive::{Archiver, Pace};
pub(crate) use catch_up::CatchUp;
pub(crate) use export::{AsOf, Exporter};
pub(crate) use old_keys::OldKeys;
pub(crate) use outage::OutageForecast;
pub(crate) use repair::Repairer;
pub(crate) use restore::Restorer;
pub(crate) use upgrade::Upgrader;
pub(crate) use verify::Verifier;
