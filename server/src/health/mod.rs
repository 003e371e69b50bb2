//! How the installation is doing, for operators and for load balancers.

mod monitor;
mod readiness;

pub(crate) use self::monitor::Monitor;
pub(crate) use self::readiness::{Probes, Readiness};
