//! The totals over all days, and the note that they may differ from what users hold.

use daybit_shared::{Amounts, EventType, Items};

use super::rows::amounts_of;
use super::totals::Sums;
use crate::db::Db;
use crate::support::real_time::RealTime;
use crate::support::store_error::{Store, StoreResult};

/// The cause of what users hold although no event has issued it, as after a restore of a ledger
/// whose oldest events had been dropped.
pub(super) const CARRIED_FORWARD: &str = "carried_forward";

/// All that was issued, less all that was spent.
pub(crate) async fn load_outstanding(db: &mut Db<'_>) -> StoreResult<Amounts> {
    sum_by_good(db, "issued - spent").await
}

/// What one cause's sums add to the items that count as given. An undo returns to the stock what
/// it takes, and what it gives back to a user had been given before.
pub(super) fn items_given(cause: &str, sums: &Sums) -> Items {
    match cause {
        CARRIED_FORWARD => Items::default(),
        _ if cause == EventType::Undone.name() => sums.spent.items.negated(),
        _ => sums.issued.items.clone(),
    }
}

/// [`items_given`] of all the totals.
pub(crate) async fn load_items_given(db: &mut Db<'_>) -> StoreResult<Items> {
    let given = format!(
        "CASE cause WHEN '{CARRIED_FORWARD}' THEN 0 WHEN '{}' THEN -spent ELSE issued END",
        EventType::Undone.name()
    );
    Ok(sum_by_good(db, &given).await?.items)
}

/// Each amount is added up in two halves, because an overflow is an error in both databases.
async fn sum_by_good(db: &mut Db<'_>, amount: &str) -> StoreResult<Amounts> {
    let select = db.statement(format!(
        "SELECT good, CAST(SUM(({amount}) >> 32) AS BIGINT) AS high, \
         CAST(SUM(({amount}) & 4294967295) AS BIGINT) AS low \
         FROM turnover GROUP BY good"
    ));
    let mut sums = Amounts::default();
    for row in select.rows().await? {
        let high = row.get::<i64>("high")?.saturating_mul(1 << 32);
        let sum = high.saturating_add(row.get("low")?);
        let amounts = amounts_of(&row.get::<String>("good")?, sum);
        sums.add(&amounts.ok_or_else(|| Store::Sql.damaged("the turnover has an unknown good"))?);
    }
    Ok(sums)
}

/// Notes that this transaction changes the totals or what users hold, but not both alike. The
/// `books` module then balances them.
pub(crate) async fn note_unbalanced(db: &mut Db<'_>) -> StoreResult<()> {
    // Each note must differ from the last, since a balancing is stored only if none came meanwhile.
    const NOTE: &str = "UPDATE installation SET unbalanced_at = \
        CASE WHEN unbalanced_at >= $1 THEN unbalanced_at + 1 ELSE $1 END";
    db.statement(NOTE).bind(RealTime::now()).run().await?;
    Ok(())
}
