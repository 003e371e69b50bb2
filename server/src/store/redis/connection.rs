//! One connection to a Redis or a cluster, with a deadline on everything.
//!
//! The client's own `ConnectionManager` keeps a connection that times out or has become a
//! replica's, and its cluster client backs off for minutes. So a failed connection is dropped here,
//! and the next command makes a new one.

use std::sync::Arc;

use redis::aio::{ConnectionLike, MultiplexedConnection};
use redis::cluster_async::ClusterConnection;
use redis::cluster_routing::{Route, RoutingInfo, SingleNodeRoutingInfo, SlotAddr};
use redis::{
    AsyncConnectionConfig, Cmd, FromRedisValue, Pipeline, RedisError, RedisResult, ToRedisArgs,
    Value,
};
use tokio::sync::Mutex;

use super::target::{DEADLINE, Target};
use crate::store::{Store, StoreResult};

pub(super) struct Connection {
    target: Target,
    link: Mutex<Option<Arc<Link>>>,
}

#[derive(Clone)]
enum Link {
    Single(MultiplexedConnection),
    Cluster(ClusterConnection),
}

pub(super) struct Script {
    source: &'static str,
    sha1: String,
}

impl Script {
    pub(super) fn new(source: &'static str) -> Self {
        Self {
            source,
            sha1: redis::Script::new(source).get_hash().into(),
        }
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
        script: &Script,
        keys: &[&str],
        arguments: &(impl ToRedisArgs + Sync),
    ) -> StoreResult<T> {
        let command = |name: &str, script: &str| {
            redis::cmd(name)
                .arg(script)
                .arg(keys.len())
                .arg(keys)
                .arg(arguments)
                .take()
        };
        self.with_link(|link| async move {
            match link
                .clone()
                .send(keys[0], &command("EVALSHA", &script.sha1))
                .await
            {
                // A restart, a failover or SCRIPT FLUSH empties the script cache.
                Err(error) if error.code() == Some("NOSCRIPT") => {
                    link.send(keys[0], &command("EVAL", script.source)).await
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
        let mut used_link = None;
        let attempt = async {
            let link = used_link.insert(self.link().await?);
            call(Link::clone(link)).await
        };
        let error = match tokio::time::timeout(DEADLINE, attempt).await {
            Ok(Ok(value)) => {
                return redis::from_redis_value(value)
                    .map_err(|error| Store::Redis.unavailable(error));
            }
            Ok(Err(error)) if !needs_new_link(&error) => return Err(error.into()),
            Ok(Err(error)) => error.into(),
            Err(_) => Store::Redis.too_slow(),
        };
        if let Some(failed) = used_link {
            self.discard(&failed);
        }
        Err(error)
    }

    async fn link(&self) -> RedisResult<Arc<Link>> {
        let mut current = self.link.lock().await;
        if let Some(link) = &*current {
            return Ok(link.clone());
        }
        let link = Arc::new(Link::connect(&self.target).await?);
        *current = Some(link.clone());
        Ok(link)
    }

    fn discard(&self, failed: &Arc<Link>) {
        // If the lock is taken, someone is connecting already.
        if let Ok(mut current) = self.link.try_lock() {
            current.take_if(|current| Arc::ptr_eq(current, failed));
        }
    }
}

impl Link {
    async fn connect(target: &Target) -> RedisResult<Self> {
        match target {
            Target::Single(client) => {
                let config = AsyncConnectionConfig::new()
                    .set_connection_timeout(None)
                    .set_response_timeout(None);
                let link = client
                    .get_multiplexed_async_connection_with_config(&config)
                    .await?;
                Ok(Self::Single(link))
            }
            Target::Cluster(client) => Ok(Self::Cluster(client.get_async_connection().await?)),
        }
    }

    async fn send(self, key: &str, command: &Cmd) -> RedisResult<Value> {
        let reply = match self {
            Self::Single(mut link) => link.req_packed_command(command).await?,
            Self::Cluster(mut link) => {
                let route = Route::with_key(key, SlotAddr::Master);
                let node = RoutingInfo::SingleNode(SingleNodeRoutingInfo::SpecificNode(route));
                link.route_command(command.clone(), node).await?
            }
        };
        reply.extract_error()
    }
}

fn needs_new_link(error: &RedisError) -> bool {
    error.is_io_error() || error.is_unrecoverable_error() || error.code() == Some("READONLY")
}
