//! Whether this is the right Redis.

use std::collections::BTreeMap;

use futures_util::future::try_join_all;

use super::{Redis, Shard};
use crate::store::ids::InstallationId;
use crate::store::{StoreError, StoreResult};

/// A server of format 1 takes a marker with this for another installation's, and serves nothing.
const UPGRADED: &str = " format 2";
const REBUILDING: &str = " rebuilding";

/// What a shard's marker says. The marker is the installation's id, and one of the suffixes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ownership {
    Ours,
    /// Ours, and last served by a server of format 1.
    Outdated,
    Rebuilding,
    Blank,
    Foreign,
}

impl Ownership {
    fn of(marker: Option<&[u8]>, installation: &InstallationId) -> Self {
        let Some(marker) = marker else {
            return Self::Blank;
        };
        match marker.strip_prefix(installation.0.as_bytes()) {
            Some(suffix) if suffix == UPGRADED.as_bytes() => Self::Ours,
            Some(suffix) if suffix == REBUILDING.as_bytes() => Self::Rebuilding,
            Some([]) => Self::Outdated,
            _ => Self::Foreign,
        }
    }
}

pub(super) fn upgraded_marker(installation: &InstallationId) -> String {
    format!("{}{UPGRADED}", installation.0)
}

pub(super) fn rebuilding_marker(installation: &InstallationId) -> String {
    format!("{}{REBUILDING}", installation.0)
}

/// A marker of format 1 passes too, as on a replica that missed the upgrade.
pub(super) fn check_marker(found: Option<&[u8]>, installation: &InstallationId) -> StoreResult<()> {
    match Ownership::of(found, installation) {
        Ownership::Ours | Ownership::Outdated => Ok(()),
        _ => Err(StoreError::WrongRedis),
    }
}

impl Redis {
    pub(crate) async fn ownership(&self) -> StoreResult<BTreeMap<Shard, Ownership>> {
        let of_shard = async |shard| {
            let key = self.keys.installation(shard);
            let marker: Option<Vec<u8>> = self
                .background
                .query(&key, redis::cmd("GET").arg(&key))
                .await?;
            StoreResult::Ok((shard, Ownership::of(marker.as_deref(), &self.installation)))
        };
        Ok(try_join_all(Shard::all().map(of_shard))
            .await?
            .into_iter()
            .collect())
    }

    pub(in crate::store) async fn claim(&self, shard: Shard) -> StoreResult<()> {
        let key = self.keys.installation(shard);
        let command = redis::cmd("SET")
            .arg(&key)
            .arg(upgraded_marker(&self.installation))
            .take();
        self.background.query(&key, &command).await
    }
}
