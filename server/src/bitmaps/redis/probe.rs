//! What only the Redis itself can say: whether it is recent enough, whether its ACL allows enough, and
//! whether it is sharded.

use anyhow::{Context, bail};

use super::connection::Connection;
use super::keys::{Keys, Shard};
use super::target::Target;
use crate::support::store_error::StoreResult;

const PLAIN_SCRIPT: &str = "return 1";
/// Redis 7.0 brought the flags, which keep a script from running out of memory halfway.
const SCRIPT_WITH_FLAGS: &str = "#!lua flags=no-writes\nreturn 1";

impl Target {
    /// How to talk to it. Writes nothing.
    pub(super) async fn probe(&self, prefix: &str) -> anyhow::Result<Self> {
        let keys = Keys::new(prefix);
        let cursors: Vec<_> = Shard::all().map(|shard| keys.cursor(shard)).collect();
        let probe = self.with_sharding(&cursors).await;
        let target = probe.context("cannot connect to Redis")?;

        match run(&target.connection(), SCRIPT_WITH_FLAGS, &cursors[..1]).await {
            Err(error) if error.to_string().contains("Error compiling script") => {
                bail!("this Redis is too old: daybit needs Redis 7.0 or later, or Valkey")
            }
            result => result.context("cannot run a script in Redis")?,
        }
        let permitted = run(
            &target.connection(),
            include_str!("permissions.lua"),
            &cursors[..1],
        )
        .await;
        permitted.context("cannot write to Redis")?;
        if target.is_sharded && !self.is_sharded {
            tracing::info!("Redis is sharded, so each command stays within one slot");
        }
        Ok(target)
    }

    async fn with_sharding(&self, cursors: &[String]) -> StoreResult<Self> {
        let connection = self.connection();
        if self.is_sharded {
            run(&connection, PLAIN_SCRIPT, &cursors[..1]).await?;
            return Ok(self.clone());
        }
        match run(&connection, PLAIN_SCRIPT, cursors).await {
            Ok(()) => return Ok(self.clone()),
            // Some hosts give the refusal no code of its own. Any other error comes again below.
            Err(error) if matches!(error.reply_code(), Some("CROSSSLOT" | "ERR")) => {}
            Err(error) => return Err(error),
        }
        for cursor in cursors.chunks(1) {
            match run(&connection, PLAIN_SCRIPT, cursor).await {
                Err(error) if error.reply_code() == Some("MOVED") => {
                    return Ok(self.whole_cluster()?);
                }
                result => result?,
            }
        }
        Ok(Self {
            is_sharded: true,
            ..self.clone()
        })
    }

    fn connection(&self) -> Connection {
        Connection::new(self.clone())
    }
}

async fn run(connection: &Connection, script: &str, keys: &[String]) -> StoreResult<()> {
    let mut command = redis::cmd("EVAL");
    command.arg(script).arg(keys.len()).arg(keys);
    connection.query(&keys[0], &command).await
}
