//! Work that may be long: the archive, backup and restore, erasure, `verify`, and catching up with
//! days off. Each goes in pieces, so that check-ins get their turn.

mod archive;
mod erasure;
mod forgetting;
mod housekeeping;
mod old_events;

pub(crate) use self::archive::Archiver;
pub(crate) use self::erasure::Eraser;
pub(crate) use self::housekeeping::Housekeeping;
