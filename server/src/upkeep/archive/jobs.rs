//! The archive's work in the background.

use std::{sync::Arc, time::Duration};

use super::{Archiver, Pace};
use crate::jobs::{Job, Supervisor};
use crate::{config, error::Result};

const LONGEST_FIRST_PAUSE: Duration = Duration::from_secs(10);
const FORGETTING_PAUSE: Duration = Duration::from_hours(24);

impl Archiver {
    pub(crate) fn start_jobs(self: &Arc<Self>, jobs: &mut Supervisor, config: &config::Archive) {
        let pause = Duration::from_secs(config.every_seconds.into());
        jobs.start(Passes {
            archiver: self.clone(),
            pause,
        });
        jobs.start(Forgetting {
            archiver: self.clone(),
            pause,
        });
    }
}

struct Passes {
    archiver: Arc<Archiver>,
    pause: Duration,
}

impl Job for Passes {
    const NAME: &'static str = "archive";

    fn first_pause(&self) -> Duration {
        self.pause.min(LONGEST_FIRST_PAUSE)
    }

    async fn round(&self) -> Result<Duration> {
        let mut months = 0;
        let mut users_left = 0;
        let mut after = None;
        loop {
            let page = self
                .archiver
                .page(after.as_deref(), Pace::Background)
                .await?;
            months += page.months_archived;
            users_left += page.users_left;
            after = page.next;
            if after.is_none() {
                break;
            }
        }
        if months + users_left > 0 {
            tracing::info!(months, users_left, "archived");
        }
        Ok(self.pause)
    }
}

struct Forgetting {
    archiver: Arc<Archiver>,
    /// Before the first round, and after one that could not trust the clock.
    pause: Duration,
}

impl Job for Forgetting {
    const NAME: &'static str = "forget";

    fn first_pause(&self) -> Duration {
        self.pause
    }

    async fn round(&self) -> Result<Duration> {
        let Some(moment) = self.archiver.moment(Pace::Background) else {
            return Ok(self.pause);
        };
        self.archiver.forget_events(moment.utc_day()).await?;
        Ok(FORGETTING_PAUSE)
    }
}
