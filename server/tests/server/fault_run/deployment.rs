//! Two servers on one database, and a Redis with a replica behind one address.

use std::rc::Rc;

use chrono::NaiveDate;
use tokio::sync::RwLock;

use super::account::RULES;
use crate::harness::*;

/// A restarted server is on the real clock for a moment. Were that later, it would take the run's
/// months for old ones, and remove their bitmaps.
const EVE_OF_THE_RUN: &str = "2076-08-29";

/// A full copy for the replica starts at once, and its end is soon noticed.
const QUICK_REDIS: [&str; 4] = ["--repl-diskless-sync", "no", "--hz", "50"];

pub(super) struct Deployment {
    pub(super) servers: [Daybit; 2],
    pub(super) endpoints: Rc<[Endpoint; 2]>,
    pub(super) redis: Pair,
    pub(super) redis_address: Proxy,
    pub(super) database: Database,
    pub(super) today: NaiveDate,
}

/// A server as its clients reach it. A restarted one is on the real clock, so its endpoint is locked
/// until the test has set that.
pub(super) type Endpoint = RwLock<Api>;

impl Deployment {
    pub(super) async fn start() -> Self {
        let database = Database::start().await;
        let redis = Pair::start_with(&QUICK_REDIS).await;
        let redis_address = Proxy::to(redis.primary.port).await;
        let start = || {
            Setup::bare(RULES)
                .with("DATABASE_URL", &database.url())
                .with("REDIS_URL", &redis_address.redis_url())
                .start()
        };
        let servers = [start().await, start().await];
        servers[0].noon(EVE_OF_THE_RUN).await;
        // There are enough for the longest run.
        let codes = json!({ "codes": Vec::from_iter((0..20_000).map(|code| code.to_string())) });
        servers[0]
            .send("POST /v1/items/coupon/codes", codes)
            .await
            .ok();
        let endpoints = servers
            .each_ref()
            .map(|server| Endpoint::new(Api::clone(server)));
        Self {
            servers,
            endpoints: endpoints.into(),
            redis,
            redis_address,
            database,
            today: EVE_OF_THE_RUN.parse().unwrap(),
        }
    }

    pub(super) async fn begin_next_day(&mut self) {
        self.today = self.today.succ_opt().unwrap();
        for server in &self.servers {
            server.noon(&self.today.to_string()).await;
        }
    }

    /// Starts a server that has been killed.
    pub(super) async fn restart_server(&mut self, index: usize) {
        let _locked = self.endpoints[index].write().await;
        let noon = format!("{}T12:00:00Z", self.today);
        self.servers[index].restart(&noon).await;
    }
}
