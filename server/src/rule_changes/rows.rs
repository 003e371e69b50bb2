//! The table `catch_up`, whose one row holds the progress of the catch-up job's scan.

use crate::db::{Db, ServerId, Sql, UserNumber, stored_as_number};
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

#[derive(Clone, PartialEq)]
pub(crate) struct CatchUpProgress {
    /// The number of rule changes that this scan covers.
    pub(crate) changes: u64,
    pub(crate) noticed_at: RealTime,
    pub(crate) stage: CatchUpStage,
    pub(crate) done_through: UserNumber,
    /// The scan ends with this user, because later ones began under the new rules. It is `None`
    /// until the scan has begun.
    pub(crate) last_user: Option<UserNumber>,
    pub(crate) users_done: u64,
    pub(crate) owner: Option<ServerId>,
    pub(crate) lease_until: RealTime,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CatchUpStage {
    /// Some server may still be writing by the old rules, so a final scan has to follow.
    Early,
    Final,
    Finished,
}

/// A stage is stored as its index in this list.
const STAGES: [CatchUpStage; 3] = [
    CatchUpStage::Early,
    CatchUpStage::Final,
    CatchUpStage::Finished,
];

stored_as_number!(CatchUpStage, |stage| stage as i64, |number| STAGES
    .get(usize::try_from(number).ok()?)
    .copied());

pub(crate) async fn load_progress(sql: &Sql) -> StoreResult<CatchUpProgress> {
    sql.without_transaction(async |db| read_progress(db).await)
        .await
}

/// Replaces `old` with `new`. Returns false, and stores nothing, if another server has changed the
/// progress since `old` was read.
pub(crate) async fn replace_progress(
    sql: &Sql,
    old: &CatchUpProgress,
    new: &CatchUpProgress,
) -> StoreResult<bool> {
    const UPDATE: &str = "UPDATE catch_up SET changes = $1, noticed_at = $2, stage = $3, \
                          last_user_number = $4, users_done = $5, owner = $6, lease_until = $7, \
                          done_through = $8";
    sql.write(async |db| {
        if read_progress(db).await? != *old {
            return Ok(false);
        }
        db.statement(UPDATE)
            .bind(new.changes)
            .bind(new.noticed_at)
            .bind(new.stage)
            .bind(new.last_user)
            .bind(new.users_done)
            .bind(new.owner)
            .bind(new.lease_until)
            .bind(new.done_through)
            .run()
            .await?;
        Ok(true)
    })
    .await
}

async fn read_progress(db: &mut Db<'_>) -> StoreResult<CatchUpProgress> {
    let row = db.statement("SELECT * FROM catch_up").row().await?;
    Ok(CatchUpProgress {
        changes: row.get("changes")?,
        noticed_at: row.get("noticed_at")?,
        stage: row.get("stage")?,
        done_through: row.get("done_through")?,
        last_user: row.get("last_user_number")?,
        users_done: row.get("users_done")?,
        owner: row.get("owner")?,
        lease_until: row.get("lease_until")?,
    })
}
