//! Whether Redis takes writes, and whether it keeps them.

use std::collections::BTreeSet;

use futures_util::future::{join_all, try_join_all};
use redis::InfoDict;

use super::{Redis, Shard};
use crate::store::{StoreError, StoreResult};

const WRITE_PROBE: &str = include_str!("write_probe.lua");
const DURABLE_SETTINGS: [(&str, &str); 2] = [("appendonly", "yes"), ("appendfsync", "always")];
const POLICY_SETTING: &str = "maxmemory-policy";
const SAFE_POLICY: &str = "noeviction";

impl Redis {
    /// Fails if a check-in would: a shard is unreachable, emptied, read-only, out of memory, short
    /// of replicas, or yet to be compared with SQL.
    pub(crate) async fn check_writable(&self) -> StoreResult<()> {
        let shards = self.glance_at_all().await?;
        if shards.iter().any(|shard| !shard.is_open) {
            return Err(StoreError::Recovering);
        }
        self.check_takes_writes().await?;
        self.check_replicas().await
    }

    /// Fails if a primary is unreachable, read-only or out of memory, or its ACL is too strict.
    pub(in crate::store) async fn check_takes_writes(&self) -> StoreResult<()> {
        let probe = async |key: String| {
            let probe = redis::cmd("EVAL").arg(WRITE_PROBE).arg(1).arg(&key).take();
            self.background.query::<()>(&key, &probe).await
        };
        try_join_all(self.keys_on_every_primary().map(probe)).await?;
        Ok(())
    }

    /// Fails only for the ACL, which unlike a full memory does not pass by itself.
    pub(in crate::store) async fn check_permissions(&self) -> StoreResult<()> {
        match self.check_takes_writes().await {
            Err(error) if error.reply_code() == Some("NOPERM") => Err(error),
            _ => Ok(()),
        }
    }

    /// The policy of a primary that drops keys when its memory is full. `None` if none says so.
    pub(crate) async fn eviction_policy(&self) -> Option<String> {
        let policies = self.policies().await.into_iter().flatten();
        // The first by name is the worst: `allkeys-*` comes before `volatile-*`.
        policies.filter(|policy| policy != SAFE_POLICY).min()
    }

    /// Settings under which Redis can lose what it has acknowledged.
    pub(in crate::store) async fn weaknesses(&self) -> Vec<String> {
        let mut found = Vec::new();
        for (name, wanted) in DURABLE_SETTINGS {
            found.extend(weakness(name, self.setting(name).await, wanted));
        }
        for policy in self.policies().await {
            found.extend(weakness(POLICY_SETTING, policy, SAFE_POLICY));
        }
        found
    }

    /// Each different one once. Hosts forbid `CONFIG`, and an ACL may forbid `INFO`.
    async fn policies(&self) -> BTreeSet<Option<String>> {
        let policy = async |key: String| {
            let command = redis::cmd("INFO").arg("memory").take();
            match self.background.query::<InfoDict>(&key, &command).await {
                Ok(memory) => memory.get("maxmemory_policy"),
                Err(error) if error.reply_code().is_some() => self.setting(POLICY_SETTING).await,
                Err(_) => None,
            }
        };
        let policies = join_all(self.keys_on_every_primary().map(policy)).await;
        policies.into_iter().collect()
    }

    async fn setting(&self, name: &str) -> Option<String> {
        let key = self.keys.installation(Shard::FIRST);
        let command = redis::cmd("CONFIG").arg("GET").arg(name).take();
        let (_name, value): (String, String) = self.background.query(&key, &command).await.ok()?;
        Some(value)
    }

    fn keys_on_every_primary(&self) -> impl Iterator<Item = String> {
        let groups = self.command_groups(Shard::all().collect()).into_iter();
        groups.map(|shards| self.keys.installation(shards[0]))
    }
}

fn weakness(name: &str, value: Option<String>, wanted: &str) -> Option<String> {
    match value {
        Some(value) if value == wanted => None,
        Some(value) => Some(format!("{name} is {value}, not {wanted}")),
        None => Some(format!("{name} cannot be read, and should be {wanted}")),
    }
}
