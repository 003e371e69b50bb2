//! Everything that is stored in Redis. `docs/data.md` has the layout.
//!
//! Nothing here holds a rule: it reads snapshots, and applies changes that were decided elsewhere.

mod batcher;
mod child;
mod commit;
mod connection;
mod figures;
mod inspect;
mod installation;
mod keys;
mod outbox;
mod read;
mod record;

use std::sync::Arc;

pub(crate) use child::ChildRedis;
pub(crate) use commit::{Commit, Step};
pub(crate) use connection::Target;
pub(crate) use figures::Figure;
pub(crate) use inspect::ScanCursor;
pub(crate) use keys::Shard;
pub(crate) use outbox::Waiting;
pub(crate) use record::Stored;

use self::{batcher::Lanes, commit::Commits, connection::Connection, keys::Keys, read::Reads};

pub(crate) struct Redis {
    keys: Arc<Keys>,
    reads: Lanes<Reads>,
    commits: Lanes<Commits>,
    /// For all but users' reads and commits, so that a long reply never holds those up.
    background: Connection,
    installation: Arc<str>,
}

impl Redis {
    /// Connects on first use. `installation` is the id that every shard must hold.
    pub(crate) fn new(target: &Target, prefix: &str, installation: &str) -> Self {
        let (keys, installation) = (Arc::new(Keys::new(prefix)), Arc::<str>::from(installation));
        let connection = Arc::new(Connection::new(target.clone()));
        // A command may span shards on one Redis, but not on a cluster.
        let lanes = if target.is_cluster() { Shard::COUNT } else { 1 };
        let reads = Reads {
            keys: keys.clone(),
            connection: connection.clone(),
            installation: installation.clone(),
        };
        Self {
            reads: Lanes::start(reads, lanes),
            commits: Lanes::start(
                Commits {
                    keys: keys.clone(),
                    connection,
                },
                lanes,
            ),
            background: Connection::new(target.clone()),
            keys,
            installation,
        }
    }
}
