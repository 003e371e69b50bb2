//! Whether this is the right Redis, and fit for use.

use futures_util::future::try_join_all;

use super::{Redis, Shard};
use crate::store::ids::InstallationId;
use crate::store::{StoreError, StoreResult};

/// Redis takes a script without `no-writes` for a write, and refuses it when it would refuse one.
const WRITE_PROBE: &str = "#!lua\nreturn redis.call('GET', KEYS[1])";

const DURABLE_SETTINGS: [(&str, &str); 3] = [
    ("appendonly", "yes"),
    ("appendfsync", "always"),
    ("maxmemory-policy", "noeviction"),
];

impl Redis {
    /// The installation id in each shard.
    pub(in crate::store) async fn installations(&self) -> StoreResult<Vec<Option<InstallationId>>> {
        try_join_all(Shard::all().map(async |shard| {
            let key = self.keys.installation(shard);
            let id: Option<String> = self
                .background
                .query(&key, redis::cmd("GET").arg(&key))
                .await?;
            Ok(id.map(InstallationId))
        }))
        .await
    }

    pub(in crate::store) async fn claim(&self) -> StoreResult<()> {
        try_join_all(Shard::all().map(async |shard| {
            let key = self.keys.installation(shard);
            let command = redis::cmd("SET").arg(&key).arg(&self.installation.0).take();
            self.background.query::<()>(&key, &command).await
        }))
        .await?;
        Ok(())
    }

    /// Fails if a check-in would: a shard is unreachable, emptied, read-only or out of memory.
    pub(crate) async fn check_writable(&self) -> StoreResult<()> {
        try_join_all(Shard::all().map(async |shard| {
            let key = self.keys.installation(shard);
            let probe = redis::cmd("EVAL").arg(WRITE_PROBE).arg(1).arg(&key).take();
            let found: Option<String> = self.background.query(&key, &probe).await?;
            if found.as_ref() != Some(&self.installation.0) {
                return Err(StoreError::WrongRedis);
            }
            Ok(())
        }))
        .await?;
        Ok(())
    }

    /// Settings under which Redis can lose what it has acknowledged.
    pub(in crate::store) async fn weaknesses(&self) -> Vec<String> {
        let key = self.keys.installation(Shard::FIRST);
        let mut weaknesses = Vec::new();
        for (name, wanted) in DURABLE_SETTINGS {
            let command = redis::cmd("CONFIG").arg("GET").arg(name).take();
            match self
                .background
                .query::<(String, String)>(&key, &command)
                .await
            {
                Ok((_, value)) if value == wanted => {}
                Ok((_, value)) => weaknesses.push(format!("{name} is {value}, not {wanted}")),
                Err(_) => weaknesses.push(format!("{name} cannot be read, and should be {wanted}")),
            }
        }
        weaknesses
    }
}
