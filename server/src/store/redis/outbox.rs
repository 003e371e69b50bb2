//! Each shard's stream of commits that SQL does not have yet.
//!
//! There is no cursor: after a failover a new id can sort below a saved one. Readers start at the
//! beginning and delete what SQL has committed. Neither step allocates, so both work when Redis's
//! memory is full.

use std::{fmt, sync::LazyLock};

use futures_util::future::try_join_all;
use redis::Value;

use super::{Redis, Rota, Shard, connection::Script};
use crate::clock::RealTime;
use crate::store::{Committed, Store, StoreResult, format};

static DELETE: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("delete_entries.lua")));

/// On an idle cluster this finds what a dead server left within 13 seconds.
const IDLE_SHARDS_PER_LOOK: usize = 2;

/// An entry's id in its stream. Within one history of a shard, ids only rise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EntryId {
    pub(in crate::store) millis: i64,
    pub(in crate::store) number: i64,
}

/// An entry as it lies in the outbox.
pub(crate) struct Waiting {
    pub(in crate::store) shard: Shard,
    pub(in crate::store) id: EntryId,
    pub(in crate::store) bytes: Vec<u8>,
}

pub(crate) struct Backlog {
    pub(crate) entries: u64,
    pub(crate) oldest: Option<EntryId>,
}

impl EntryId {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (millis, number) = text.split_once('-')?;
        Some(Self {
            millis: millis.parse().ok()?,
            number: number.parse().ok()?,
        })
    }

    fn next(self) -> Self {
        Self {
            number: self.number.saturating_add(1),
            ..self
        }
    }

    /// By Redis's clock.
    pub(crate) fn written_at(self) -> RealTime {
        RealTime::from_unix_millis(self.millis)
    }
}

impl fmt::Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.millis, self.number)
    }
}

impl Waiting {
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Whether that is what this decodes to.
    pub(crate) fn became(&self, committed: &Committed) -> bool {
        self.shard == committed.shard && self.id == committed.id
    }

    pub(crate) fn decode(&self) -> StoreResult<Committed> {
        let (entry, stamp) = format::decode_stamped_entry(&self.bytes).map_err(|error| {
            let what = format!("outbox entry {} of shard {}", self.id, self.shard);
            error.about(Store::Redis, &what)
        })?;
        Ok(Committed {
            entry,
            shard: self.shard,
            id: self.id,
            stamp,
        })
    }
}

impl Redis {
    /// The shards whose outboxes may have entries.
    pub(crate) async fn shards_to_drain(&self) -> Vec<Shard> {
        if self.background.is_sharded() {
            return Shard::all().collect();
        }
        // One key of another type fails the whole command, and must not hold up the other shards.
        let found = self.shards_with_entries().await;
        found.unwrap_or_else(|_| Shard::all().collect())
    }

    /// The same for a server on which nothing has happened. On a cluster it gives only a few.
    pub(crate) async fn shards_to_drain_when_idle(&self, rota: &Rota) -> Vec<Shard> {
        if self.background.is_sharded() {
            return (0..IDLE_SHARDS_PER_LOOK).map(|_| rota.next()).collect();
        }
        self.shards_to_drain().await
    }

    async fn shards_with_entries(&self) -> StoreResult<Vec<Shard>> {
        let keys: Vec<_> = Shard::all().map(|shard| self.keys.outbox(shard)).collect();
        let mut command = redis::cmd("XREAD");
        command.arg("COUNT").arg(1).arg("STREAMS").arg(&keys);
        command.arg(&["0"; Shard::COUNT]);
        let streams: Option<Value> = self.background.query(&keys[0], &command).await?;
        let found = streams.map_or(Ok(Vec::new()), stream_names);
        let found = found.map_err(|error| Store::Redis.unavailable(error))?;
        let shards = Shard::all().filter(|shard| found.contains(&keys[shard.index()]));
        Ok(shards.collect())
    }

    /// The oldest entries, up to and including `last` if there is one.
    pub(crate) async fn oldest_entries(
        &self,
        shard: Shard,
        last: Option<EntryId>,
        count: usize,
    ) -> StoreResult<Vec<Waiting>> {
        let mut command = redis::cmd("XRANGE");
        command.arg(self.keys.outbox(shard));
        command
            .arg("-")
            .arg(last.map_or("+".into(), |last| last.to_string()));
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
        let found: Vec<(String, Vec<Vec<u8>>)> = self
            .background
            .query(&self.keys.outbox(shard), command)
            .await?;
        if !found.is_empty() {
            self.activity.note();
        }
        let mut entries = Vec::with_capacity(found.len());
        for (id, mut fields) in found {
            let id = EntryId::parse(&id)
                .ok_or_else(|| Store::Redis.damaged("an outbox id is too large"))?;
            // A commit writes one field and its value. Anything else is kept whole, as damage.
            let bytes = if fields.len() == 2 {
                fields.swap_remove(1)
            } else {
                fields.join(&b' ')
            };
            entries.push(Waiting { shard, id, bytes });
        }
        Ok(entries)
    }

    /// Deletes this entry and all before it in its shard. If it leaves them, they are drained
    /// again. Returns how many it deleted.
    pub(crate) async fn delete_through(&self, last: &Waiting) -> StoreResult<usize> {
        let key = self.keys.outbox(last.shard);
        let id = last.id.to_string();
        let arguments = (id, last.bytes.as_slice(), last.id.next().to_string());
        self.background.eval(&DELETE, &[&key], &arguments).await
    }

    pub(crate) async fn backlog(&self) -> StoreResult<Backlog> {
        let shards = self.shards_to_drain().await.into_iter();
        let shards = try_join_all(shards.map(|shard| self.backlog_in(shard))).await?;
        Ok(Backlog {
            entries: shards.iter().map(|shard| shard.entries).sum(),
            oldest: shards.iter().filter_map(|shard| shard.oldest).min(),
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
            oldest: oldest.map(|oldest| oldest.id),
        })
    }
}

/// `XREAD` answers with a list of pairs, or under RESP3 with a map.
fn stream_names(streams: Value) -> Result<Vec<String>, redis::ParsingError> {
    if let Value::Map(streams) = streams {
        let names = streams.into_iter().map(|(name, _)| name);
        return names.map(redis::from_redis_value).collect();
    }
    let streams: Vec<(String, Value)> = redis::from_redis_value(streams)?;
    Ok(streams.into_iter().map(|(name, _)| name).collect())
}
