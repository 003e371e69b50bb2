//! Everything that is stored in Redis: records, bitmaps and the outbox.

mod activity;
mod batcher;
mod child;
mod commit;
mod confirm;
mod connection;
mod epochs;
mod examine;
mod figures;
mod fitness;
mod generation;
mod glance;
mod inspect;
mod installation;
mod keys;
mod mending;
mod outbox;
mod read;
mod rebuild;
mod requests;
mod sentinel;
mod sessions;
mod start_up_copy;
mod target;
mod traffic;

use std::{num::NonZeroU32, sync::Arc};

pub(crate) use activity::{Activity, Rota};
pub(crate) use child::ChildRedis;
pub(crate) use commit::{Commit, CommitOutcome, Purpose, Step, Write};
pub(crate) use epochs::ShardState;
pub(crate) use glance::Glance;
pub(crate) use inspect::{ScanCursor, UserKey, UserKeyKind};
pub(crate) use installation::Ownership;
pub(crate) use keys::Shard;
pub(crate) use outbox::{EntryId, Waiting};
pub(crate) use rebuild::{RebuildProgress, RebuiltUser, USERS_PER_PIECE};
pub(crate) use requests::{Fingerprint, RememberedRequest};
pub(crate) use start_up_copy::StartUpCopy;
pub(crate) use target::Target;

use self::{
    activity::ActivityCounter, batcher::Batcher, commit::Commits, confirm::Confirms,
    connection::Connection, keys::Keys, read::Reads,
};
use super::{StoreOptions, ids::InstallationId};

pub(crate) struct Redis {
    keys: Arc<Keys>,
    reads: Batcher<Reads>,
    commits: Batcher<Commits>,
    mends: Batcher<Commits>,
    confirms: Batcher<Confirms>,
    /// How many have to confirm a request's write.
    replicas: Option<NonZeroU32>,
    /// For all but users' reads and commits, so that a long reply never holds those up.
    background: Connection,
    installation: InstallationId,
    activity: Arc<ActivityCounter>,
}

impl Redis {
    /// Connects on first use. `installation` is the id that every shard must hold.
    pub(super) fn new(options: &StoreOptions<'_>, installation: &InstallationId) -> Self {
        let target = options.redis;
        let replicas = options.redis_replicas;
        let keys = Arc::new(Keys::new(options.redis_prefix));
        let activity = Arc::<ActivityCounter>::default();
        let new_connection = || Connection::new(target.clone(), activity.clone());
        let connection = Arc::new(new_connection());
        let reads = Reads {
            keys: keys.clone(),
            connection: connection.clone(),
            installation: installation.clone(),
        };
        let mends = Commits {
            keys: keys.clone(),
            connection: connection.clone(),
            activity: activity.clone(),
            purpose: Purpose::Mending,
            replicas: None,
        };
        // WAIT stalls its connection, and reads must not wait behind it.
        let for_writes = match replicas {
            Some(_) => Arc::new(new_connection()),
            None => connection,
        };
        let commits = Commits {
            keys: keys.clone(),
            connection: for_writes.clone(),
            activity: activity.clone(),
            purpose: Purpose::Request,
            replicas,
        };
        let confirms = Confirms {
            keys: keys.clone(),
            connection: for_writes,
            replicas,
        };
        // A command may span shards on one Redis, but not on a cluster.
        let queues = if target.is_sharded { Shard::COUNT } else { 1 };
        let reads = Batcher::start(reads, queues);
        let commits = Batcher::start_behind(commits, &reads);
        Self {
            keys,
            reads,
            commits,
            mends: Batcher::start(mends, queues),
            confirms: Batcher::start(confirms, queues),
            replicas,
            background: new_connection(),
            installation: installation.clone(),
            activity,
        }
    }
}
