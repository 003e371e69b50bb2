//! One connection to a Redis or a cluster, with a deadline on everything.
//!
//! The `redis` crate's `ConnectionManager` keeps a connection that times out or whose node has
//! become a replica, and its cluster client backs off for minutes. So this module drops a
//! connection that has failed or whose generation has ended, and the next command opens a new one.
//!
//! A command may be sent twice, here or by the cluster client. Every command is safe to repeat.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use redis::aio::{ConnectionLike, MultiplexedConnection};
use redis::cluster_async::ClusterConnection;
use redis::cluster_routing::{Route, RoutingInfo, SingleNodeRoutingInfo, SlotAddr};
use redis::{Cmd, FromRedisValue, Pipeline, RedisError, RedisResult, Value};
use tokio::sync::Mutex;

use super::generation::Generation;
use super::node::connect_to_node;
use super::target::{DEADLINE, Target, Topology};
use crate::db::InstallationId;
use crate::support::store_error::{Store, StoreResult};

pub(super) struct Connection {
    target: Target,
    link: Mutex<Option<Arc<OpenLink>>>,
}

struct OpenLink {
    link: Link,
    generation: Generation,
    has_failed: AtomicBool,
}

#[derive(Clone)]
enum Link {
    Single(MultiplexedConnection),
    Cluster(ClusterConnection),
}

pub(super) struct Script {
    source: String,
    sha1: String,
}

impl Script {
    /// Puts `layout.lua` after the script's first line, which has to stay first.
    pub(super) fn new(script: &str) -> Self {
        let (flags, rest) = script.split_once('\n').expect("a script has many lines");
        let source = format!("{flags}\n{}{rest}", include_str!("layout.lua"));
        Self {
            sha1: redis::Script::new(&source).get_hash().into(),
            source,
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

    pub(super) fn is_sharded(&self) -> bool {
        self.target.is_sharded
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
        installation: &InstallationId,
        keys: &[impl AsRef<str> + Sync],
        arguments: &[Vec<u8>],
    ) -> StoreResult<T> {
        match self
            .eval_if_cached(script, installation, keys, arguments)
            .await?
        {
            Some(answer) => Ok(answer),
            None => {
                let command = script_call("EVAL", &script.source, installation, keys, arguments);
                self.query(keys[0].as_ref(), &command).await
            }
        }
    }

    /// `None` if Redis lacks the script. A restart, a failover or SCRIPT FLUSH empties its cache.
    pub(super) async fn eval_if_cached<T: FromRedisValue>(
        &self,
        script: &Script,
        installation: &InstallationId,
        keys: &[impl AsRef<str> + Sync],
        arguments: &[Vec<u8>],
    ) -> StoreResult<Option<T>> {
        let command = script_call("EVALSHA", &script.sha1, installation, keys, arguments);
        match self.query(keys[0].as_ref(), &command).await {
            Err(error) if error.reply_code() == Some("NOSCRIPT") => Ok(None),
            answer => answer.map(Some),
        }
    }

    async fn with_link<T: FromRedisValue, F>(&self, call: impl Fn(Link) -> F) -> StoreResult<T>
    where
        F: Future<Output = RedisResult<Value>>,
    {
        let mut used_link = None;
        let attempts = async {
            let open = used_link.insert(self.link().await?);
            let reply = self.noting_failure(open, call(open.link.clone()).await);
            // Hosts close idle connections, and that shows only when the next command is sent.
            if !reply.as_ref().is_err_and(RedisError::is_connection_dropped) {
                return Ok(reply?);
            }
            let open = used_link.insert(self.link().await?);
            StoreResult::Ok(self.noting_failure(open, call(open.link.clone()).await)?)
        };
        let Ok(reply) = tokio::time::timeout(DEADLINE, attempts).await else {
            if let Some(stalled) = &used_link {
                stalled.discard();
            }
            return Err(Store::Redis.too_slow());
        };
        redis::from_redis_value(reply?).map_err(|error| Store::Redis.unavailable(error))
    }

    fn noting_failure(&self, open: &OpenLink, reply: RedisResult<Value>) -> RedisResult<Value> {
        reply.inspect_err(|error| {
            if is_from_replica(error) {
                // Connections that only read would never notice that their node has become a
                // replica.
                self.target.generations.end(open.generation);
            } else if error.is_io_error() || error.is_unrecoverable_error() {
                open.discard();
            }
        })
    }

    async fn link(&self) -> StoreResult<Arc<OpenLink>> {
        let mut current = self.link.lock().await;
        loop {
            // Read before connecting, so that a failover meanwhile ends the new link too.
            let generation = self.target.generations.current();
            current.take_if(|open| !open.is_usable_in(generation));
            if let Some(open) = &*current {
                return Ok(open.clone());
            }
            let link = Link::connect(&self.target).await?;
            *current = Some(Arc::new(OpenLink {
                link,
                generation,
                has_failed: AtomicBool::new(false),
            }));
        }
    }
}

impl OpenLink {
    fn discard(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    fn is_usable_in(&self, generation: Generation) -> bool {
        self.generation == generation && !self.has_failed.load(Ordering::Relaxed)
    }
}

impl Link {
    async fn connect(target: &Target) -> StoreResult<Self> {
        Ok(match &target.topology {
            Topology::Single(node) => Self::Single(connect_to_node(node.as_ref().clone()).await?),
            Topology::Sentinel(sentinels) => Self::Single(sentinels.connect().await?),
            Topology::Cluster(client) => Self::Cluster(client.get_async_connection().await?),
        })
    }

    async fn send(self, key: &str, command: &Cmd) -> RedisResult<Value> {
        let reply = match self {
            Self::Single(mut link) => link.req_packed_command(command).await?,
            Self::Cluster(mut link) => {
                let node = RoutingInfo::SingleNode(primary_of(key));
                link.route_command(command.clone(), node).await?
            }
        };
        reply.extract_error()
    }
}

/// `layout.lua` takes the installation off the end of the arguments.
fn script_call(
    name: &str,
    script: &str,
    installation: &InstallationId,
    keys: &[impl AsRef<str>],
    arguments: &[Vec<u8>],
) -> Cmd {
    let mut command = redis::cmd(name);
    command.arg(script).arg(keys.len());
    for key in keys {
        command.arg(key.as_ref());
    }
    for argument in arguments {
        command.arg(argument.as_slice());
    }
    command.arg(installation.0.as_str()).take()
}

fn primary_of(key: &str) -> SingleNodeRoutingInfo {
    SingleNodeRoutingInfo::SpecificNode(Route::with_key(key, SlotAddr::Master))
}

/// A pipeline's error holds one reply for each command that failed.
fn is_from_replica(error: &RedisError) -> bool {
    let replies = error.clone().into_server_errors().unwrap_or_default();
    replies.iter().any(|(_, reply)| reply.code() == "READONLY")
}
