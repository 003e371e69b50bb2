//! The job that finishes work which a stopped server left, and deletes expired rows.

use std::{sync::Arc, time::Duration};

use super::erasure::Eraser;
use crate::books::Books;
use crate::db::Sql;
use crate::imports::delete_ended_uploads;
use crate::ledger::{RequestKey, delete_ended_keys, discard_abandoned_part, finish_restores};
use crate::records::trim_log;
use crate::rules::Context;
use crate::support::error::Result;
use crate::support::jobs::Job;

const PAUSE: Duration = Duration::from_secs(5);

pub(crate) struct Housekeeping {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
    pub(crate) eraser: Arc<Eraser>,
    pub(crate) books: Arc<Books>,
}

impl Job for Housekeeping {
    const NAME: &'static str = "housekeeping";

    async fn round(&self) -> Result<Duration> {
        let clock = &self.context.clock;
        self.eraser.repeat_lost_cut_offs().await?;
        self.eraser.finish(clock).await?;
        while trim_log(&self.sql).await? {}
        // If a wrong clock made a key look expired, deleting it would let its request be paid
        // again.
        if !clock.is_test() && !clock.has_jumped_within(RequestKey::LATE_ACTIVITY_KEPT_FOR) {
            while delete_ended_keys(&self.sql, clock.now()).await? {}
        }
        while clock.trusted_moment().is_some() && discard_abandoned_part(&self.sql).await? {}
        delete_ended_uploads(&self.sql).await?;
        finish_restores(&self.sql, &self.context.book().default_clock).await?;
        self.books.balance_if_due().await?;
        Ok(PAUSE)
    }
}
