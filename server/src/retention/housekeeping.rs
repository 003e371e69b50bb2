//! The job that finishes what a stopped server left, and deletes what has ended.

use std::{sync::Arc, time::Duration};

use crate::clock::Clock;
use crate::db::Sql;
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::users::RequestKey;

const PAUSE: Duration = Duration::from_secs(5);

pub(crate) struct Housekeeping {
    pub(crate) sql: Arc<Sql>,
    pub(crate) clock: Arc<Clock>,
}

impl Job for Housekeeping {
    const NAME: &'static str = "housekeeping";

    async fn round(&self) -> Result<Duration> {
        self.sql.purge_erased_users().await?;
        while self.sql.trim_log().await? {}
        // A key that a wrong clock took for ended would let its request be paid again.
        if !self.clock.is_test() && !self.clock.has_leapt_within(RequestKey::LONGEST_KEPT) {
            while self.sql.sweep_keys(self.clock.now()).await? {}
        }
        while self.clock.believed_moment().is_some() && self.sql.discard_abandoned_part().await? {}
        self.sql.finish_restores().await?;
        Ok(PAUSE)
    }
}
