//! One node of a Redis Cluster.

use futures_util::future::join_all;

use crate::harness::{RedisServer, free_port, until};

const SLOTS: usize = 16_384;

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

    /// A whole cluster, whose nodes share the slots evenly.
    pub(crate) async fn start_primaries(count: usize, options: &[&str]) -> Vec<Self> {
        let nodes = join_all((0..count).map(|_| Self::start(options))).await;
        for (index, node) in nodes.iter().enumerate() {
            let first = (index * SLOTS / count).to_string();
            let last = ((index + 1) * SLOTS / count - 1).to_string();
            node.cluster::<()>(&["SET-CONFIG-EPOCH", &(index + 1).to_string()]);
            node.cluster::<()>(&["ADDSLOTSRANGE", &first, &last]);
        }
        let next = |index: usize| &nodes[(index + 1) % count];
        join_all((0..count).map(|index| nodes[index].meet(next(index)))).await;
        join_all(nodes.iter().map(Self::wait_until_up)).await;
        nodes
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
