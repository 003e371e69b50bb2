//! One connection to a Redis or a cluster, with a deadline on everything.
//!
//! The client's own `ConnectionManager` keeps a connection that times out or has become a
//! replica's, and its cluster client backs off for minutes. So a failed connection is dropped here,
//! and the next command makes a new one. So is one whose generation has ended.
//!
//! A command may be sent twice, as the cluster client does too. Every one is safe to repeat.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{num::NonZeroU32, sync::Arc};

use redis::aio::{ConnectionLike, MultiplexedConnection};
use redis::cluster_async::ClusterConnection;
use redis::cluster_routing::{Route, RoutingInfo, SingleNodeRoutingInfo, SlotAddr};
use redis::{Cmd, FromRedisValue, Pipeline, RedisError, RedisResult, ToRedisArgs, Value};
use tokio::sync::Mutex;

use super::activity::ActivityCounter;
use super::generation::Generation;
use super::target::{DEADLINE, Target, Topology, connect_to_node};
use crate::store::{Store, StoreResult};

/// Within the deadline, so that absent replicas are not taken for a stalled primary.
const REPLICA_WAIT_MILLISECONDS: u32 = 1000;

pub(super) struct Connection {
    target: Target,
    link: Mutex<Option<Arc<OpenLink>>>,
    activity: Arc<ActivityCounter>,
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
    source: &'static str,
    sha1: String,
}

/// One call of a script.
struct ScriptCall<'a, A> {
    script: &'a Script,
    keys: &'a [&'a str],
    arguments: &'a A,
}

impl Script {
    pub(super) fn new(source: &'static str) -> Self {
        Self {
            source,
            sha1: redis::Script::new(source).get_hash().into(),
        }
    }
}

impl<A: ToRedisArgs> ScriptCall<'_, A> {
    /// `send` is called again, with the source, if Redis does not know the script.
    async fn run<F>(&self, send: impl Fn(Cmd) -> F) -> RedisResult<Value>
    where
        F: Future<Output = RedisResult<Value>>,
    {
        match send(self.command("EVALSHA", &self.script.sha1)).await {
            // A restart, a failover or SCRIPT FLUSH empties the script cache.
            Err(error) if error.code() == Some("NOSCRIPT") => {
                send(self.command("EVAL", self.script.source)).await
            }
            answer => answer,
        }
    }

    fn command(&self, name: &str, script: &str) -> Cmd {
        let mut command = redis::cmd(name);
        command.arg(script);
        command.arg(self.keys.len()).arg(self.keys);
        command.arg(self.arguments);
        command
    }
}

impl Connection {
    pub(super) fn new(target: Target, activity: Arc<ActivityCounter>) -> Self {
        Self {
            target,
            link: Mutex::default(),
            activity,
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
        keys: &[&str],
        arguments: &(impl ToRedisArgs + Sync),
    ) -> StoreResult<T> {
        let call = ScriptCall {
            script,
            keys,
            arguments,
        };
        let call = &call;
        self.with_link(|link| async move {
            let link = &link;
            call.run(|command| async move { link.clone().send(keys[0], &command).await })
                .await
        })
        .await
    }

    /// Like `eval`, but fails unless the replicas, if any, confirm. The script has run even then.
    ///
    /// `WAIT` covers only what this connection has written, so a script that is to confirm an
    /// earlier write must write something too. It also holds up the connection's other commands.
    pub(super) async fn eval_and_wait<T: FromRedisValue>(
        &self,
        script: &Script,
        keys: &[&str],
        arguments: &(impl ToRedisArgs + Sync),
        replicas: Option<NonZeroU32>,
    ) -> StoreResult<T> {
        let Some(replicas) = replicas else {
            return self.eval(script, keys, arguments).await;
        };
        let call = ScriptCall {
            script,
            keys,
            arguments,
        };
        let call = &call;
        let (answer, confirmed): (T, u32) = self
            .with_link(|link| async move {
                call.run(|command| link.clone().send_and_wait(keys[0], command, replicas))
                    .await
            })
            .await?;
        if confirmed < replicas.get() {
            return Err(Store::Redis.unavailable(format!(
                "only {confirmed} of the {replicas} replicas confirmed the write in time"
            )));
        }
        Ok(answer)
    }

    async fn with_link<T: FromRedisValue, F>(&self, call: impl Fn(Link) -> F) -> StoreResult<T>
    where
        F: Future<Output = RedisResult<Value>>,
    {
        let mut used_link = None;
        let attempts = async {
            let open = used_link.insert(self.link().await?);
            let reply = self.noting_failure(open, call(open.link.clone()).await);
            // Hosts close idle connections, which only the next command finds out.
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
                // Connections that only read would never find out.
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
            self.activity.note();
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

    /// Answers with the command's reply and the number of replicas that have confirmed.
    async fn send_and_wait(
        self,
        key: &str,
        command: Cmd,
        replicas: NonZeroU32,
    ) -> RedisResult<Value> {
        let mut pipeline = redis::pipe();
        pipeline.add_command(command);
        pipeline.cmd("WAIT");
        pipeline.arg(replicas.get()).arg(REPLICA_WAIT_MILLISECONDS);

        let count = pipeline.len();
        let replies = match self {
            Self::Single(mut link) => link.req_packed_commands(&pipeline, 0, count).await?,
            // After a redirection the client sends the whole pipeline again.
            Self::Cluster(mut link) => {
                link.route_pipeline(pipeline, 0, count, primary_of(key))
                    .await?
            }
        };
        Value::Array(replies).extract_error()
    }
}

fn primary_of(key: &str) -> SingleNodeRoutingInfo {
    SingleNodeRoutingInfo::SpecificNode(Route::with_key(key, SlotAddr::Master))
}

/// A pipeline's error holds one reply for each command that failed.
fn is_from_replica(error: &RedisError) -> bool {
    let replies = error.clone().into_server_errors().unwrap_or_default();
    replies.iter().any(|(_, reply)| reply.code() == "READONLY")
}
