//! The job that keeps a copy of the rules in Redis, for a server that starts while SQL is down.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use super::RuleKeeper;
use crate::store::{redis::Redis, sql::RulesStamp};
use crate::{error::Result, jobs::Job};

const PAUSE: Duration = Duration::from_millis(200);
/// A failover can take the latest copy with it.
const CHECKED_EVERY: Duration = Duration::from_mins(10);

pub(crate) struct RuleCopier {
    rules: Arc<RuleKeeper>,
    redis: Arc<Redis>,
    dice_key: Vec<u8>,
    last: Mutex<Option<Copied>>,
}

struct Copied {
    stamp: Option<RulesStamp>,
    at: Instant,
}

impl RuleCopier {
    pub(crate) fn new(rules: Arc<RuleKeeper>, redis: Arc<Redis>, dice_key: Vec<u8>) -> Self {
        Self {
            rules,
            redis,
            dice_key,
            last: Mutex::default(),
        }
    }

    pub(crate) async fn copy_if_due(&self) -> Result<()> {
        let mut last = self.last.lock().await;
        let stamp = self.rules.book().stamp;
        let is_fresh = |last: &Copied| last.stamp == stamp && last.at.elapsed() < CHECKED_EVERY;
        if last.as_ref().is_some_and(is_fresh) {
            return Ok(());
        }
        let versions = self.rules.sql.rule_versions(None).await?;
        self.redis
            .store_start_up_copy(&self.dice_key, versions)
            .await?;
        *last = Some(Copied {
            stamp,
            at: Instant::now(),
        });
        Ok(())
    }
}

impl Job for Arc<RuleCopier> {
    const NAME: &'static str = "start_up_copy";

    async fn round(&self) -> Result<Duration> {
        self.copy_if_due().await?;
        Ok(PAUSE)
    }
}
