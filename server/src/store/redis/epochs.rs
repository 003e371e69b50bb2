//! Noticing that Redis may have gone back in time.
//!
//! An *epoch* is one Redis process's time as a primary. Each shard holds the epoch in which it was
//! last compared with SQL, and the commit script refuses requests in any other.

use std::sync::LazyLock;

use futures_util::future::join_all;

use super::connection::Script;
use super::{EntryId, Redis, Shard, installation::upgraded_marker};
use crate::store::{Epoch, Store, StoreError, StoreResult};

static OBSERVE: LazyLock<Script> = LazyLock::new(|| epoch_script(include_str!("observe.lua")));
static SETTLE: LazyLock<Script> = LazyLock::new(|| epoch_script(include_str!("settle.lua")));

/// Where one shard stands in Redis.
#[derive(Clone)]
pub(crate) struct ShardState {
    pub(crate) shard: Shard,
    pub(crate) epoch: Epoch,
    /// Whether it takes requests' commits.
    pub(crate) is_open: bool,
    /// Its last entry when the epoch changed, until SQL has been asked about later ones.
    pub(crate) suspect_after: Option<EntryId>,
    pub(crate) last_entry: EntryId,
}

/// The shards that answered, and why any other did not.
pub(crate) struct Observation {
    pub(crate) shards: Vec<ShardState>,
    pub(crate) failure: Option<StoreError>,
}

/// Puts `current_epoch` after the script's first line, which has to stay first.
pub(super) fn epoch_script(source: &str) -> Script {
    let (flags, rest) = source.split_once('\n').expect("a script has many lines");
    Script::new(format!("{flags}\n{}{rest}", include_str!("epoch.lua")).leak())
}

impl ShardState {
    /// Whatever SQL has of the shard after this entry, Redis may lack.
    pub(crate) fn sure_through(&self) -> EntryId {
        self.suspect_after.unwrap_or(self.last_entry)
    }
}

impl Redis {
    pub(crate) async fn observe(&self) -> Observation {
        let groups = self.command_groups(Shard::all().collect());
        let mut observation = Observation {
            shards: Vec::new(),
            failure: None,
        };
        for result in join_all(groups.iter().map(|shards| self.observe_together(shards))).await {
            match result {
                Ok(shards) => observation.shards.extend(shards),
                Err(error) => observation.failure = Some(error),
            }
        }
        observation
    }

    /// Lets these shards take requests' commits.
    pub(crate) async fn open(&self, shards: &[ShardState]) -> StoreResult<()> {
        self.settle(shards, "open", |shard| self.keys.epoch(shard))
            .await
    }

    pub(crate) async fn clear_suspicion(&self, shards: &[ShardState]) -> StoreResult<()> {
        self.settle(shards, "clear", |shard| self.keys.suspect(shard))
            .await
    }

    /// A command may span shards on one Redis, but not on a cluster.
    pub(super) fn command_groups<T>(&self, items: Vec<T>) -> Vec<Vec<T>> {
        if self.background.is_sharded() || items.is_empty() {
            items.into_iter().map(|item| vec![item]).collect()
        } else {
            vec![items]
        }
    }

    async fn observe_together(&self, shards: &[Shard]) -> StoreResult<Vec<ShardState>> {
        let mut keys = Vec::new();
        for &shard in shards {
            keys.push(self.keys.installation(shard));
            keys.push(self.keys.epoch(shard));
            keys.push(self.keys.suspect(shard));
            keys.push(self.keys.outbox(shard));
        }
        let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
        let markers = [
            upgraded_marker(&self.installation),
            self.installation.0.clone(),
        ];
        let answer: Vec<String> = self
            .background
            .eval(&OBSERVE, &keys, &markers.as_slice())
            .await?;

        let unreadable = || Store::Redis.damaged("a shard's epoch or outbox cannot be read");
        let (epoch, per_shard) = answer.split_first().ok_or_else(unreadable)?;
        let mut states = Vec::new();
        for (&shard, [checked_epoch, suspect, last]) in shards.iter().zip(per_shard.as_chunks().0) {
            states.push(ShardState {
                shard,
                epoch: Epoch(epoch.clone()),
                is_open: checked_epoch == epoch,
                suspect_after: EntryId::parse(suspect),
                last_entry: EntryId::parse(last).ok_or_else(unreadable)?,
            });
        }
        Ok(states)
    }

    async fn settle(
        &self,
        shards: &[ShardState],
        action: &str,
        key_of: impl Fn(Shard) -> String,
    ) -> StoreResult<()> {
        let mut calls = Vec::new();
        for group in self.command_groups(shards.to_vec()) {
            let keys: Vec<_> = group.iter().map(|state| key_of(state.shard)).collect();
            calls.push(async move {
                let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
                let arguments = [group[0].epoch.0.as_str(), action];
                self.background
                    .eval::<()>(&SETTLE, &keys, &arguments.as_slice())
                    .await
            });
        }
        join_all(calls).await.into_iter().collect()
    }
}
