//! The webhook queue in SQL.
//!
//! The table `endpoints` holds each endpoint's lease, feed cursor and hold. The table `deliveries`
//! holds the events that wait to be sent to it, and those that were set aside after too many
//! refusals.

mod backlog;
mod deliveries;
mod endpoints;
mod export;
mod failed;
mod holds;
mod removed;
mod user_queues;

pub(crate) use self::backlog::load_endpoint_state;
pub(crate) use self::deliveries::{
    Attempt, AttemptResult, Delivery, load_due_deliveries, record_attempts,
};
pub(crate) use self::endpoints::{
    Registered, lease_endpoint, load_registered, queue_deliveries, queued_through,
    register_endpoint, release_endpoints, rename_endpoint,
};
pub(crate) use self::export::{export_deliveries, restore_deliveries};
pub(crate) use self::failed::{FailureState, ResendFilter, load_failed_deliveries, queue_again};
pub(crate) use self::holds::{Hold, end_waits, load_hold};
pub(crate) use self::removed::{drop_removed, load_removed, mark_removed, queue_for_removed};
pub(crate) use self::user_queues::{delete_events, move_queues};
