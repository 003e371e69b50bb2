//! Work that may be long: the archive, backup and restore, erasure, `verify`, and catching up with
//! days off. Each goes in pieces, so that check-ins get their turn.

mod archive;
mod catch_up;
mod cursor;
mod erasure;
mod export;
mod forgetting;
mod housekeeping;
mod outage;
mod restore;
mod verify;

pub(crate) use archive::Archiver;
pub(crate) use catch_up::CatchUp;
pub(crate) use erasure::Eraser;
pub(crate) use export::{AsOf, Exporter};
pub(crate) use housekeeping::Housekeeping;
pub(crate) use outage::OutageForecast;
pub(crate) use restore::Restorer;
pub(crate) use verify::Verifier;
