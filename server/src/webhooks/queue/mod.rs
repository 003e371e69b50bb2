//! The tables that hold each endpoint's progress, and the events that wait to be sent to it.

mod deliveries;
mod endpoints;
mod failed;
mod holds;
mod user_queues;

pub(crate) use self::deliveries::{Attempt, AttemptResult, Delivery};
pub(crate) use self::failed::{Fate, ResendFilter};
pub(crate) use self::holds::Hold;
pub(crate) use self::user_queues::delete_events;
