//! The smallest Redis Cluster that spreads users and can fail over: two pairs.

use futures_util::future::join_all;

use super::replicas::QUICK_SYNC;
use crate::harness::{Node, Pair, RedisServer, until};

pub(crate) struct ReplicatedCluster {
    pub(crate) pairs: Vec<Pair>,
}

impl ReplicatedCluster {
    pub(crate) async fn start() -> Self {
        // No failover happens unless a test asks for it.
        let options = [QUICK_SYNC, ["--cluster-node-timeout", "60000"]].concat();
        let mut nodes = join_all((0..4).map(|_| Node::start(&options))).await;
        for (index, node) in nodes.iter().enumerate() {
            node.cluster::<()>(&["SET-CONFIG-EPOCH", &(index + 1).to_string()]);
        }
        let mut replicas = nodes.split_off(2);
        let primaries = nodes;
        primaries[0].cluster::<()>(&["ADDSLOTSRANGE", "0", "8191"]);
        primaries[1].cluster::<()>(&["ADDSLOTSRANGE", "8192", "16383"]);

        let everyone: Vec<_> = primaries.iter().chain(&replicas).collect();
        let mut meetings = Vec::new();
        for node in &everyone {
            let others = everyone.iter().filter(|other| other.id != node.id);
            meetings.extend(others.map(|other| node.meet(other)));
        }
        join_all(meetings).await;
        join_all(everyone.iter().map(|node| node.wait_until_up())).await;

        let mut pairs = Vec::new();
        for primary in primaries {
            let replica = replicas.remove(0);
            replica.cluster::<()>(&["REPLICATE", &primary.id]);
            pairs.push(Pair {
                primary: primary.redis,
                replica: replica.redis,
            });
        }
        join_all(pairs.iter().map(Pair::wait_for_replica)).await;
        Self { pairs }
    }

    pub(crate) fn url(&self) -> String {
        let nodes = self.pairs.iter();
        let nodes = nodes.flat_map(|pair| [&pair.primary, &pair.replica]);
        let hosts: Vec<_> = nodes
            .map(|node| format!("127.0.0.1:{}", node.port))
            .collect();
        format!("redis+cluster://{}", hosts.join(","))
    }

    /// The replica takes over with no vote, and without first catching up.
    pub(crate) async fn fail_over(&mut self, pair: usize) {
        let pair = &mut self.pairs[pair];
        pair.replica.run::<()>(&["CLUSTER", "FAILOVER", "TAKEOVER"]);
        pair.swap_after_promotion().await;
        pair.wait_for_replica().await;
        until("the cluster is up", async || is_up(&pair.primary)).await;
    }
}

fn is_up(node: &RedisServer) -> bool {
    let info: String = node.run(&["CLUSTER", "INFO"]);
    info.contains("cluster_state:ok")
}
