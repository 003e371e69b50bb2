//! Deletes the boards of the periods that are older than `stats.days`.

use daybit_shared::Day;

use super::rows::{delete_blocks_before, has_blocks_before};
use super::score::PeriodId;
use super::scoring::Scoring;
use crate::boards::counts::delete_counts_before;
use crate::db::{Db, Number, Sql};
use crate::support::store_error::StoreResult;

/// Stops scoring the periods that end before `first_day`, and deletes them.
pub(in crate::boards) async fn drop_old_periods(sql: &Sql, first_day: Day) -> StoreResult<()> {
    // A read comes first, so that the write lock is not taken when there is nothing to do.
    let has_any =
        async |db: &mut Db<'_>| has_blocks_before(db, PeriodId::first_reaching(first_day)).await;
    while sql.read(has_any).await? {
        let deleting = sql.write(async |db| {
            let mut scoring = Scoring::load(db).await?;
            scoring.coverage.drop_before(first_day);
            scoring.store(db).await?;
            delete_some_before(db, first_day).await
        });
        deleting.await?;
    }
    Ok(())
}

/// Deletes some of what the periods that end before `first_day` have. Returns whether there was
/// anything. The blocks go last, so they show whether anything is left.
pub(in crate::boards) async fn delete_some_before(
    db: &mut Db<'_>,
    first_day: Day,
) -> StoreResult<bool> {
    let period = PeriodId::first_reaching(first_day);
    Ok(delete_counts_before(db, period.to_number()).await?
        || delete_blocks_before(db, period).await?)
}
