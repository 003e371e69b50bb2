//! Which Redis to talk to.

use std::{path::Path, time::Duration};

use anyhow::Context;
use redis::{Client, ConnectionAddr, RedisResult, cluster::ClusterClient};

/// For any one command. It leaves time to answer 503 within 2 seconds.
pub(super) const DEADLINE: Duration = Duration::from_millis(1600);

const URL_FORMS: &str =
    "expected redis://, rediss://, unix:// or redis+cluster://HOST:PORT,HOST:PORT";

#[derive(Clone)]
pub(crate) enum Target {
    Single(Box<Client>),
    Cluster(Box<ClusterClient>),
}

impl Target {
    pub(crate) fn parse(url: &str) -> anyhow::Result<Self> {
        let Some((scheme, rest)) = url.split_once("+cluster://") else {
            let client = Client::open(url).context(URL_FORMS)?;
            return Ok(Self::Single(client.into()));
        };
        let (login, hosts) = rest.split_at(rest.rfind('@').map_or(0, |at| at + 1));
        let hosts = hosts.trim_end_matches('/').split(',');
        let nodes = hosts.map(|host| format!("{scheme}://{login}{host}"));
        let client = ClusterClient::builder(nodes)
            .retries(6)
            .min_retry_wait(10)
            .max_retry_wait(100)
            .connection_timeout(DEADLINE / 3)
            .response_timeout(DEADLINE)
            .build()
            .context(URL_FORMS)?;
        Ok(Self::Cluster(client.into()))
    }

    pub(super) fn socket(path: &Path) -> RedisResult<Self> {
        let client = Client::open(ConnectionAddr::Unix(path.into()))?;
        Ok(Self::Single(client.into()))
    }

    pub(super) fn is_cluster(&self) -> bool {
        matches!(self, Self::Cluster(_))
    }
}
