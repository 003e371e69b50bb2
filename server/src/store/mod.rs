//! What is stored, and where. `docs/data.md` has the layout.
//!
//! Nothing here holds a rule: it reads snapshots, and applies changes that were decided elsewhere.

mod error;
mod format;
mod ids;
mod outbox_entry;
mod pairing;
mod record;
pub(crate) mod redis;
pub(crate) mod sql;
mod standing;

pub(crate) use error::{Store, StoreError, StoreResult};
pub(crate) use ids::{BitNumber, Incarnation, Position, Positioned, ServerId, Version};
pub(crate) use outbox_entry::{Cause, Effect, OutboxEntry};
pub(crate) use pairing::{OnMismatch, Stores};
pub(crate) use record::{Head, Record, Snapshot};
pub(crate) use standing::{Expiring, Standing};
