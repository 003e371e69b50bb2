//! Which console sessions are open. SQL holds the list, so signing out reaches every server.

mod rows;

use std::{sync::Arc, time::Duration};

use self::rows::{close_session, has_session, open_session};
use crate::db::Sql;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

pub(crate) struct Sessions {
    pub(crate) sql: Arc<Sql>,
}

impl Sessions {
    /// Returns the new session's id.
    pub(crate) async fn open(&self, lifetime: Duration) -> StoreResult<String> {
        let id = format!("{:032x}", rand::random::<u128>());
        open_session(&self.sql, &id, RealTime::now() + lifetime).await?;
        Ok(id)
    }

    pub(crate) async fn is_open(&self, id: &str) -> StoreResult<bool> {
        has_session(&self.sql, id).await
    }

    pub(crate) async fn close(&self, id: &str) -> StoreResult<()> {
        close_session(&self.sql, id).await
    }
}
