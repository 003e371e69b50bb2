//! Which Redis to talk to.

use std::{path::Path, sync::Arc, time::Duration};

use anyhow::Context;
use redis::cluster::ClusterClient;
use redis::{ConnectionAddr, ConnectionInfo, IntoConnectionInfo, RedisResult};

use super::{generation::Generations, sentinel::Sentinels};

/// For any one command.
pub(super) const DEADLINE: Duration = Duration::from_millis(1600);

const URL_FORMS: &str = "expected redis://, rediss://, unix://, \
    redis+cluster://HOST:PORT,HOST:PORT or redis+sentinel://HOST:PORT,HOST:PORT/NAME";

#[derive(Clone)]
pub(crate) struct Target {
    pub(super) topology: Topology,
    pub(super) generations: Generations,
    /// Whether a command has to stay within one shard.
    pub(super) is_sharded: bool,
}

#[derive(Clone)]
pub(super) enum Topology {
    Single(Box<ConnectionInfo>),
    Sentinel(Arc<Sentinels>),
    Cluster(Box<ClusterClient>),
}

impl Target {
    pub(crate) fn parse(url: &str) -> anyhow::Result<Self> {
        let generations = Generations::default();
        let topology = if let Some((scheme, rest)) = url.split_once("+sentinel://") {
            Topology::Sentinel(Sentinels::new(scheme, rest, generations.clone())?.into())
        } else if let Some((scheme, rest)) = url.split_once("+cluster://") {
            Topology::Cluster(cluster_client(scheme, rest).context(URL_FORMS)?.into())
        } else {
            Topology::Single(url.into_connection_info().context(URL_FORMS)?.into())
        };
        Ok(Self {
            is_sharded: matches!(topology, Topology::Cluster(_)),
            topology,
            generations,
        })
    }

    pub(super) fn socket(path: &Path) -> RedisResult<Self> {
        let node = ConnectionAddr::Unix(path.into()).into_connection_info()?;
        Ok(Self {
            topology: Topology::Single(node.into()),
            generations: Generations::default(),
            is_sharded: false,
        })
    }

    /// The cluster of which this is one node.
    pub(super) fn whole_cluster(&self) -> RedisResult<Self> {
        let Topology::Single(node) = &self.topology else {
            return Ok(self.clone());
        };
        Ok(Self {
            topology: Topology::Cluster(client_of_nodes(vec![node.as_ref().clone()])?.into()),
            generations: self.generations.clone(),
            is_sharded: true,
        })
    }

    pub(super) fn is_cluster(&self) -> bool {
        matches!(self.topology, Topology::Cluster(_))
    }
}

fn cluster_client(scheme: &str, rest: &str) -> RedisResult<ClusterClient> {
    let (login, hosts) = rest.split_at(rest.rfind('@').map_or(0, |at| at + 1));
    let hosts = hosts.trim_end_matches('/').split(',');
    let nodes = hosts.map(|host| format!("{scheme}://{login}{host}"));
    client_of_nodes(nodes.collect())
}

fn client_of_nodes(nodes: Vec<impl IntoConnectionInfo>) -> RedisResult<ClusterClient> {
    ClusterClient::builder(nodes)
        .retries(6)
        .min_retry_wait(10)
        .max_retry_wait(100)
        .connection_timeout(DEADLINE / 3)
        .response_timeout(DEADLINE)
        .build()
}
