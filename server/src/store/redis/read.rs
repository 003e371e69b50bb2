//! A user's record and open months, as one snapshot.

use std::sync::Arc;

use daybit_shared::{DaySet, History, Marks, Month, wire::UserId};

use super::installation::check_marker;
use super::{Redis, Shard, batcher::Batchable, connection::Connection, keys::Keys};
use crate::store::ids::InstallationId;
use crate::store::{Record, RetiredId, Snapshot, Store, StoreResult, format};

/// What `MGET` gives for one key.
type Value = Option<Vec<u8>>;

pub(super) struct Reads {
    pub(super) keys: Arc<Keys>,
    pub(super) connection: Arc<Connection>,
    pub(super) installation: InstallationId,
}

pub(super) struct Read {
    shard: Shard,
    keys: Vec<String>,
}

impl Batchable for Reads {
    type Request = Read;
    type Answer = Vec<Value>;

    fn key_count(read: &Read) -> usize {
        read.keys.len()
    }

    async fn run(&self, reads: &[Read]) -> StoreResult<Vec<Vec<Value>>> {
        let marker = self.keys.installation(reads[0].shard);
        let mut command = redis::cmd("MGET");
        command.arg(&marker);
        for read in reads {
            command.arg(&read.keys);
        }
        let values: Vec<Value> = self.connection.query(&marker, &command).await?;
        let mut values = values.into_iter();
        check_marker(values.next().flatten().as_deref(), &self.installation)?;
        Ok(reads
            .iter()
            .map(|read| values.by_ref().take(read.keys.len()).collect())
            .collect())
    }
}

impl Redis {
    /// Only the record says which months are open. `likely_months`, oldest first, saves a second
    /// round trip when it covers them.
    pub(crate) async fn read(
        &self,
        user: &UserId,
        likely_months: Vec<Month>,
    ) -> StoreResult<Snapshot> {
        let mut months = likely_months;
        loop {
            let mut keys = Vec::with_capacity(months.len() + 1);
            keys.extend(months.iter().map(|month| self.keys.month(user, *month)));
            keys.push(self.keys.record(user));
            let mut values = self.get(user, keys).await?;
            let Some(record) = values.pop().flatten() else {
                return Ok(Snapshot {
                    head: None,
                    record: Record::unseen(),
                });
            };
            let mut snapshot = format::decode_record(&record)
                .map_err(|error| error.about(Store::Redis, "the user's record"))?;

            let history = &mut snapshot.record.user.history;
            let open_months = history.months().iter().map(|(month, _)| *month);
            if open_months
                .clone()
                .all(|month| months.binary_search(&month).is_ok())
            {
                *history = with_bitmaps(history, &months, &values);
                return Ok(snapshot);
            }
            months.extend(open_months);
            months.sort_unstable();
            months.dedup();
        }
    }

    /// Whether this is the id of a guest who was erased.
    pub(crate) async fn is_retired(&self, user: &UserId) -> StoreResult<bool> {
        let Some(id) = RetiredId::of(user) else {
            return Ok(false);
        };
        let mut values = self.get(user, vec![self.keys.retired(&id)]).await?;
        Ok(values.pop().flatten().is_some())
    }

    pub(super) async fn get(&self, user: &UserId, keys: Vec<String>) -> StoreResult<Vec<Value>> {
        let shard = Shard::of(user);
        self.reads.call(shard, Read { shard, keys }).await
    }
}

/// The bitmaps have the last word on which days are checked.
fn with_bitmaps(recorded: &History, months: &[Month], bitmaps: &[Value]) -> History {
    let is_recorded = |month| {
        recorded
            .months()
            .binary_search_by_key(&month, |(month, _)| *month)
            .is_ok()
    };
    let marked = months.iter().zip(bitmaps).filter_map(|(&month, bitmap)| {
        if bitmap.is_none() && !is_recorded(month) {
            return None;
        }
        let checked = DaySet::from_redis(bitmap.as_deref().unwrap_or_default(), month);
        let others = recorded.marks(month);
        let marks = Marks {
            checked,
            made_up: others.made_up.intersection(checked),
            frozen: others.frozen.without(checked),
            frozen_free: others.frozen_free.without(checked),
            ..others
        };
        Some((month, marks))
    });
    History::new(recorded.summary(), marked)
}
