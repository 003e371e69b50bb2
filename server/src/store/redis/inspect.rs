//! Raw looks at keys, for `daybit verify`.

use std::{collections::HashSet, fmt, str::FromStr};

use daybit_shared::{Day, Month};

use super::{Redis, Shard};
use crate::store::error::StoreResult;

/// A place in a scan of every primary. A primary goes by the first shard that it holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct ScanCursor {
    shard: Shard,
    position: u64,
}

impl fmt::Display for ScanCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.shard, self.position)
    }
}

impl FromStr for ScanCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (shard, position) = text.split_once('-').ok_or(())?;
        let shard = shard.parse().ok().and_then(|index| Shard::all().nth(index));
        shard
            .zip(position.parse().ok())
            .map(|(shard, position)| Self { shard, position })
            .ok_or(())
    }
}

impl Redis {
    /// Some users' keys: a record if there is no month.
    pub(crate) async fn scan(
        &self,
        at: ScanCursor,
    ) -> StoreResult<(Vec<(String, Option<Month>)>, Option<ScanCursor>)> {
        let pattern = self.keys.user_keys_pattern();
        let command = redis::cmd("SCAN")
            .arg(at.position)
            .arg("MATCH")
            .arg(pattern)
            .arg("COUNT")
            .arg(1000)
            .take();
        let (position, keys): (u64, Vec<Vec<u8>>) = self
            .background
            .query(&self.keys.outbox(at.shard), &command)
            .await?;
        let owners = keys
            .iter()
            .filter_map(|key| self.keys.owner(str::from_utf8(key).ok()?));
        let next = match position {
            0 => self
                .next_primary(at.shard)
                .await?
                .map(|shard| ScanCursor { shard, position }),
            _ => Some(ScanCursor { position, ..at }),
        };
        Ok((
            owners.map(|(user, month)| (user.into(), month)).collect(),
            next,
        ))
    }

    async fn next_primary(&self, after: Shard) -> StoreResult<Option<Shard>> {
        let mut seen = HashSet::new();
        for shard in Shard::all().filter(|_| self.background.is_cluster()) {
            let node: String = self
                .background
                .query(&self.keys.outbox(shard), redis::cmd("CLUSTER").arg("MYID"))
                .await?;
            if seen.insert(node) && shard.index() > after.index() {
                return Ok(Some(shard));
            }
        }
        Ok(None)
    }

    /// Whether the month's bitmap exists and is not on its way out.
    pub(crate) async fn month_persists(&self, user: &str, month: Month) -> StoreResult<bool> {
        let key = self.keys.month(user, month);
        Ok(self
            .background
            .query::<i64>(&key, redis::cmd("TTL").arg(&key))
            .await?
            == -1)
    }

    /// `BITCOUNT` of each month, and the user's bit in each day's bitmap.
    pub(crate) async fn counts(
        &self,
        user: &str,
        bit: u32,
        months: &[Month],
        days: &[Day],
    ) -> StoreResult<[Vec<u32>; 2]> {
        let mut pipeline = redis::pipe();
        for month in months {
            pipeline.cmd("BITCOUNT").arg(self.keys.month(user, *month));
        }
        for day in days {
            pipeline
                .cmd("GETBIT")
                .arg(self.keys.day(Shard::of(user), *day))
                .arg(bit);
        }
        let mut counts = if pipeline.is_empty() {
            Vec::new()
        } else {
            self.background.pipeline(&pipeline).await?
        };
        let bits = counts.split_off(months.len());
        Ok([counts, bits])
    }
}
