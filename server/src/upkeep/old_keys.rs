//! The job that deletes idempotency keys once they have ended. No answer depends on it.

use std::{sync::Arc, time::Duration};

use crate::{clock::Clock, error::Result, jobs::Job, store::redis::Redis};

const PAUSE: Duration = Duration::from_mins(10);

pub(crate) struct OldKeys {
    pub(crate) redis: Arc<Redis>,
    pub(crate) clock: Arc<Clock>,
}

impl Job for OldKeys {
    const NAME: &'static str = "old_keys";
    const PAUSE_AFTER_FAILURE: Duration = Duration::from_mins(1);

    async fn round(&self) -> Result<Duration> {
        if let Some(moment) = self.clock.believed_moment() {
            self.redis.forget_ended_requests(moment.now.into()).await?;
        }
        Ok(PAUSE)
    }
}
