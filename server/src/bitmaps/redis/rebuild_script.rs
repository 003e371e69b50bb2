//! Records that a shard's rebuild is finished, but only in the Redis process where it began.
//!
//! A restart or a failover may undo some steps of a rebuild, and makes its scan skip keys. Redis
//! neither stores nor replicates scripts. So each rebuild loads a unique script when it begins, and
//! a process that lacks the script cannot finish the rebuild.

use super::Redis;
use super::connection::Script;
use super::cursor::RebuildId;
use super::keys::Shard;
use crate::support::store_error::StoreResult;

pub(crate) struct RebuildScript(Script);

impl RebuildScript {
    pub(crate) fn unique() -> Self {
        let source = include_str!("finish_rebuild.lua");
        Self(Script::new(&format!(
            "{source}-- {}",
            rand::random::<u64>()
        )))
    }

    pub(crate) async fn load(&self, redis: &Redis, shard: Shard) -> StoreResult<()> {
        let keys = [redis.keys.cursor(shard)];
        redis
            .background
            .eval(&self.0, &redis.installation, &keys, &[])
            .await
    }

    pub(crate) async fn is_loaded(&self, redis: &Redis, shard: Shard) -> StoreResult<bool> {
        Ok(self.run(redis, shard, &[]).await?.is_some())
    }

    /// Returns whether the rebuild was recorded as finished. If not, its steps have to be repeated.
    pub(crate) async fn finish(
        &self,
        redis: &Redis,
        shard: Shard,
        rebuild_id: RebuildId,
    ) -> StoreResult<bool> {
        let arguments = [
            rebuild_id.0.into(),
            redis.owner(Some(rebuild_id)).into_bytes(),
        ];
        Ok(self.run(redis, shard, &arguments).await? == Some(true))
    }

    async fn run(
        &self,
        redis: &Redis,
        shard: Shard,
        arguments: &[Vec<u8>],
    ) -> StoreResult<Option<bool>> {
        let keys = [redis.keys.cursor(shard), redis.keys.owner(shard)];
        let Redis {
            background,
            installation,
            ..
        } = redis;
        background
            .eval_if_cached(&self.0, installation, &keys, arguments)
            .await
    }
}
