//! Stores the last trusted time in the row of `installation`. The columns are `believed_at` for the
//! time, and `leapt_from` and `leapt_to` for the last jump.

use super::jumps::{Jump, TrustedTime};
use crate::db::Sql;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

pub(crate) async fn read_trusted_time(sql: &Sql) -> StoreResult<Option<TrustedTime>> {
    const SELECT: &str = "SELECT believed_at, leapt_from, leapt_to FROM installation";
    let row = sql
        .without_transaction(async |db| db.statement(SELECT).row().await)
        .await?;
    let Some(time) = row.get("believed_at")? else {
        return Ok(None);
    };
    let from: Option<RealTime> = row.get("leapt_from")?;
    let to: Option<RealTime> = row.get("leapt_to")?;
    Ok(Some(TrustedTime {
        time,
        last_jump: from.zip(to).map(|(from, to)| Jump { from, to }),
    }))
}

pub(crate) async fn write_trusted_time(sql: &Sql, trusted_time: TrustedTime) -> StoreResult<()> {
    const UPDATE: &str = "UPDATE installation SET believed_at = $1, leapt_from = $2, leapt_to = $3";
    sql.write(async |db| {
        db.statement(UPDATE)
            .bind(trusted_time.time)
            .bind(trusted_time.last_jump.map(|jump| jump.from))
            .bind(trusted_time.last_jump.map(|jump| jump.to))
            .run()
            .await
    })
    .await?;
    Ok(())
}
