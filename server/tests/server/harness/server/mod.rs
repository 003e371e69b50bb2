//! Starting daybit, and running its commands.

mod daybit;
mod setup;

pub(crate) use daybit::Daybit;
pub(crate) use setup::{KEY, NOW, SECRET, Setup};
