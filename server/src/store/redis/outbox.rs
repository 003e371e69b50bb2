//! Each shard's stream of commits that SQL does not have yet.
//!
//! There is no cursor: after a failover a new id can sort below a saved one. Readers start at the beginning and delete
//! what SQL has committed. Neither step allocates, so both work when Redis's memory is full.

use futures_util::future::try_join_all;

use super::{Redis, Shard};
use crate::store::error::StoreResult;

pub(crate) struct Waiting {
    pub(crate) id: String,
    pub(crate) entry: Vec<u8>,
}

type Entries = Vec<(String, (String, Vec<u8>))>;

impl Redis {
    /// The oldest entries, up to the id `last` if there is one.
    pub(crate) async fn outbox_start(
        &self,
        shard: Shard,
        last: Option<&str>,
        count: usize,
    ) -> StoreResult<Vec<Waiting>> {
        self.range(shard, ["XRANGE", "-", last.unwrap_or("+")], count)
            .await
    }

    pub(crate) async fn outbox_last_id(&self, shard: Shard) -> StoreResult<Option<String>> {
        Ok(self
            .range(shard, ["XREVRANGE", "+", "-"], 1)
            .await?
            .pop()
            .map(|last| last.id))
    }

    async fn range(
        &self,
        shard: Shard,
        [name, from, to]: [&str; 3],
        count: usize,
    ) -> StoreResult<Vec<Waiting>> {
        let key = self.keys.outbox(shard);
        let command = redis::cmd(name)
            .arg(&key)
            .arg(from)
            .arg(to)
            .arg("COUNT")
            .arg(count)
            .take();
        let entries: Entries = self.background.query(&key, &command).await?;
        Ok(entries
            .into_iter()
            .map(|(id, (_, entry))| Waiting { id, entry })
            .collect())
    }

    pub(crate) async fn outbox_delete(&self, shard: Shard, done: &[Waiting]) -> StoreResult<()> {
        let key = self.keys.outbox(shard);
        let mut command = redis::cmd("XDEL");
        done.iter().fold(command.arg(&key), |command, waiting| {
            command.arg(&waiting.id)
        });
        self.background.query(&key, &command).await
    }

    /// How many entries wait, and the Unix milliseconds at which the oldest was written.
    pub(crate) async fn outbox_backlog(&self) -> StoreResult<(u64, Option<i64>)> {
        let shards = try_join_all(Shard::all().map(async |shard| {
            let key = self.keys.outbox(shard);
            let length: u64 = self
                .background
                .query(&key, redis::cmd("XLEN").arg(&key))
                .await?;
            let first = self.outbox_start(shard, None, 1).await?.pop();
            StoreResult::Ok((
                length,
                first.and_then(|first| first.id.split('-').next()?.parse::<i64>().ok()),
            ))
        }))
        .await?;
        Ok((
            shards.iter().map(|(length, _)| length).sum(),
            shards.iter().filter_map(|(_, since)| *since).min(),
        ))
    }
}
