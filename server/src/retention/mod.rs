//! Removes data that is no longer needed or may no longer be kept.
//!
//! The archive pass removes old months and absent users from Redis. The retention limit drops old
//! months and events from SQL, which is called forgetting. An erasure removes one user, and
//! housekeeping deletes expired rows. All of them work in short transactions, so that check-ins are
//! not held up.

mod archive;
mod erasure;
mod forgetting;
mod housekeeping;
mod lost_cut_offs;
mod old_events;

pub(crate) use self::archive::Archiver;
pub(crate) use self::erasure::Eraser;
pub(crate) use self::housekeeping::Housekeeping;
