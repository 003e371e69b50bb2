//! Raw looks at keys, for `daybit verify`.

use std::{collections::HashSet, fmt};

use daybit_shared::{Day, Month, TrackId, wire::UserId};
use redis::{FromRedisValue, Pipeline};

use super::{Redis, Shard};
use crate::store::{BitNumber, StoreResult};

/// What `TTL` answers for a key that has none.
const NO_EXPIRY: i64 = -1;

/// A place in a scan of every primary. A primary goes by the first shard that it holds.
#[derive(Clone, Copy)]
pub(crate) struct ScanCursor {
    shard: Shard,
    position: u64,
}

/// A key that a scan found. Its owner is whatever its name says, and may be no valid id.
#[derive(Debug, PartialEq)]
pub(crate) struct UserKey {
    pub(crate) owner: String,
    pub(crate) kind: UserKeyKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum UserKeyKind {
    Record,
    Month(Month),
}

pub(crate) struct ScanPage {
    pub(crate) keys: Vec<UserKey>,
    pub(crate) next: Option<ScanCursor>,
}

impl ScanCursor {
    pub(crate) const START: Self = Self {
        shard: Shard::FIRST,
        position: 0,
    };

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (shard, position) = text.split_once('-')?;
        Some(Self {
            shard: Shard::all().nth(shard.parse().ok()?)?,
            position: position.parse().ok()?,
        })
    }
}

impl fmt::Display for ScanCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.shard, self.position)
    }
}

impl Redis {
    pub(crate) async fn scan(&self, cursor: ScanCursor) -> StoreResult<ScanPage> {
        let mut command = redis::cmd("SCAN");
        command.arg(cursor.position);
        command.arg("MATCH").arg(self.keys.user_keys_pattern());
        command.arg("COUNT").arg(1000);
        let (position, names): (u64, Vec<Vec<u8>>) = self
            .background
            .query(&self.keys.outbox(cursor.shard), &command)
            .await?;

        let keys = names
            .iter()
            .filter_map(|name| self.keys.parse_user_key(str::from_utf8(name).ok()?));
        let keys = keys.collect();
        let has_finished_primary = position == 0;
        let next = if has_finished_primary {
            let shard = self.next_primary(cursor.shard).await?;
            shard.map(|shard| ScanCursor { shard, position })
        } else {
            Some(ScanCursor {
                shard: cursor.shard,
                position,
            })
        };
        Ok(ScanPage { keys, next })
    }

    async fn next_primary(&self, after: Shard) -> StoreResult<Option<Shard>> {
        if !self.background.is_cluster() {
            return Ok(None);
        }
        let mut nodes = HashSet::new();
        for shard in Shard::all() {
            let key = self.keys.outbox(shard);
            let node: String = self
                .background
                .query(&key, redis::cmd("CLUSTER").arg("MYID"))
                .await?;
            if nodes.insert(node) && shard > after {
                return Ok(Some(shard));
            }
        }
        Ok(None)
    }

    /// Whether the month's bitmap exists and is not on its way out.
    pub(crate) async fn month_persists(&self, user: &UserId, month: Month) -> StoreResult<bool> {
        let key = self.keys.month(user, month);
        let ttl: i64 = self
            .background
            .query(&key, redis::cmd("TTL").arg(&key))
            .await?;
        Ok(ttl == NO_EXPIRY)
    }

    /// `BITCOUNT` of each month.
    pub(crate) async fn bit_counts(
        &self,
        user: &UserId,
        months: &[Month],
    ) -> StoreResult<Vec<u32>> {
        let mut pipeline = redis::pipe();
        for month in months {
            pipeline.cmd("BITCOUNT").arg(self.keys.month(user, *month));
        }
        self.answers(&pipeline).await
    }

    /// For each day, whether its bitmap counts the user.
    pub(crate) async fn counted_on(
        &self,
        user: &UserId,
        bit: BitNumber,
        track: TrackId,
        days: &[Day],
    ) -> StoreResult<Vec<bool>> {
        let mut pipeline = redis::pipe();
        for day in days {
            pipeline
                .cmd("GETBIT")
                .arg(self.keys.day(Shard::of(user), track, *day))
                .arg(bit.0);
        }
        self.answers(&pipeline).await
    }

    async fn answers<T: FromRedisValue>(&self, pipeline: &Pipeline) -> StoreResult<Vec<T>> {
        if pipeline.is_empty() {
            return Ok(Vec::new());
        }
        self.background.pipeline(pipeline).await
    }
}
