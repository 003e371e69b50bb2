//! What is stored, and where. `docs/reference/storage.md` has the layout.
//!
//! SQL holds the truth, and Redis a copy of part of it. Nothing here holds a rule.

mod batcher;
mod change;
mod error;
pub(crate) mod format;
mod ids;
mod lateness;
mod record;
pub(crate) mod redis;
pub(crate) mod sql;
mod standing;
mod turnover;

pub(crate) use batcher::{Batchable, Batcher};
pub(crate) use change::{ChangedDays, Fate as UserFate, UserChange};
pub(crate) use error::{Store, StoreError, StoreResult};
pub(crate) use ids::{
    BatchId, EventId, InstallationId, Position, Positioned, RetiredId, ServerId, UserNumber,
};
pub(crate) use lateness::late_store;
pub(crate) use record::{Progress, Record, next_revision};
pub(crate) use standing::{Alarm, Expiring, Naming, Standing};
pub(crate) use turnover::{GoodSums, Heading, Sums, Turnover};
