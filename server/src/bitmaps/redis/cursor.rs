//! Each shard's *mark*: the batch up to which it has everything. It is lost or set back together with
//! the data that it speaks for.
//!
//! Its key holds the installation's id, `[fill: 4][first day: 4][batch: 16]`, and then each batch that
//! has been applied ahead of it. A batch is `[position: 8][token: 8]`. The scripts read these bytes too.

use daybit_shared::Day;
use futures_util::future::join_all;

use super::Redis;
use super::keys::Shard;
use crate::db::{BatchId, Position};
use crate::support::store_error::StoreResult;

/// Random, and new each time that a shard is filled from nothing. Only records that carry it count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FillId(pub(super) [u8; 4]);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) fill: FillId,
    /// The day bitmaps are whole from this day on.
    pub(crate) first_day: Day,
    pub(crate) batch: BatchId,
    /// The batches of single users that were written since. SQL has to know them all.
    pub(crate) applied_since: Vec<BatchId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ownership {
    Ours,
    Blank,
    Foreign,
}

pub(crate) struct ShardMark {
    pub(crate) shard: Shard,
    pub(crate) ownership: Ownership,
    pub(crate) mark: Option<Mark>,
    /// The mark's fill, if the shard may still have keys from before it, and lack users.
    pub(crate) unfinished: Option<FillId>,
}

impl FillId {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }
}

impl Mark {
    pub(crate) fn batches(&self) -> impl Iterator<Item = BatchId> {
        self.applied_since.iter().copied().chain([self.batch])
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [self.fill.0, self.first_day.index().to_be_bytes()].concat();
        bytes.extend(batch_bytes(self.batch));
        bytes.extend(self.applied_since.iter().copied().flat_map(batch_bytes));
        bytes
    }

    /// Bytes that are no mark count as none.
    pub(super) fn parse(bytes: &[u8]) -> Option<Self> {
        let (fill, rest) = bytes.split_first_chunk()?;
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
            fill: FillId(*fill),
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
    /// Of every shard, in order. One node of a cluster may fail by itself.
    pub(crate) async fn marks(&self) -> Vec<StoreResult<ShardMark>> {
        let groups = self.command_groups(Shard::all(), |shard| *shard);
        let answers = join_all(groups.iter().map(|shards| self.marks_of(shards))).await;
        let mut marks = Vec::new();
        for (shards, answer) in groups.iter().zip(answers) {
            match answer {
                Ok(found) => marks.extend(found.into_iter().map(Ok)),
                Err(error) => marks.extend(shards.iter().map(|_| Err(error.clone()))),
            }
        }
        marks
    }

    pub(crate) async fn mark(&self, shard: Shard) -> StoreResult<ShardMark> {
        Ok(self.marks_of(&[shard]).await?.remove(0))
    }

    async fn marks_of(&self, shards: &[Shard]) -> StoreResult<Vec<ShardMark>> {
        // Unlike GET, MGET takes a value of another type for none.
        let mut command = redis::cmd("MGET");
        for &shard in shards {
            command
                .arg(self.keys.owner(shard))
                .arg(self.keys.mark(shard));
        }
        let values: Vec<Option<Vec<u8>>> = self.query(shards[0], &command).await?;
        let pairs = shards.iter().zip(values.as_chunks().0);
        let marks = pairs.map(|(&shard, [owner, mark])| {
            let mark = mark.as_deref().and_then(|value| self.own_mark(value));
            let fill = mark.as_ref().map(|mark| mark.fill);
            ShardMark {
                shard,
                ownership: match owner {
                    Some(id) if id.starts_with(self.installation.0.as_bytes()) => Ownership::Ours,
                    Some(_) => Ownership::Foreign,
                    None => Ownership::Blank,
                },
                mark,
                unfinished: fill.filter(|_| owner.as_deref() != Some(self.owner(fill).as_bytes())),
            }
        });
        Ok(marks.collect())
    }

    /// Another installation's counts as none.
    pub(super) fn own_mark(&self, value: &[u8]) -> Option<Mark> {
        Mark::parse(value.strip_prefix(self.installation.0.as_bytes())?)
    }

    /// Names this installation as the shard's owner, whoever had it.
    pub(crate) async fn claim(&self, shard: Shard) -> StoreResult<()> {
        let mut command = redis::cmd("SET");
        command.arg(self.keys.owner(shard)).arg(self.owner(None));
        self.query(shard, &command).await
    }

    /// A server of an earlier format takes this for another installation, and serves nothing.
    pub(super) fn owner(&self, finished: Option<FillId>) -> String {
        let fill = finished.map_or(0, |fill| u32::from_be_bytes(fill.0));
        format!("{} format 3 {fill:08x}", self.installation.0)
    }

    /// Nothing in the shard counts any more, until it has been filled anew.
    pub(crate) async fn discard(&self, shard: Shard) -> StoreResult<()> {
        self.query(shard, redis::cmd("DEL").arg(self.keys.mark(shard)))
            .await
    }
}
