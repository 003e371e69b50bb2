//! The console's open sessions. They are kept in SQL, so signing out takes effect on every server.

use std::sync::Arc;
use std::time::Duration;

use crate::db::Sql;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

pub(crate) struct Sessions {
    pub(crate) sql: Arc<Sql>,
}

impl Sessions {
    /// Opens a session and returns its id. It also deletes the sessions that have expired.
    pub(crate) async fn open(&self, lifetime: Duration) -> StoreResult<String> {
        const DELETE_ENDED: &str = "DELETE FROM sessions WHERE ends_at <= $1";
        let id = format!("{:032x}", rand::random::<u128>());
        let ends_at = RealTime::now() + lifetime;
        let storing = self.sql.write(async |db| {
            db.statement(DELETE_ENDED)
                .bind(RealTime::now())
                .run()
                .await?;
            let row = [("id", id.as_str().into()), ("ends_at", ends_at.into())];
            db.defer("INSERT INTO sessions {ROWS}", &[row]).await
        });
        storing.await?;
        Ok(id)
    }

    pub(crate) async fn is_open(&self, id: &str) -> StoreResult<bool> {
        const SELECT: &str = "SELECT id FROM sessions WHERE id = $1 AND ends_at > $2";
        let row = self.sql.read(async |db| {
            let select = db.statement(SELECT).bind(id).bind(RealTime::now());
            select.optional_row().await
        });
        Ok(row.await?.is_some())
    }

    pub(crate) async fn close(&self, id: &str) -> StoreResult<()> {
        const DELETE: &str = "DELETE FROM sessions WHERE id = $1";
        let deleting = self
            .sql
            .write(async |db| db.statement(DELETE).bind(id).run().await);
        deleting.await?;
        Ok(())
    }
}
