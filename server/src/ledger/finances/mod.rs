//! The finances: how much of each good was issued and spent on each day.
//!
//! A good is points, freezes, cards or one item. SQL keeps running totals for each day, track,
//! cause, source and good, so a report reads no events.

mod all_time;
mod export;
mod rows;
mod stock;
mod totals;

use daybit_shared::Day;
use daybit_shared::wire::{FinanceCause, FinanceDay, Finances};

pub(crate) use self::all_time::{load_items_given, load_outstanding, note_unbalanced};
pub(crate) use self::export::{TotalsCursor, export_totals, restore_totals};
pub(crate) use self::rows::TotalsRecorder;
pub(crate) use self::stock::{add_to_stock, add_to_unused_codes, load_stock};
pub(crate) use self::totals::{GoodSums, Sums};

use self::rows::{has_unread_events, load_totals};
use self::totals::TotalsKey;
use super::Ledger;
use crate::support::error::{Error, Result, require};

pub(crate) const MOST_FINANCE_DAYS: i64 = 1100;
/// There is one sum for each day, cause, source and good.
const MOST_SUMS: u32 = 200_000;

impl Ledger {
    pub(crate) async fn finances(&self, from: Day, to: Day) -> Result<Finances> {
        require!(from <= to, "`from` ({from}) is after `to` ({to})");
        require!(
            to.days_since(from) < MOST_FINANCE_DAYS,
            "a range holds at most {MOST_FINANCE_DAYS} days"
        );
        let Some(totals) = load_totals(&self.sql, from, to, MOST_SUMS).await? else {
            let detail = format!("these days hold over {MOST_SUMS} sums: ask for fewer days");
            return Err(Error::Invalid(detail));
        };

        let mut entries = totals.0.into_iter().peekable();
        let mut days = Vec::new();
        for day in from.through(to) {
            let mut total = Sums::default();
            let mut causes = Vec::new();
            while let Some((key, sums)) = entries.next_if(|(key, _)| key.day == day) {
                total.add(&sums);
                causes.push(cause(key, sums));
            }
            days.push(FinanceDay {
                day,
                issued: total.issued.into(),
                spent: total.spent.into(),
                causes,
            });
        }
        let outstanding = self.sql.without_transaction(load_outstanding).await?;
        Ok(Finances {
            days,
            outstanding: outstanding.into(),
            complete: !has_unread_events(&self.sql).await?,
        })
    }
}

fn cause(key: TotalsKey, sums: Sums) -> FinanceCause {
    FinanceCause {
        track: key.track,
        cause: key.cause,
        source: key.source,
        issued: sums.issued.into(),
        spent: sums.spent.into(),
    }
}
