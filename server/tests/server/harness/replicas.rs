//! A Redis primary with one replica, and what can befall them.

use std::{fs, path::Path};

use super::{RedisServer, until};

/// A full copy starts at once, and the replica counts as soon as it has arrived.
pub(super) const QUICK_SYNC: [&str; 2] = ["--repl-diskless-sync", "no"];

pub(crate) struct Pair {
    pub(crate) primary: RedisServer,
    pub(crate) replica: RedisServer,
}

impl Pair {
    pub(crate) async fn start() -> Self {
        let pair = Self {
            primary: RedisServer::start(&QUICK_SYNC).await,
            replica: RedisServer::start(&QUICK_SYNC).await,
        };
        pair.attach_replica().await;
        pair
    }

    pub(crate) async fn attach_replica(&self) {
        let port = self.primary.port.to_string();
        self.replica.run::<()>(&["REPLICAOF", "127.0.0.1", &port]);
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

    pub(crate) async fn let_replica_back(&self) {
        self.set_replicas_login("");
        self.wait_for_replica().await;
    }

    fn set_replicas_login(&self, login: &str) {
        let command = ["CONFIG", "SET", "masteruser", login, "masterauth", login];
        self.replica.run::<()>(&command);
    }

    /// Waits for the replica's promotion, and swaps the two. A dead primary is started again.
    pub(super) async fn swap_after_promotion(&mut self) {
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

    /// As after the loss of its disk.
    pub(crate) async fn restart_empty(&mut self) {
        let (_, folder): (String, String) = self.run(&["CONFIG", "GET", "dir"]);
        let folder = Path::new(&folder);
        self.process.kill();
        fs::remove_dir_all(folder.join("appendonlydir")).unwrap();
        // Without its log, Redis may load the snapshot that it made for a replica.
        let snapshot = folder.join("dump.rdb");
        if snapshot.exists() {
            fs::remove_file(snapshot).unwrap();
        }
        self.restart().await;
    }
}
