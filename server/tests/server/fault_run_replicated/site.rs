//! Two servers on one replicated Redis, with a webhook.

use chrono::{DateTime, Days, NaiveDate, SubsecRound, Utc};

use super::topology::Topology;
use crate::harness::*;

/// Who must have a write before it is acknowledged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Acknowledgement {
    ByPrimary,
    ByReplica,
}

pub(super) struct Site {
    pub(super) steady: Daybit,
    /// The one that is restarted to rebuild Redis.
    pub(super) rebuilder: Daybit,
    pub(super) redis: Topology,
    pub(super) receiver: Receiver,
    pub(super) acknowledgement: Acknowledgement,
    /// Where the test clock stands. It is near the real time, at which a rebuild runs.
    pub(super) now: DateTime<Utc>,
}

impl Site {
    pub(super) async fn start(
        rules: &str,
        redis: Topology,
        acknowledgement: Acknowledgement,
    ) -> Self {
        let receiver = Receiver::new();
        receiver.listen().await;
        let config = format!("{rules}{}", receiver.config());
        let with_replicas = |setup: Setup| match acknowledgement {
            Acknowledgement::ByPrimary => setup,
            Acknowledgement::ByReplica => setup.with("REDIS_REPLICAS", "1"),
        };

        let setup = Setup::new(&config).await.with("REDIS_URL", &redis.url());
        let mut steady = with_replicas(setup).spawn();
        steady.wait().await;
        let setup = steady.sibling(&config, &redis.url());
        let mut rebuilder = with_replicas(setup).with("REBUILD_REDIS", "true").spawn();
        rebuilder.wait().await;

        let site = Self {
            steady,
            rebuilder,
            redis,
            receiver,
            acknowledgement,
            now: Utc::now().trunc_subsecs(0),
        };
        site.set_clocks(site.now).await;
        site
    }

    pub(super) fn today(&self) -> NaiveDate {
        self.now.date_naive()
    }

    pub(super) fn yesterday(&self) -> NaiveDate {
        self.today() - Days::new(1)
    }

    pub(super) async fn set_clocks(&self, now: DateTime<Utc>) {
        self.steady.at(&now.to_rfc3339()).await;
        self.rebuilder.at(&now.to_rfc3339()).await;
    }

    pub(super) async fn rebuild_redis(&mut self) {
        // A cluster's node refuses every command for a moment after it starts.
        for pair in self.redis.pairs() {
            until("Redis takes commands", async || {
                let reply = pair.primary.try_run::<()>(&["EXISTS", "any"]);
                !reply.is_err_and(|error| error.code() == Some("CLUSTERDOWN"))
            })
            .await;
            pair.wait_for_replica().await;
        }
        self.rebuilder.restart(&self.now.to_rfc3339()).await;
    }
}
