//! Erasure. One batch removes the user, and then what no read shows any more is deleted.

use std::sync::Arc;
use std::time::Duration;

use daybit_shared::wire::UserId;
use tokio::time::timeout;

use crate::bitmaps::Follower;
use crate::db::Sql;
use crate::support::actor::Actor;
use crate::support::error::Result;
use crate::users::{Command, Priority, Users, purge_erased_users};

const REDIS_PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Eraser {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) follower: Arc<Follower>,
}

impl Eraser {
    pub(crate) async fn erase(&self, user: &UserId, by: Actor) -> Result<()> {
        self.users
            .submit(Priority::Request, user, Command::Erase { by })
            .await?;
        purge_erased_users(&self.sql).await?;
        // That clears their bits in the figures. A Redis that is down does so before it is read again.
        drop(timeout(REDIS_PATIENCE, self.follower.catch_up()).await);
        Ok(())
    }
}
