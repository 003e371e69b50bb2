//! One connection to a Redis or a cluster, with a deadline on everything.
//!
//! The client's own `ConnectionManager` keeps a connection that times out or has become a replica's, and its cluster
//! client backs off for minutes. So a failed connection is dropped here, and the next command makes a new one.

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use redis::aio::{ConnectionLike, MultiplexedConnection};
use redis::cluster::ClusterClient;
use redis::cluster_async::ClusterConnection;
use redis::cluster_routing::{Route, RoutingInfo, SingleNodeRoutingInfo, SlotAddr};
use redis::{
    AsyncConnectionConfig, Client, Cmd, FromRedisValue, Pipeline, RedisError, RedisResult,
    ToRedisArgs, Value,
};
use tokio::sync::Mutex;

use crate::store::error::{StoreError, StoreResult};

/// Leaves time to answer 503 within 2 seconds.
const DEADLINE: Duration = Duration::from_millis(1600);

#[derive(Clone)]
pub(crate) enum Target {
    Single(Box<Client>),
    Cluster(Box<ClusterClient>),
}

impl Target {
    pub(crate) fn parse(url: &str) -> anyhow::Result<Self> {
        const FORMS: &str =
            "expected redis://, rediss://, unix:// or redis+cluster://HOST:PORT,HOST:PORT";
        let Some((scheme, rest)) = url.split_once("+cluster://") else {
            return Ok(Self::Single(Client::open(url).context(FORMS)?.into()));
        };
        let (login, hosts) = rest.split_at(rest.rfind('@').map_or(0, |at| at + 1));
        let nodes = hosts
            .trim_end_matches('/')
            .split(',')
            .map(|host| format!("{scheme}://{login}{host}"));
        let builder = ClusterClient::builder(nodes)
            .retries(6)
            .min_retry_wait(10)
            .max_retry_wait(100);
        let client = builder
            .connection_timeout(DEADLINE / 3)
            .response_timeout(DEADLINE)
            .build()
            .context(FORMS)?;
        Ok(Self::Cluster(client.into()))
    }

    pub(super) fn socket(path: &std::path::Path) -> RedisResult<Self> {
        Ok(Self::Single(
            Client::open(redis::ConnectionAddr::Unix(path.into()))?.into(),
        ))
    }

    pub(super) fn is_cluster(&self) -> bool {
        matches!(self, Self::Cluster(_))
    }

    async fn connect(&self) -> RedisResult<Link> {
        Ok(match self {
            Self::Single(client) => {
                let config = AsyncConnectionConfig::new()
                    .set_connection_timeout(None)
                    .set_response_timeout(None);
                Link::Single(
                    client
                        .get_multiplexed_async_connection_with_config(&config)
                        .await?,
                )
            }
            Self::Cluster(client) => Link::Cluster(client.get_async_connection().await?),
        })
    }
}

#[derive(Clone)]
enum Link {
    Single(MultiplexedConnection),
    Cluster(ClusterConnection),
}

pub(super) struct Connection {
    target: Target,
    link: Mutex<Option<Arc<Link>>>,
}

/// A script's source and its SHA-1.
pub(super) struct Script(&'static str, String);

impl Script {
    pub(super) fn new(source: &'static str) -> Self {
        Self(source, redis::Script::new(source).get_hash().into())
    }
}

impl Connection {
    pub(super) fn new(target: Target) -> Self {
        Self {
            target,
            link: Mutex::default(),
        }
    }

    pub(super) fn is_cluster(&self) -> bool {
        self.target.is_cluster()
    }

    /// Runs a command on the primary that holds `key`.
    pub(super) async fn query<T: FromRedisValue>(
        &self,
        key: &str,
        command: &Cmd,
    ) -> StoreResult<T> {
        self.with_link(|link| link.send(key, command)).await
    }

    /// Every command must be for one shard.
    pub(super) async fn pipeline<T: FromRedisValue>(&self, pipeline: &Pipeline) -> StoreResult<T> {
        self.with_link(|link| async move {
            match link {
                Link::Single(mut link) => pipeline.query_async(&mut link).await,
                Link::Cluster(mut link) => pipeline.query_async(&mut link).await,
            }
        })
        .await
    }

    pub(super) async fn eval<T: FromRedisValue>(
        &self,
        Script(source, hash): &Script,
        keys: &[&str],
        arguments: &(impl ToRedisArgs + Sync),
    ) -> StoreResult<T> {
        let call = |name: &str, script: &str| {
            redis::cmd(name)
                .arg(script)
                .arg(keys.len())
                .arg(keys)
                .arg(arguments)
                .take()
        };
        self.with_link(|link| async move {
            match link.clone().send(keys[0], &call("EVALSHA", hash)).await {
                // A restart, a failover or SCRIPT FLUSH empties the script cache.
                Err(error) if error.code() == Some("NOSCRIPT") => {
                    link.send(keys[0], &call("EVAL", source)).await
                }
                answer => answer,
            }
        })
        .await
    }

    async fn with_link<T: FromRedisValue, F>(&self, call: impl FnOnce(Link) -> F) -> StoreResult<T>
    where
        F: Future<Output = RedisResult<Value>>,
    {
        let mut used = None;
        let attempt = async {
            let link = used.insert(self.link().await?);
            call(Link::clone(link)).await
        };
        let error = match tokio::time::timeout(DEADLINE, attempt).await {
            Ok(Ok(value)) => return redis::from_redis_value(value).map_err(StoreError::redis),
            Ok(Err(error)) if !needs_new_link(&error) => return Err(error.into()),
            Ok(Err(error)) => error.into(),
            Err(_) => StoreError::redis("it did not answer in time"),
        };
        // If the lock is taken, someone is connecting already.
        if let (Some(used), Ok(mut link)) = (used, self.link.try_lock()) {
            link.take_if(|current| Arc::ptr_eq(current, &used));
        }
        Err(error)
    }

    async fn link(&self) -> RedisResult<Arc<Link>> {
        let mut link = self.link.lock().await;
        match &*link {
            Some(link) => Ok(link.clone()),
            None => Ok(link.insert(Arc::new(self.target.connect().await?)).clone()),
        }
    }
}

impl Link {
    async fn send(self, key: &str, command: &Cmd) -> RedisResult<Value> {
        let reply = match self {
            Self::Single(mut link) => link.req_packed_command(command).await,
            Self::Cluster(mut link) => {
                let node =
                    SingleNodeRoutingInfo::SpecificNode(Route::with_key(key, SlotAddr::Master));
                link.route_command(command.clone(), RoutingInfo::SingleNode(node))
                    .await
            }
        };
        reply?.extract_error()
    }
}

fn needs_new_link(error: &RedisError) -> bool {
    error.is_io_error() || error.is_unrecoverable_error() || error.code() == Some("READONLY")
}
