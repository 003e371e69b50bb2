//! Asking one sentinel where the primary is.

use std::{collections::HashMap, time::Duration};

use anyhow::{Context, anyhow, bail};
use redis::aio::MultiplexedConnection;
use redis::{ConnectionInfo, RedisResult, Value};

use super::opinions::{Address, Naming};
use crate::store::redis::target::connect_to_node;

/// Within a command's deadline, so that its error can say which sentinels are silent.
const PATIENCE: Duration = Duration::from_millis(1200);

pub(super) struct Sentinel {
    info: ConnectionInfo,
    connection: Option<MultiplexedConnection>,
}

impl Sentinel {
    pub(super) fn new(info: ConnectionInfo) -> Self {
        Self {
            info,
            connection: None,
        }
    }

    /// A failure is a sentence that names the sentinel.
    pub(super) async fn ask(&mut self, name: &str) -> Result<Naming, String> {
        let answer = tokio::time::timeout(PATIENCE, self.ask_without_deadline(name)).await;
        let answer = answer.unwrap_or_else(|_| Err(anyhow!("it did not answer in time")));
        answer.map_err(|error| format!("{}: {error}", self.info.addr()))
    }

    /// Keeps the connection only if it has answered.
    async fn ask_without_deadline(&mut self, name: &str) -> anyhow::Result<Naming> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => connect_to_node(self.info.clone()).await?,
        };

        // `MASTER` has the epoch, but shows the old address until a failover has ended. It comes
        // first, so that a new epoch is never paired with an old address.
        let mut pipeline = redis::pipe();
        pipeline.ignore_errors();
        pipeline.cmd("SENTINEL").arg("MASTER").arg(name);
        pipeline.cmd("SENTINEL");
        pipeline.arg("GET-MASTER-ADDR-BY-NAME").arg(name);
        let (details, address): (Value, RedisResult<Option<(String, u16)>>) =
            pipeline.query_async(&mut connection).await?;
        self.connection = Some(connection);

        let (host, port) = match address {
            Ok(Some(address)) => address,
            Ok(None) => bail!("it knows no primary of that name"),
            Err(error) if error.code() == Some("NOAUTH") => {
                bail!("it wants a password, which goes in ?sentinel_password=")
            }
            Err(error) => return Err(error.into()),
        };
        let details: HashMap<String, String> = redis::from_redis_value(details.extract_error()?)?;
        let epoch = details.get("config-epoch").context("it gave no epoch")?;
        Ok(Naming {
            address: Address { host, port },
            epoch: epoch.parse()?,
        })
    }
}
