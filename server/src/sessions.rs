//! Which console sessions are open. Redis holds the list, so signing out reaches every server, and
//! the console still opens while SQL is down. Losing the list only signs operators out.

use std::{sync::Arc, time::Duration};

use crate::store::{StoreResult, redis::Redis};

pub(crate) struct Sessions {
    pub(crate) redis: Arc<Redis>,
}

impl Sessions {
    /// Returns the new session's id.
    pub(crate) async fn open(&self, lifetime: Duration) -> StoreResult<String> {
        let id = format!("{:032x}", rand::random::<u128>());
        self.redis.open_session(&id, lifetime).await?;
        Ok(id)
    }

    pub(crate) async fn is_open(&self, id: &str) -> StoreResult<bool> {
        self.redis.has_session(id).await
    }

    pub(crate) async fn close(&self, id: &str) -> StoreResult<()> {
        self.redis.close_session(id).await
    }
}
