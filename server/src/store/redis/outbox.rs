//! Each shard's stream of commits that SQL does not have yet.
//!
//! There is no cursor: after a failover a new id can sort below a saved one. Readers start at the
//! beginning and delete what SQL has committed. Neither step allocates, so both work when Redis's
//! memory is full.

use futures_util::future::try_join_all;

use super::{Redis, Shard};
use crate::clock::RealTime;
use crate::store::{OutboxEntry, Store, StoreResult, format};

/// An entry's id in its stream: `MILLISECONDS-NUMBER`.
#[derive(Clone)]
pub(crate) struct EntryId(String);

/// An entry as it lies in the outbox.
pub(crate) struct Waiting {
    shard: Shard,
    id: EntryId,
    bytes: Vec<u8>,
}

pub(crate) struct Backlog {
    pub(crate) entries: u64,
    /// When the oldest was written.
    pub(crate) since: Option<RealTime>,
}

impl EntryId {
    fn written_at(&self) -> Option<RealTime> {
        let (millis, _) = self.0.split_once('-')?;
        millis.parse().ok().map(RealTime::from_unix_millis)
    }
}

impl Waiting {
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn decode(&self) -> StoreResult<OutboxEntry> {
        format::decode_entry(&self.bytes).map_err(|error| {
            let what = format!("outbox entry {} of shard {}", self.id.0, self.shard);
            error.about(Store::Redis, &what)
        })
    }
}

impl Redis {
    /// The oldest entries, up to and including `last` if there is one.
    pub(crate) async fn oldest_entries(
        &self,
        shard: Shard,
        last: Option<&EntryId>,
        count: usize,
    ) -> StoreResult<Vec<Waiting>> {
        let mut command = redis::cmd("XRANGE");
        command.arg(self.keys.outbox(shard));
        command.arg("-").arg(last.map_or("+", |last| &last.0));
        command.arg("COUNT").arg(count);
        self.entries(shard, &command).await
    }

    pub(crate) async fn newest_entry_id(&self, shard: Shard) -> StoreResult<Option<EntryId>> {
        let mut command = redis::cmd("XREVRANGE");
        command.arg(self.keys.outbox(shard));
        command.arg("+").arg("-");
        command.arg("COUNT").arg(1);
        let newest = self.entries(shard, &command).await?.pop();
        Ok(newest.map(|newest| newest.id))
    }

    async fn entries(&self, shard: Shard, command: &redis::Cmd) -> StoreResult<Vec<Waiting>> {
        let found: Vec<(String, (String, Vec<u8>))> = self
            .background
            .query(&self.keys.outbox(shard), command)
            .await?;
        let waiting = |(id, (_field, bytes))| Waiting {
            shard,
            id: EntryId(id),
            bytes,
        };
        Ok(found.into_iter().map(waiting).collect())
    }

    /// The entries must be of one shard.
    pub(crate) async fn delete_entries(&self, entries: &[Waiting]) -> StoreResult<()> {
        let Some(first) = entries.first() else {
            return Ok(());
        };
        let key = self.keys.outbox(first.shard);
        let mut command = redis::cmd("XDEL");
        command.arg(&key);
        for entry in entries {
            command.arg(&entry.id.0);
        }
        self.background.query(&key, &command).await
    }

    pub(crate) async fn backlog(&self) -> StoreResult<Backlog> {
        let shards = try_join_all(Shard::all().map(|shard| self.backlog_in(shard))).await?;
        Ok(Backlog {
            entries: shards.iter().map(|shard| shard.entries).sum(),
            since: shards.iter().filter_map(|shard| shard.since).min(),
        })
    }

    async fn backlog_in(&self, shard: Shard) -> StoreResult<Backlog> {
        let key = self.keys.outbox(shard);
        let entries = self
            .background
            .query(&key, redis::cmd("XLEN").arg(&key))
            .await?;
        let oldest = self.oldest_entries(shard, None, 1).await?.pop();
        Ok(Backlog {
            entries,
            since: oldest.and_then(|oldest| oldest.id.written_at()),
        })
    }
}
