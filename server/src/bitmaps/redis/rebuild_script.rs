//! Noting that a shard's refill is finished, but only in the Redis process where it began.
//!
//! A restart or a failover may undo some of a refill's steps, and makes its scan skip keys. Redis
//! neither stores nor replicates its scripts. So each refill has a script of its own, which only the
//! processes that saw it begin can run.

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

    /// Returns whether it was noted. If not, the shard needs another refill.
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
