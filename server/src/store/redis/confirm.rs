//! Makes sure of what a read found, for a request that changes nothing. Its answer says that
//! earlier writes hold, yet the replicas may lack them, or a failover may have lost later ones.

use std::num::NonZeroU32;
use std::sync::{Arc, LazyLock};

use daybit_shared::wire::UserId;
use futures_util::future::try_join_all;

use super::commit::{CONFLICT, UNCHECKED_EPOCH};
use super::connection::{Connection, Script};
use super::{CommitOutcome, Redis, Shard, batcher::Batchable, epochs::epoch_script, keys::Keys};
use crate::store::{Head, StoreResult, format};

static SCRIPT: LazyLock<Script> = LazyLock::new(|| epoch_script(include_str!("confirm.lua")));

pub(super) struct Confirms {
    pub(super) keys: Arc<Keys>,
    pub(super) connection: Arc<Connection>,
    pub(super) replicas: Option<NonZeroU32>,
}

pub(super) struct Confirm {
    shard: Shard,
    key: String,
    /// Empty for no record.
    tag: Vec<u8>,
}

impl Batchable for Confirms {
    type Request = Confirm;
    type Answer = i64;

    fn key_count(_: &Confirm) -> usize {
        1
    }

    async fn run(&self, confirms: &[Confirm]) -> StoreResult<Vec<i64>> {
        let marker = self.keys.installation(confirms[0].shard);
        let epoch = self.keys.epoch(confirms[0].shard);
        let replica_count = self.replicas.map_or(0, NonZeroU32::get).to_string();
        let mut keys = vec![marker.as_str(), epoch.as_str()];
        let mut arguments = vec![replica_count.as_bytes()];
        for confirm in confirms {
            keys.push(&confirm.key);
            arguments.push(&confirm.tag);
        }
        self.connection
            .eval_and_wait(&SCRIPT, &keys, &arguments, self.replicas)
            .await
    }
}

impl Redis {
    /// The outcome that a commit on what was read would have.
    pub(crate) async fn confirm(
        &self,
        user: &UserId,
        read: Option<Head>,
    ) -> StoreResult<CommitOutcome> {
        let tag = read.map(format::expected_tag).unwrap_or_default();
        self.confirm_tag(user, tag).await
    }

    pub(super) async fn confirm_tag(
        &self,
        user: &UserId,
        tag: Vec<u8>,
    ) -> StoreResult<CommitOutcome> {
        let shard = Shard::of(user);
        let key = self.keys.record(user);
        Ok(
            match self
                .confirms
                .call(shard, Confirm { shard, key, tag })
                .await?
            {
                CONFLICT => CommitOutcome::Conflict,
                UNCHECKED_EPOCH => CommitOutcome::UncheckedEpoch,
                _ => CommitOutcome::Applied,
            },
        )
    }

    /// Fails if a primary has too few replicas that keep up.
    pub(super) async fn check_replicas(&self) -> StoreResult<()> {
        if self.replicas.is_none() {
            return Ok(());
        }
        let probe = |shard| {
            let confirm = Confirm {
                shard,
                key: self.keys.scratch(shard),
                tag: Vec::new(),
            };
            self.confirms.call(shard, confirm)
        };
        try_join_all(Shard::all().map(probe)).await?;
        Ok(())
    }
}
