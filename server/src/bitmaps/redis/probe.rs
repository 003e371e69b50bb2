//! Asks Redis whether it is recent enough, whether its ACL allows all that daybit needs, and
//! whether it is sharded.

use anyhow::{Context, bail};

use super::connection::Connection;
use super::keys::{Keys, Shard};
use super::target::Target;
use crate::support::store_error::StoreResult;

pub(super) const TOO_OLD: &str =
    "this Redis is too old: daybit needs Redis 7.0 or later, or Valkey";

const PLAIN_SCRIPT: &str = "return 1";
/// Script flags came with Redis 7.0. They keep a script from running out of memory halfway.
const SCRIPT_WITH_FLAGS: &str = "#!lua flags=no-writes\nreturn 1";

impl Target {
    /// Checks Redis, and returns the target adjusted to how Redis is sharded. Writes nothing.
    pub(super) async fn probe(&self, prefix: &str) -> anyhow::Result<Self> {
        let keys = Keys::new(prefix);
        let cursor_keys: Vec<_> = Shard::all().map(|shard| keys.cursor(shard)).collect();
        let probe = self.with_sharding(&cursor_keys).await;
        let target = probe.context("cannot connect to Redis")?;

        match run(&target.connection(), SCRIPT_WITH_FLAGS, &cursor_keys[..1]).await {
            Err(error) if error.to_string().contains("Error compiling script") => {
                bail!(TOO_OLD)
            }
            result => result.context("cannot run a script in Redis")?,
        }
        let permitted = run(
            &target.connection(),
            include_str!("permissions.lua"),
            &cursor_keys[..1],
        )
        .await;
        permitted.context("cannot write to Redis")?;
        if target.is_sharded && !self.is_sharded {
            tracing::info!("Redis is sharded, so each command stays within one slot");
        }
        Ok(target)
    }

    async fn with_sharding(&self, cursor_keys: &[String]) -> StoreResult<Self> {
        let connection = self.connection();
        if self.is_sharded {
            run(&connection, PLAIN_SCRIPT, &cursor_keys[..1]).await?;
            return Ok(self.clone());
        }
        match run(&connection, PLAIN_SCRIPT, cursor_keys).await {
            Ok(()) => return Ok(self.clone()),
            // Some hosts refuse a cross-slot command with a plain `ERR`. If the cause was another,
            // the calls below fail too.
            Err(error) if matches!(error.reply_code(), Some("CROSSSLOT" | "ERR")) => {}
            Err(error) => return Err(error),
        }
        for key in cursor_keys.chunks(1) {
            match run(&connection, PLAIN_SCRIPT, key).await {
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
