//! The use cases: the clock, `shared`'s rules and the two stores, put together. Nothing here knows HTTP.

mod actions;
mod archive;
mod batch;
mod boards;
mod drain;
mod erase;
mod error;
mod export;
mod figures;
mod import;
mod operations;
mod read;
mod restore;
mod start;
mod verify;
mod write;

use daybit_shared::Rules;

pub(crate) use archive::Pace;
pub(crate) use batch::per_user;
pub(crate) use error::{Error, Result};
pub(crate) use read::Seen;
pub(crate) use start::Stores;

use crate::zones::{Moment, Zones};
use crate::{clock::Clock, config::Config, metrics::Metrics, store::redis::Redis, store::sql::Sql};

pub(crate) struct Service {
    pub(crate) config: Config,
    pub(crate) rules: Rules,
    pub(crate) clock: Clock,
    pub(crate) metrics: Metrics,
    pub(crate) sql: Sql,
    redis: Redis,
    zones: Zones,
    /// One drain at a time in this process. It holds how many entries to take from each shard.
    drain: tokio::sync::Mutex<usize>,
}

impl Service {
    pub(crate) fn moment(&self) -> Moment<'_> {
        Moment {
            now: self.clock.now(),
            zones: &self.zones,
        }
    }
}
