//! Noting that a shard's refill is finished, but only in the Redis process where it began.
//!
//! A restart or a failover may undo some of a refill's steps, and makes its scan skip keys. Redis
//! neither stores nor replicates its scripts. So each refill has a script of its own, which only the
//! processes that saw it begin can run.

use super::connection::Script;
use super::{FillId, Redis, Shard};
use crate::store::StoreResult;

pub(crate) struct RefillTicket(Script);

impl Redis {
    pub(crate) async fn begin_refill(
        &self,
        shards: impl Iterator<Item = Shard>,
    ) -> StoreResult<RefillTicket> {
        let source = include_str!("finish_refill.lua");
        let script = Script::new(&format!("{source}-- {}", rand::random::<u64>()));
        for shard in shards {
            let keys = [self.keys.mark(shard)];
            self.background
                .eval::<()>(&script, &self.installation, &keys, &[])
                .await?;
        }
        Ok(RefillTicket(script))
    }

    /// Returns whether it was noted. If not, the shard needs another refill.
    pub(crate) async fn finish_refill(
        &self,
        RefillTicket(script): &RefillTicket,
        shard: Shard,
        fill: FillId,
    ) -> StoreResult<bool> {
        let keys = [self.keys.mark(shard), self.keys.owner(shard)];
        let arguments = [fill.0.into(), self.owner(Some(fill)).into_bytes()];
        let noted = self
            .background
            .eval_if_cached(script, &self.installation, &keys, &arguments);
        Ok(noted.await? == Some(true))
    }
}
