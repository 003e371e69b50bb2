//! What is stored, and where. `docs/data.md` has the layout.

pub(crate) mod error;
pub(crate) mod outbox_entry;
pub(crate) mod redis;
pub(crate) mod sql;
