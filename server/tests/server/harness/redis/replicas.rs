//! A Redis primary with one replica, and what can befall them.

use crate::harness::{RedisServer, until};

/// A full copy starts at once, and the replica counts as soon as it has arrived.
pub(super) const QUICK_SYNC: [&str; 2] = ["--repl-diskless-sync", "no"];

pub(crate) struct Pair {
    pub(crate) primary: RedisServer,
    pub(crate) replica: RedisServer,
}

impl Pair {
    pub(crate) async fn start() -> Self {
        Self::start_with(&QUICK_SYNC).await
    }

    pub(crate) async fn start_with(options: &[&str]) -> Self {
        let pair = Self {
            primary: RedisServer::start(options).await,
            replica: RedisServer::start(options).await,
        };
        pair.attach_replica().await;
        pair
    }

    pub(crate) async fn attach_replica(&self) {
        self.replica.follow(&self.primary);
        self.wait_for_replica().await;
    }

    /// Until the replica has all that the primary has now.
    pub(crate) async fn wait_for_replica(&self) {
        let primary = self.primary.info("replication");
        let wanted: u64 = primary.get("master_repl_offset").unwrap();
        until("the replica has caught up", async || {
            let replica = self.replica.info("replication");
            let link = replica.get::<String>("master_link_status");
            link.as_deref() == Some("up") && replica.get("slave_repl_offset") >= Some(wanted)
        })
        .await;
    }

    /// The replica stays one, and can be promoted, but its primary turns it away.
    pub(crate) fn cut_replica_off(&self) {
        self.set_replicas_login("nobody");
        self.replica
            .run::<()>(&["CLIENT", "KILL", "TYPE", "master"]);
    }

    fn set_replicas_login(&self, login: &str) {
        let command = ["CONFIG", "SET", "masteruser", login, "masterauth", login];
        self.replica.run::<()>(&command);
    }

    /// Waits for the replica's promotion, and swaps the two. A dead primary is started again.
    pub(crate) async fn swap_after_promotion(&mut self) {
        until("the replica is promoted", async || {
            self.replica.is_primary()
        })
        .await;
        self.set_replicas_login("");
        std::mem::swap(&mut self.primary, &mut self.replica);
        if self.replica.process.exit_status().is_some() {
            self.replica.restart().await;
        }
    }
}

impl RedisServer {
    pub(crate) fn is_primary(&self) -> bool {
        let role: String = self.info("replication").get("role").unwrap();
        role == "master"
    }

    /// Connects at once, even if it was that one's replica already.
    pub(crate) fn follow(&self, primary: &Self) {
        self.run::<()>(&["REPLICAOF", "NO", "ONE"]);
        self.run::<()>(&["REPLICAOF", "127.0.0.1", &primary.port.to_string()]);
    }
}
