//! Everything that is stored in Redis: records, bitmaps and the outbox.

mod batcher;
mod child;
mod commit;
mod connection;
mod figures;
mod generation;
mod inspect;
mod installation;
mod keys;
mod outbox;
mod read;
mod sentinel;
mod target;

use std::sync::Arc;

pub(crate) use child::ChildRedis;
pub(crate) use commit::{Commit, CommitOutcome, RememberedRequest, Step, Write};
pub(crate) use inspect::{ScanCursor, UserKey, UserKeyKind};
pub(crate) use keys::Shard;
pub(crate) use outbox::{EntryId, Waiting};
pub(crate) use target::Target;

use self::{batcher::Batcher, commit::Commits, connection::Connection, keys::Keys, read::Reads};
use super::ids::InstallationId;

pub(crate) struct Redis {
    keys: Arc<Keys>,
    reads: Batcher<Reads>,
    commits: Batcher<Commits>,
    /// For all but users' reads and commits, so that a long reply never holds those up.
    background: Connection,
    installation: InstallationId,
}

impl Redis {
    /// Connects on first use. `installation` is the id that every shard must hold.
    pub(super) fn new(target: &Target, prefix: &str, installation: &InstallationId) -> Self {
        let keys = Arc::new(Keys::new(prefix));
        let connection = Arc::new(Connection::new(target.clone()));
        let reads = Reads {
            keys: keys.clone(),
            connection: connection.clone(),
            installation: installation.clone(),
        };
        let commits = Commits {
            keys: keys.clone(),
            connection,
        };
        // A command may span shards on one Redis, but not on a cluster.
        let queues = if target.is_cluster() { Shard::COUNT } else { 1 };
        Self {
            keys,
            reads: Batcher::start(reads, queues),
            commits: Batcher::start(commits, queues),
            background: Connection::new(target.clone()),
            installation: installation.clone(),
        }
    }
}
