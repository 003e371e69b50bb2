//! Each shard's replication cursor: the batch up to which the shard has every write. The cursor is
//! a key in the shard, so it is lost or set back together with the shard's data.
//!
//! The key holds the installation's id, `[rebuild id: 4][first day: 4][batch: 16]`, and then each
//! batch that has been applied ahead of the cursor. A batch is `[position: 8][token: 8]`. The Lua
//! scripts read these bytes too.

use daybit_shared::Day;
use futures_util::future::join_all;

use super::Redis;
use super::keys::Shard;
use crate::db::{BatchId, Position};
use crate::support::store_error::StoreResult;

/// A random id for one rebuild of a shard. A record is valid only if it carries the same id as the
/// shard's cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RebuildId(pub(super) [u8; 4]);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShardCursor {
    pub(crate) rebuild_id: RebuildId,
    /// The day bitmaps are complete from this day on.
    pub(crate) first_day: Day,
    pub(crate) batch: BatchId,
    /// The batches that have been written ahead of `batch`. If SQL lacks one of them, it has gone
    /// back to an earlier copy.
    pub(crate) applied_since: Vec<BatchId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ownership {
    Ours,
    Blank,
    Foreign,
}

pub(crate) struct ShardStatus {
    pub(crate) shard: Shard,
    pub(crate) ownership: Ownership,
    pub(crate) cursor: Option<ShardCursor>,
    /// The id of the cursor's rebuild, if that is unfinished. The shard may then still have older
    /// keys, and lack users.
    pub(crate) unfinished: Option<RebuildId>,
}

impl RebuildId {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }
}

impl ShardCursor {
    pub(crate) fn batches(&self) -> impl Iterator<Item = BatchId> {
        self.applied_since.iter().copied().chain([self.batch])
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [self.rebuild_id.0, self.first_day.index().to_be_bytes()].concat();
        bytes.extend(batch_bytes(self.batch));
        bytes.extend(self.applied_since.iter().copied().flat_map(batch_bytes));
        bytes
    }

    /// `None` if the bytes are not a valid cursor.
    pub(super) fn parse(bytes: &[u8]) -> Option<Self> {
        let (rebuild_id, rest) = bytes.split_first_chunk()?;
        let (first_day, rest) = rest.split_first_chunk()?;
        let (numbers, []) = rest.as_chunks::<8>() else {
            return None;
        };
        let ([batch, applied_since @ ..], []) = numbers.as_chunks::<2>() else {
            return None;
        };
        let read_batch = |[position, token]: &[[u8; 8]; 2]| BatchId {
            position: Position(i64::from_be_bytes(*position)),
            token: i64::from_be_bytes(*token),
        };
        Some(Self {
            rebuild_id: RebuildId(*rebuild_id),
            first_day: Day::from_index(u32::from_be_bytes(*first_day))?,
            batch: read_batch(batch),
            applied_since: applied_since.iter().map(read_batch).collect(),
        })
    }
}

pub(super) fn batch_bytes(batch: BatchId) -> Vec<u8> {
    [batch.position.0.to_be_bytes(), batch.token.to_be_bytes()].concat()
}

impl Redis {
    /// Reads the status of every shard, in order. Each has its own result, since one node of a
    /// cluster may fail alone.
    pub(crate) async fn shard_statuses(&self) -> Vec<StoreResult<ShardStatus>> {
        let groups = self.command_groups(Shard::all(), |shard| *shard);
        let answers = join_all(groups.iter().map(|shards| self.statuses_of(shards))).await;
        let mut statuses = Vec::new();
        for (shards, answer) in groups.iter().zip(answers) {
            match answer {
                Ok(found) => statuses.extend(found.into_iter().map(Ok)),
                Err(error) => statuses.extend(shards.iter().map(|_| Err(error.clone()))),
            }
        }
        statuses
    }

    pub(crate) async fn shard_status(&self, shard: Shard) -> StoreResult<ShardStatus> {
        Ok(self.statuses_of(&[shard]).await?.remove(0))
    }

    async fn statuses_of(&self, shards: &[Shard]) -> StoreResult<Vec<ShardStatus>> {
        // MGET returns nil for a key of another type, where GET would fail.
        let mut command = redis::cmd("MGET");
        for &shard in shards {
            command
                .arg(self.keys.owner(shard))
                .arg(self.keys.cursor(shard));
        }
        let values: Vec<Option<Vec<u8>>> = self.query(shards[0], &command).await?;
        let pairs = shards.iter().zip(values.as_chunks().0);
        let statuses = pairs.map(|(&shard, [owner, cursor])| {
            let cursor = cursor.as_deref().and_then(|value| self.own_cursor(value));
            let rebuild_id = cursor.as_ref().map(|cursor| cursor.rebuild_id);
            ShardStatus {
                shard,
                ownership: match owner {
                    Some(id) if id.starts_with(self.installation.0.as_bytes()) => Ownership::Ours,
                    Some(_) => Ownership::Foreign,
                    None => Ownership::Blank,
                },
                cursor,
                unfinished: rebuild_id
                    .filter(|_| owner.as_deref() != Some(self.owner(rebuild_id).as_bytes())),
            }
        });
        Ok(statuses.collect())
    }

    /// Parses the value of a cursor's key. `None` if it belongs to another installation.
    pub(super) fn own_cursor(&self, value: &[u8]) -> Option<ShardCursor> {
        ShardCursor::parse(value.strip_prefix(self.installation.0.as_bytes())?)
    }

    /// Names this installation as the shard's owner, whoever had it.
    pub(crate) async fn claim(&self, shard: Shard) -> StoreResult<()> {
        let mut command = redis::cmd("SET");
        command.arg(self.keys.owner(shard)).arg(self.owner(None));
        self.query(shard, &command).await
    }

    /// The value of the owner's key. A server of an earlier format reads it as another
    /// installation's, and so serves nothing.
    pub(super) fn owner(&self, finished: Option<RebuildId>) -> String {
        let rebuild_id = finished.map_or(0, |rebuild_id| u32::from_be_bytes(rebuild_id.0));
        format!("{} format 3 {rebuild_id:08x}", self.installation.0)
    }

    /// Deletes the shard's cursor, which invalidates all its data until it has been rebuilt.
    pub(crate) async fn discard(&self, shard: Shard) -> StoreResult<()> {
        self.query(shard, redis::cmd("DEL").arg(self.keys.cursor(shard)))
            .await
    }
}
