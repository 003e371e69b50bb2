//! The part of an observation that costs Redis three commands, however many shards it covers.

use std::sync::LazyLock;

use futures_util::future::try_join_all;

use super::activity::Rota;
use super::connection::Script;
use super::{Redis, Shard, epochs::epoch_script, installation::check_marker};
use crate::store::{Epoch, StoreResult};

static GLANCE: LazyLock<Script> = LazyLock::new(|| epoch_script(include_str!("glance.lua")));

pub(crate) struct Glance {
    pub(crate) shard: Shard,
    pub(crate) epoch: Epoch,
    /// Whether it takes requests' commits.
    pub(crate) is_open: bool,
    pub(crate) is_suspect: bool,
}

impl Redis {
    /// At as many shards as one script can reach.
    pub(crate) async fn glance(&self, rota: &Rota) -> StoreResult<Vec<Glance>> {
        if self.background.is_sharded() {
            return self.glance_together(&[rota.next()]).await;
        }
        self.glance_at_all().await
    }

    pub(super) async fn glance_at_all(&self) -> StoreResult<Vec<Glance>> {
        let groups = self.command_groups(Shard::all().collect());
        let glances = try_join_all(groups.iter().map(|shards| self.glance_together(shards)));
        Ok(glances.await?.into_iter().flatten().collect())
    }

    async fn glance_together(&self, shards: &[Shard]) -> StoreResult<Vec<Glance>> {
        let mut keys = Vec::new();
        for &shard in shards {
            keys.push(self.keys.installation(shard));
            keys.push(self.keys.epoch(shard));
            keys.push(self.keys.suspect(shard));
        }
        let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
        let (epoch, values): (String, Vec<Option<Vec<u8>>>) =
            self.background.eval(&GLANCE, &keys, &None::<&str>).await?;

        let mut glances = Vec::new();
        for (&shard, [marker, checked_epoch, suspect]) in shards.iter().zip(values.as_chunks().0) {
            check_marker(marker.as_deref(), &self.installation)?;
            glances.push(Glance {
                shard,
                epoch: Epoch(epoch.clone()),
                is_open: checked_epoch.as_deref() == Some(epoch.as_bytes()),
                is_suspect: suspect.is_some(),
            });
        }
        Ok(glances)
    }
}
