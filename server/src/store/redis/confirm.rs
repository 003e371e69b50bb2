//! With `--redis-replicas`, makes sure that the replicas have what a read found. A repeat says that
//! an earlier write holds, and that one may never have been confirmed.

use std::num::NonZeroU32;
use std::sync::{Arc, LazyLock};

use daybit_shared::wire::UserId;
use futures_util::future::try_join_all;

use super::connection::{Connection, Script};
use super::{Redis, Shard, batcher::Batchable, keys::Keys};
use crate::store::{Head, StoreResult, format};

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("confirm.lua")));

pub(super) struct Confirms {
    pub(super) keys: Arc<Keys>,
    pub(super) connection: Arc<Connection>,
    pub(super) replicas: NonZeroU32,
}

pub(super) struct Confirm {
    shard: Shard,
    key: String,
    /// Empty for no record.
    tag: Vec<u8>,
}

impl Batchable for Confirms {
    type Request = Confirm;
    type Answer = bool;

    fn key_count(_: &Confirm) -> usize {
        1
    }

    async fn run(&self, confirms: &[Confirm]) -> StoreResult<Vec<bool>> {
        let marker = self.keys.installation(confirms[0].shard);
        let mut keys = vec![marker.as_str()];
        keys.extend(confirms.iter().map(|confirm| confirm.key.as_str()));
        let tags: Vec<_> = confirms
            .iter()
            .map(|confirm| confirm.tag.as_slice())
            .collect();
        self.connection
            .eval_and_wait(&SCRIPT, &keys, &tags, self.replicas)
            .await
    }
}

impl Redis {
    /// False if the record is no longer the one that was read. True at once if no replicas are
    /// asked for.
    pub(crate) async fn confirm(&self, user: &UserId, read: Option<Head>) -> StoreResult<bool> {
        self.confirm_tag(user, || read.map(format::expected_tag).unwrap_or_default())
            .await
    }

    pub(super) async fn confirm_tag(
        &self,
        user: &UserId,
        tag: impl FnOnce() -> Vec<u8>,
    ) -> StoreResult<bool> {
        let Some(confirms) = &self.confirms else {
            return Ok(true);
        };
        let shard = Shard::of(user);
        confirms
            .call(
                shard,
                Confirm {
                    shard,
                    key: self.keys.record(user),
                    tag: tag(),
                },
            )
            .await
    }

    /// Fails if a primary has too few replicas that keep up.
    pub(super) async fn check_replicas(&self) -> StoreResult<()> {
        let Some(confirms) = &self.confirms else {
            return Ok(());
        };
        let probe = |shard| {
            let confirm = Confirm {
                shard,
                key: self.keys.scratch(shard),
                tag: Vec::new(),
            };
            confirms.call(shard, confirm)
        };
        try_join_all(Shard::all().map(probe)).await?;
        Ok(())
    }
}
