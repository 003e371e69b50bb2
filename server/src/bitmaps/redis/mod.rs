//! The Redis client: connections, keys and Lua scripts. It stores the bitmaps, each user's small
//! record, and each shard's cursor.

mod advance;
mod apply;
mod child;
mod connection;
mod cursor;
mod day_bitmaps;
mod figures;
mod generation;
mod keys;
mod node;
mod probe;
mod read;
mod rebuild_script;
mod scan;
mod sentinel;
mod target;

use std::sync::Arc;

use redis::{Cmd, FromRedisValue};

pub(crate) use self::advance::{Advance, AdvanceResult, IfAbsent};
pub(crate) use self::apply::{CacheEntry, MonthAction, MonthWrite, RecordWrite};
pub(crate) use self::child::{ChildRedis, Persistence};
pub(crate) use self::cursor::{Ownership, RebuildId, ShardCursor, ShardStatus};
pub(crate) use self::day_bitmaps::{DayBit, DayBitmaps};
pub(crate) use self::figures::{Figure, ShardCounts};
pub(crate) use self::keys::{KeyKind, Shard, UserKey};
pub(crate) use self::read::ReadResult;
pub(crate) use self::rebuild_script::RebuildScript;
pub(crate) use self::scan::ScanCursor;
pub(crate) use self::target::Target;

use self::connection::Connection;
use self::keys::Keys;
use self::read::Reads;
use crate::db::InstallationId;
use crate::support::batcher::Batcher;
use crate::support::store_error::StoreResult;

pub(crate) struct Redis {
    pub(crate) keys: Keys,
    /// The queues of reads: one for each shard, or a single one if a command may span shards.
    reads: Vec<Batcher<Reads>>,
    /// For users' reads and writes.
    requests: Arc<Connection>,
    /// For all other commands, so that a long reply never holds up a request.
    background: Connection,
    installation: InstallationId,
}

impl Redis {
    /// Fails if Redis cannot be reached, or is not fit for use. Writes nothing.
    pub(crate) async fn connect(
        target: &Target,
        prefix: &str,
        installation: InstallationId,
    ) -> anyhow::Result<Self> {
        let target = target.probe(prefix).await?;
        let requests = Arc::new(Connection::new(target.clone()));
        let queues = if target.is_sharded { Shard::COUNT } else { 1 };
        let reads = (0..queues).map(|_| {
            Batcher::start(Reads {
                connection: requests.clone(),
                installation: installation.clone(),
            })
        });
        Ok(Self {
            keys: Keys::new(prefix),
            reads: reads.collect(),
            requests,
            background: Connection::new(target),
            installation,
        })
    }

    /// Whether a command has to stay within one shard.
    pub(crate) fn is_sharded(&self) -> bool {
        self.background.is_sharded()
    }

    /// Runs a command on the primary that holds the shard.
    pub(crate) async fn query<T: FromRedisValue>(
        &self,
        shard: Shard,
        command: &Cmd,
    ) -> StoreResult<T> {
        self.background
            .query(&self.keys.cursor(shard), command)
            .await
    }

    /// Groups the items so that one command can cover each group.
    fn command_groups<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        shard_of: impl Fn(&T) -> Shard,
    ) -> Vec<Vec<T>> {
        let mut groups = Vec::from_iter(self.reads.iter().map(|_| Vec::new()));
        for item in items {
            groups[shard_of(&item).index() % self.reads.len()].push(item);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
