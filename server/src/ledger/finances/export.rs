//! The totals in an export. They also count the events of erased users, and those that have been
//! dropped, so a restore cannot work them out again.

use std::collections::BTreeMap;

use daybit_shared::wire::TotalExport;
use daybit_shared::{Day, Items};
use serde::{Deserialize, Serialize};

use super::all_time::{items_given, note_unbalanced};
use super::rows::{amounts_of, merge_totals};
use super::stock::add_to_given;
use super::totals::{GoodSums, Sums, TotalsKey};
use crate::db::{Db, Sql};
use crate::support::error::{Result, require};
use crate::support::store_error::StoreResult;

/// The key of the last total on a page.
#[derive(Serialize, Deserialize)]
pub(crate) struct TotalsCursor {
    day: Day,
    track: String,
    cause: String,
    source: String,
    good: String,
}

impl Default for TotalsCursor {
    fn default() -> Self {
        Self {
            day: Day::FIRST,
            track: String::new(),
            cause: String::new(),
            source: String::new(),
            good: String::new(),
        }
    }
}

impl TotalsCursor {
    pub(crate) fn after(total: &TotalExport) -> Self {
        Self {
            day: total.day,
            track: total.track.to_string(),
            cause: total.cause.clone(),
            source: total.source.clone(),
            good: total.good.clone(),
        }
    }
}

pub(crate) async fn export_totals(
    db: &mut Db<'_>,
    after: &TotalsCursor,
    limit: u32,
) -> StoreResult<Vec<TotalExport>> {
    const SELECT: &str = "SELECT day, track, cause, source, good, issued, spent FROM turnover \
        WHERE (day, track, cause, source, good) > ($1, $2, $3, $4, $5) \
        ORDER BY day, track, cause, source, good LIMIT $6";
    let select = db
        .statement(SELECT)
        .bind(after.day)
        .bind(after.track.as_str())
        .bind(after.cause.as_str())
        .bind(after.source.as_str())
        .bind(after.good.as_str());
    let mut totals = Vec::new();
    for row in select.bind(limit).rows().await? {
        totals.push(TotalExport {
            day: row.get("day")?,
            track: row.get("track")?,
            cause: row.get("cause")?,
            source: row.get("source")?,
            good: row.get("good")?,
            issued: row.get("issued")?,
            spent: row.get("spent")?,
        });
    }
    Ok(totals)
}

/// Raises each total to the exported one. The restored users' events have been counted already, so
/// adding would count them twice.
pub(crate) async fn restore_totals(sql: &Sql, totals: &[TotalExport]) -> Result<()> {
    let raise = |column: &str| {
        format!(
            "{column} = CASE WHEN excluded.{column} > turnover.{column} \
             THEN excluded.{column} ELSE turnover.{column} END"
        )
    };
    // PostgreSQL refuses a statement that updates one row twice.
    let mut distinct = BTreeMap::new();
    for total in totals {
        require!(
            amounts_of(&total.good, 0).is_some() && total.issued >= 0 && total.spent >= 0,
            "totals: one of {} has an unknown good, or a sum below 0",
            total.day
        );
        distinct.insert((key_of(total), &total.good), total);
    }
    let lines = Vec::from_iter(
        distinct
            .iter()
            .map(|((key, _), total)| (key, sums_of(total))),
    );
    if lines.is_empty() {
        return Ok(());
    }
    let raising = sql.write(async |db| {
        note_unbalanced(db).await?;
        let given = items_not_yet_counted(db, &lines).await?;
        add_to_given(db, &given).await?;
        merge_totals(db, &lines, raise).await
    });
    Ok(raising.await?)
}

/// By how many items these totals exceed the stored ones.
async fn items_not_yet_counted(
    db: &mut Db<'_>,
    lines: &[(&TotalsKey, GoodSums)],
) -> StoreResult<Items> {
    const SELECT: &str = "SELECT issued, spent FROM turnover \
        WHERE day = $1 AND track = $2 AND cause = $3 AND source = $4 AND good = $5";
    let mut uncounted = Items::default();
    for (key, sums) in lines {
        let given = |issued: i64, spent: i64| {
            let amounts = |amount| amounts_of(&sums.good, amount).unwrap_or_default();
            let (issued, spent) = (amounts(issued), amounts(spent));
            items_given(&key.cause, &Sums { issued, spent })
        };
        if given(sums.issued, sums.spent).is_empty() {
            continue;
        }
        let select = db
            .statement(SELECT)
            .bind(key.day)
            .bind(&key.track)
            .bind(key.cause.as_str())
            .bind(key.source.as_deref().unwrap_or_default())
            .bind(sums.good.as_str());
        let (issued, spent): (i64, i64) = match select.optional_row().await? {
            Some(row) => (row.get("issued")?, row.get("spent")?),
            None => (0, 0),
        };
        uncounted.add(&given(
            (sums.issued - issued).max(0),
            (sums.spent - spent).max(0),
        ));
    }
    Ok(uncounted)
}

fn key_of(total: &TotalExport) -> TotalsKey {
    TotalsKey {
        day: total.day,
        track: total.track,
        cause: total.cause.clone(),
        source: (!total.source.is_empty()).then(|| total.source.clone()),
    }
}

fn sums_of(total: &TotalExport) -> GoodSums {
    GoodSums {
        good: total.good.clone(),
        issued: total.issued,
        spent: total.spent,
    }
}
