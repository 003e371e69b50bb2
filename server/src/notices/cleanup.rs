//! The job that drops old notices.

use std::{sync::Arc, time::Duration};

use daybit_shared::{EventType, Timestamp};

use super::deletion::drop_old_events;
use super::nudges::drop_rows_of_old_nudges;
use crate::db::Sql;
use crate::rules::Context;
use crate::support::error::Result;
use crate::support::jobs::Job;

const KEPT_SECONDS: i64 = 30 * 86_400;
const IDLE_PAUSE: Duration = Duration::from_secs(1);
const BUSY_PAUSE: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(crate) struct NoticeCleanup {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
}

impl Job for NoticeCleanup {
    const NAME: &'static str = "old_notices";

    async fn round(&self) -> Result<Duration> {
        let Some(moment) = self.context.clock.trusted_moment_once_set() else {
            return Ok(IDLE_PAUSE);
        };
        let before = Timestamp::from(moment.now).plus_seconds(-KEPT_SECONDS);
        let mut dropped = 0;
        for kind in EventType::NOTICES {
            let of_kind = drop_old_events(&self.sql, kind, before).await?;
            if kind == EventType::Nudged && of_kind > 0 {
                drop_rows_of_old_nudges(&self.sql).await?;
            }
            dropped += of_kind;
        }
        Ok(if dropped > 0 { BUSY_PAUSE } else { IDLE_PAUSE })
    }
}
