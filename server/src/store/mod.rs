//! What is stored, and where. `docs/data.md` has the layout.
//!
//! Nothing here holds a rule: it reads snapshots, and applies changes that were decided elsewhere.

mod error;
mod format;
mod ids;
mod lateness;
mod outbox_entry;
mod pairing;
mod progress;
mod record;
pub(crate) mod redis;
pub(crate) mod sql;
mod standing;
mod turnover;

pub(crate) use error::{Store, StoreError, StoreResult};
pub(crate) use ids::{
    BitNumber, Epoch, EventId, Incarnation, Position, Positioned, RetiredId, ServerId, Version,
};
pub(crate) use lateness::late_store;
pub(crate) use outbox_entry::{Cause, Committed, Effect, Lineage, OutboxEntry, Parent, Stamp};
pub(crate) use pairing::{OnMismatch, StoreOptions, Stores};
pub(crate) use progress::{Progress, Shelf};
pub(crate) use record::{Head, Record, RecordCopy, Snapshot, next_revision};
pub(crate) use standing::{Alarm, Expiring, Profile, Standing, TrackStanding};
pub(crate) use turnover::{GoodSums, Heading, Sums, Turnover};
