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

/// A server of format 1 takes a marker with this for another installation's, and serves nothing.
const FORMAT_SUFFIX: &str = " format 2";

/// What each shard holds to say whose it is.
pub(in crate::store) struct Marker {
    pub(in crate::store) installation: InstallationId,
    pub(in crate::store) is_upgraded: bool,
}

impl Marker {
    fn parse(text: &str) -> Self {
        let upgraded = text.strip_suffix(FORMAT_SUFFIX);
        Self {
            installation: InstallationId(upgraded.unwrap_or(text).into()),
            is_upgraded: upgraded.is_some(),
        }
    }
}

/// A marker of format 1 passes too, as on a replica that missed the upgrade.
pub(super) fn check_marker(found: Option<&[u8]>, installation: &InstallationId) -> StoreResult<()> {
    match found.and_then(|marker| marker.strip_prefix(installation.0.as_bytes())) {
        Some(suffix) if suffix.is_empty() || suffix == FORMAT_SUFFIX.as_bytes() => Ok(()),
        _ => Err(StoreError::WrongRedis),
    }
}

impl Redis {
    /// The marker in each shard.
    pub(in crate::store) async fn markers(&self) -> StoreResult<Vec<Option<Marker>>> {
        try_join_all(Shard::all().map(async |shard| {
            let key = self.keys.installation(shard);
            let id: Option<String> = self
                .background
                .query(&key, redis::cmd("GET").arg(&key))
                .await?;
            Ok(id.as_deref().map(Marker::parse))
        }))
        .await
    }

    pub(in crate::store) async fn claim(&self) -> StoreResult<()> {
        try_join_all(Shard::all().map(async |shard| {
            let key = self.keys.installation(shard);
            let marker = format!("{}{FORMAT_SUFFIX}", self.installation.0);
            let command = redis::cmd("SET").arg(&key).arg(&marker).take();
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
            let found: Option<Vec<u8>> = self.background.query(&key, &probe).await?;
            check_marker(found.as_deref(), &self.installation)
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
