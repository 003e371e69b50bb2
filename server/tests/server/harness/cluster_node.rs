//! One node of a Redis Cluster.

use super::{RedisServer, free_port, until};

pub(crate) struct Node {
    pub(crate) redis: RedisServer,
    bus_port: u16,
    pub(crate) id: String,
}

impl Node {
    pub(crate) async fn start(options: &[&str]) -> Self {
        let bus_port = free_port();
        let cluster = [
            "--cluster-enabled",
            "yes",
            "--cluster-port",
            &bus_port.to_string(),
            "--repl-diskless-sync-delay",
            "0",
        ];
        let redis = RedisServer::start(&[&cluster, options].concat()).await;
        Self {
            id: redis.run(&["CLUSTER", "MYID"]),
            redis,
            bus_port,
        }
    }

    /// Runs a subcommand of `CLUSTER`.
    pub(crate) fn cluster<T: redis::FromRedisValue>(&self, words: &[&str]) -> T {
        self.redis.run(&[&["CLUSTER"], words].concat())
    }

    pub(crate) async fn meet(&self, other: &Self) {
        let port = other.redis.port.to_string();
        let bus_port = other.bus_port.to_string();
        self.cluster::<()>(&["MEET", "127.0.0.1", &port, &bus_port]);
        until("the nodes know each other", async || {
            self.cluster::<String>(&["NODES"]).contains(&other.id)
        })
        .await;
    }

    pub(crate) async fn wait_until_up(&self) {
        until("the cluster is up", async || {
            self.cluster::<String>(&["INFO"])
                .contains("cluster_state:ok")
        })
        .await;
    }
}
