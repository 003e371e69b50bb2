//! Finding the primary through Redis Sentinel.
//!
//! The sentinels are asked whenever a connection is made, and all at once, so a dead one delays
//! nothing. Staying with an old primary for a while does no harm, since it is kept up with SQL like
//! any Redis. The sentinels close its connections when they make it a replica.

mod url;

use std::{collections::HashMap, sync::Mutex, time::Duration};

use anyhow::{anyhow, bail, ensure};
use futures_util::{StreamExt, stream::FuturesUnordered};
use redis::aio::MultiplexedConnection;
use redis::{ConnectionAddr, ConnectionInfo, Value};
use tokio::time::timeout;

use self::url::SentinelUrl;
use super::generation::Generations;
use super::target::connect_to_node;
use crate::support::store_error::{Store, StoreResult};

/// Within a command's deadline, so that its error can say which sentinels are silent.
const TIMEOUT: Duration = Duration::from_millis(1200);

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

    /// To the first node that a sentinel names and that is a primary.
    pub(super) async fn connect(&self) -> StoreResult<MultiplexedConnection> {
        let attempts = self.url.sentinels.iter().map(|sentinel| async move {
            let attempt = timeout(TIMEOUT, self.connect_through(sentinel)).await;
            let attempt = attempt.unwrap_or_else(|_| Err(anyhow!("no answer came in time")));
            attempt.map_err(|error| format!("{}: {error}", sentinel.addr()))
        });
        let mut attempts = FuturesUnordered::from_iter(attempts);
        let mut failures = Vec::new();
        while let Some(attempt) = attempts.next().await {
            match attempt {
                Ok((primary, connection)) => {
                    self.note(primary);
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
        let primary = self.ask(sentinel).await?;
        let node = sentinel.clone().set_addr(primary.clone());
        match connect_if_primary(node.set_redis_settings(self.url.login.clone())).await {
            Ok(connection) => Ok((primary, connection)),
            Err(error) => bail!("it names {primary}: {error}"),
        }
    }

    async fn ask(&self, sentinel: &ConnectionInfo) -> anyhow::Result<ConnectionAddr> {
        let mut connection = connect_to_node(sentinel.clone()).await?;
        let mut question = redis::cmd("SENTINEL");
        question.arg("GET-MASTER-ADDR-BY-NAME").arg(&self.url.name);
        let (host, port) = match question.query_async(&mut connection).await {
            Ok(Some(address)) => address,
            Ok(None) => bail!("it knows no primary of that name"),
            Err(error) if error.code() == Some("NOAUTH") => {
                bail!("it wants a password, which goes in ?sentinel_password=")
            }
            Err(error) => return Err(error.into()),
        };
        Ok(match sentinel.addr() {
            ConnectionAddr::TcpTls { .. } => ConnectionAddr::TcpTls {
                host,
                port,
                insecure: false,
                tls_params: None,
            },
            _ => ConnectionAddr::Tcp(host, port),
        })
    }

    fn note(&self, new: ConnectionAddr) {
        let mut last = self.last_primary.lock().expect("nothing panics under it");
        if let Some(old) = last.replace(new.clone()).filter(|old| *old != new) {
            tracing::warn!("the sentinels name a new primary: {new} takes over from {old}");
            self.generations.begin_next();
        }
    }
}

async fn connect_if_primary(node: ConnectionInfo) -> anyhow::Result<MultiplexedConnection> {
    let mut connection = connect_to_node(node).await?;
    // Unlike INFO and ROLE, no ACL can deny it.
    let hello: HashMap<String, Value> = redis::cmd("HELLO").query_async(&mut connection).await?;
    let is_primary = hello.get("role") == Some(&Value::BulkString(b"master".into()));
    ensure!(is_primary, "it is not a primary");
    Ok(connection)
}
