//! The last real time that a server believed.

use super::jumps::{Belief, Leap};
use crate::db::Sql;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

pub(crate) async fn load_belief(sql: &Sql) -> StoreResult<Option<Belief>> {
    const SELECT: &str = "SELECT believed_at, leapt_from, leapt_to FROM installation";
    let row = sql
        .without_transaction(async |db| db.statement(SELECT).row().await)
        .await?;
    let Some(time) = row.get("believed_at")? else {
        return Ok(None);
    };
    let from: Option<RealTime> = row.get("leapt_from")?;
    let to: Option<RealTime> = row.get("leapt_to")?;
    Ok(Some(Belief {
        time,
        last_leap: from.zip(to).map(|(from, to)| Leap { from, to }),
    }))
}

pub(crate) async fn save_belief(sql: &Sql, belief: Belief) -> StoreResult<()> {
    const UPDATE: &str = "UPDATE installation SET believed_at = $1, leapt_from = $2, leapt_to = $3";
    sql.write(async |db| {
        db.statement(UPDATE)
            .bind(belief.time)
            .bind(belief.last_leap.map(|leap| leap.from))
            .bind(belief.last_leap.map(|leap| leap.to))
            .run()
            .await
    })
    .await?;
    Ok(())
}
