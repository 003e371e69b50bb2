//! The console's open sessions.

use crate::db::Sql;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

/// Also drops those that have ended.
pub(crate) async fn open_session(sql: &Sql, id: &str, ends_at: RealTime) -> StoreResult<()> {
    const DROP_ENDED: &str = "DELETE FROM sessions WHERE ends_at <= $1";
    sql.write(async |db| {
        db.statement(DROP_ENDED).bind(RealTime::now()).run().await?;
        let row = [("id", id.into()), ("ends_at", ends_at.into())];
        db.defer("INSERT INTO sessions {ROWS}", &[row]).await
    })
    .await
}

pub(crate) async fn has_session(sql: &Sql, id: &str) -> StoreResult<bool> {
    const SELECT: &str = "SELECT id FROM sessions WHERE id = $1 AND ends_at > $2";
    let row = sql.read(async |db| {
        let select = db.statement(SELECT).bind(id).bind(RealTime::now());
        select.optional_row().await
    });
    Ok(row.await?.is_some())
}

pub(crate) async fn close_session(sql: &Sql, id: &str) -> StoreResult<()> {
    const DELETE: &str = "DELETE FROM sessions WHERE id = $1";
    sql.write(async |db| db.statement(DELETE).bind(id).run().await)
        .await?;
    Ok(())
}
