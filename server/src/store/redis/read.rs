//! A user's record and open months, as one snapshot.

use std::sync::Arc;

use daybit_shared::{DaySet, History, Marks, Month};

use super::{
    Redis, Shard, Stored, batcher::Work, connection::Connection, installation, keys::Keys,
};
use crate::store::error::{StoreError, StoreResult};

type Values = Vec<Option<Vec<u8>>>;

pub(super) struct Reads {
    pub(super) keys: Arc<Keys>,
    pub(super) connection: Arc<Connection>,
    pub(super) installation: Arc<str>,
}

impl Work for Reads {
    type Job = (Shard, Vec<String>);
    type Answer = Values;

    fn key_count((_, keys): &Self::Job) -> usize {
        keys.len()
    }

    async fn run(&self, jobs: &[Self::Job]) -> StoreResult<Vec<Values>> {
        let marker = self.keys.installation(jobs[0].0);
        let mut command = redis::cmd("MGET");
        jobs.iter()
            .fold(command.arg(&marker), |command, (_, keys)| command.arg(keys));
        let mut values = self
            .connection
            .query::<Values>(&marker, &command)
            .await?
            .into_iter();
        if values.next().flatten().as_deref() != Some(self.installation.as_bytes()) {
            return Err(installation::mismatch());
        }
        Ok(jobs
            .iter()
            .map(|(_, keys)| values.by_ref().take(keys.len()).collect())
            .collect())
    }
}

impl Redis {
    /// Only the record says which months are open. `likely` saves a second round trip when it covers them.
    pub(crate) async fn read(
        &self,
        user: &str,
        likely: impl Iterator<Item = Month>,
    ) -> StoreResult<Stored> {
        let (shard, mut months) = (Shard::of(user), likely.collect::<Vec<_>>());
        loop {
            let keys = months
                .iter()
                .map(|month| self.keys.month(user, *month))
                .chain([self.keys.record(user)]);
            let mut bitmaps = self.reads.call(shard, (shard, keys.collect())).await?;
            let Some(record) = bitmaps.pop().flatten() else {
                return Ok(Stored::unseen());
            };
            let mut stored = Stored::decode(&record)
                .map_err(|error| StoreError::redis(error).marked_damage())?;
            let listed = &stored.user.history;
            if listed
                .months()
                .iter()
                .all(|(month, _)| months.binary_search(month).is_ok())
            {
                stored.user.history = with_bitmaps(listed, &months, &bitmaps);
                return Ok(stored);
            }
            months.extend(listed.months().iter().map(|(month, _)| *month));
            months.sort_unstable();
            months.dedup();
        }
    }

    pub(crate) async fn idempotency(&self, user: &str, name: &str) -> StoreResult<Option<Vec<u8>>> {
        let shard = Shard::of(user);
        Ok(self
            .reads
            .call(shard, (shard, vec![self.keys.idempotency(shard, name)]))
            .await?
            .pop()
            .flatten())
    }
}

/// The bitmaps have the last word on which days are checked.
fn with_bitmaps(listed: &History, months: &[Month], bitmaps: &Values) -> History {
    let is_listed = |month| {
        listed
            .months()
            .binary_search_by_key(&month, |(month, _)| *month)
            .is_ok()
    };
    let found = months
        .iter()
        .zip(bitmaps)
        .filter(|(month, bitmap)| bitmap.is_some() || is_listed(**month));
    let marked = found.map(|(&month, bitmap)| {
        let checked = DaySet::from_redis(bitmap.as_deref().unwrap_or_default(), month);
        let Marks {
            made_up,
            frozen,
            revoked,
            ..
        } = listed.marks(month);
        let (made_up, frozen) = (DaySet(made_up.0 & checked.0), DaySet(frozen.0 & !checked.0));
        (
            month,
            Marks {
                checked,
                made_up,
                frozen,
                revoked,
            },
        )
    });
    History::new(listed.summary(), marked)
}
