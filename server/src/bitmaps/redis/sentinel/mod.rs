//! Finding the primary through Redis Sentinel, with the `redis` crate's client.
//!
//! The sentinels are asked whenever a connection is made, and all at once, so a dead one delays
//! nothing. Staying with an old primary for a while does no harm, since it is kept up with SQL like
//! any Redis. The sentinels close its connections when they make it a replica.

mod url;

use std::{sync::Mutex, time::Duration};

use anyhow::{anyhow, bail};
use futures_util::{StreamExt, stream::FuturesUnordered};
use redis::{ConnectionAddr, ConnectionInfo, ErrorKind, RedisError, RedisResult};
use redis::{aio::MultiplexedConnection, sentinel::Sentinel};
use tokio::time::timeout;

use self::url::SentinelUrl;
use super::generation::Generations;
use super::node::connect_to_node;
use crate::support::store_error::{Store, StoreResult};

/// Shorter than a command's deadline, so that its error can say which sentinels are silent.
const LOOKUP_TIMEOUT: Duration = Duration::from_millis(1200);

pub(super) struct Sentinels {
    url: SentinelUrl,
    last_primary: Mutex<Option<ConnectionAddr>>,
    generations: Generations,
}

impl Sentinels {
    /// A new generation begins whenever the primary changes.
    pub(super) fn new(scheme: &str, rest: &str, generations: Generations) -> anyhow::Result<Self> {
        Ok(Self {
            url: SentinelUrl::parse(scheme, rest)?,
            last_primary: Mutex::default(),
            generations,
        })
    }

    /// Connects to the first node that a sentinel names and that says it is a primary.
    pub(super) async fn connect(&self) -> StoreResult<MultiplexedConnection> {
        let attempts = self.url.sentinels.iter().map(|sentinel| async move {
            let attempt = timeout(LOOKUP_TIMEOUT, self.connect_through(sentinel)).await;
            let attempt = attempt.unwrap_or_else(|_| Err(anyhow!("no answer came in time")));
            attempt.map_err(|error| format!("{}: {error}", sentinel.addr()))
        });
        let mut attempts = FuturesUnordered::from_iter(attempts);
        let mut failures = Vec::new();
        while let Some(attempt) = attempts.next().await {
            match attempt {
                Ok((address, connection)) => {
                    self.note_primary(address);
                    return Ok(connection);
                }
                Err(failure) => failures.push(failure),
            }
        }
        let (name, failures) = (&self.url.name, failures.join("; "));
        let cause = format!("no sentinel names a primary for `{name}` ({failures})");
        Err(Store::Redis.unavailable(cause))
    }

    async fn connect_through(
        &self,
        sentinel: &ConnectionInfo,
    ) -> anyhow::Result<(ConnectionAddr, MultiplexedConnection)> {
        let SentinelUrl { name, primary, .. } = &self.url;
        // A client that is given all the sentinels takes their answers in the order of the list,
        // so a silent one would delay every connection.
        let mut client = Sentinel::build(vec![sentinel.clone()])?;
        let found = match client.async_master_for(name, Some(primary)).await {
            Ok(found) => found.get_connection_info().clone(),
            Err(error) => bail!(explain(&error, sentinel, name).await),
        };
        Ok((found.addr().clone(), connect_to_node(found).await?))
    }

    fn note_primary(&self, new: ConnectionAddr) {
        let mut last = self.last_primary.lock().expect("nothing panics under it");
        if let Some(old) = last.replace(new.clone()).filter(|old| *old != new) {
            tracing::warn!("the sentinels name a new primary: {new} takes over from {old}");
            self.generations.begin_next();
        }
    }
}

/// The client's error does not say whether it came from the sentinel or from the primary. It is also
/// the same for a mistyped name, which start-up refuses, and for a failover, which it waits for.
async fn explain(error: &RedisError, sentinel: &ConnectionInfo, name: &str) -> String {
    match named_primary(sentinel, name).await {
        Err(refusal) if refusal.code() == Some("NOAUTH") => {
            "it wants a password, which goes in ?sentinel_password=".into()
        }
        Err(refusal) => refusal.to_string(),
        Ok(None) => "it knows no primary of that name".into(),
        Ok(Some((host, port))) if error.kind() == ErrorKind::MasterNameNotFoundBySentinel => {
            format!("it names {host}:{port}: it is not a primary, or is down")
        }
        Ok(Some((host, port))) => format!("it names {host}:{port}: {error}"),
    }
}

async fn named_primary(
    sentinel: &ConnectionInfo,
    name: &str,
) -> RedisResult<Option<(String, u16)>> {
    let mut connection = connect_to_node(sentinel.clone()).await?;
    let mut question = redis::cmd("SENTINEL");
    question.arg("GET-MASTER-ADDR-BY-NAME").arg(name);
    question.query_async(&mut connection).await
}
