//! What was issued and spent on each day.

mod rows;
mod totals;

use daybit_shared::Day;
use daybit_shared::wire::{FinanceCause, FinanceDay, Finances};

pub(crate) use self::rows::Counter;
pub(crate) use self::totals::{GoodSums, Sums};

use self::rows::{has_unread_events, load_turnover};
use self::totals::Heading;
use super::Ledger;
use crate::support::error::{Error, Result, require};

const MOST_DAYS: i64 = 1100;
/// One for each day, cause, source and good.
const MOST_SUMS: u32 = 200_000;

impl Ledger {
    pub(crate) async fn finances(&self, from: Day, to: Day) -> Result<Finances> {
        require!(from <= to, "`from` ({from}) is after `to` ({to})");
        require!(
            to.days_since(from) < MOST_DAYS,
            "a range holds at most {MOST_DAYS} days"
        );
        let Some(turnover) = load_turnover(&self.sql, from, to, MOST_SUMS).await? else {
            let detail = format!("these days hold over {MOST_SUMS} sums: ask for fewer days");
            return Err(Error::Invalid(detail));
        };

        let mut headings = turnover.0.into_iter().peekable();
        let mut days = Vec::new();
        for day in from.through(to) {
            let mut total = Sums::default();
            let mut causes = Vec::new();
            while let Some((heading, sums)) = headings.next_if(|(heading, _)| heading.day == day) {
                total.add(&sums);
                causes.push(cause(heading, sums));
            }
            days.push(FinanceDay {
                day,
                issued: total.issued.into(),
                spent: total.spent.into(),
                causes,
            });
        }
        Ok(Finances {
            days,
            complete: !has_unread_events(&self.sql).await?,
        })
    }
}

fn cause(heading: Heading, sums: Sums) -> FinanceCause {
    FinanceCause {
        track: heading.track,
        cause: heading.cause,
        source: heading.source,
        issued: sums.issued.into(),
        spent: sums.spent.into(),
    }
}
