//! The only way to change a user.
//!
//! A change is a [`Command`]. Commands that arrive while a transaction is open form the next batch.
//! One SQL transaction loads the batch's users, decides each command in order, and stores the
//! users, the events and the idempotency keys. The batch is then written through to Redis, and its
//! callers get their results.

mod action;
mod audiences;
mod batch;
mod command;
mod cut_off;
mod draft;
mod erasure;
mod merge;
mod orders;
mod queue;
mod restore;
mod store;

pub(crate) use self::command::{
    Action, ActionReport, ActionRequest, ActionResult, Command, CommandResult, Merged, Mode,
    Restored, RestoredUser, UploadedLedger,
};
pub(crate) use self::erasure::erase_user;
pub(crate) use self::queue::{Priority, Writer};
