//! Opening balances from a table that has a row for each user.
//!
//! 1. `columns` finds the header, and the `role` of each column.
//! 2. `survey` is the first pass. It learns how numbers and dates are written, and asks about any
//!    other column that could hold a balance.
//! 3. The second pass hands each row's balances to the sink.

mod columns;
mod role;
mod survey;

use anyhow::{Context, bail, ensure};
use daybit_shared::{Amounts, Catalog, Items, wire::UserId};

use self::columns::BalanceColumns;
pub(crate) use self::role::ColumnChoice;
use self::role::Role;
use self::survey::Spelling;
use super::headings::{SUM, is};
use super::rows::Row;
use super::users::UserSource;
use crate::bad_records::{BadRecords, Records};
use crate::dates::{ParsedDate, When};
use crate::input::Input;
use crate::options::ReadOptions;
use crate::phrase::quoted;

/// One user's row.
pub struct SourceBalances {
    pub line: u64,
    pub user: UserId,
    /// None is below 0.
    pub amounts: Amounts,
    pub earned_on: Option<When>,
}

pub(crate) fn read_table_of_balances(
    input: &Input,
    options: &ReadOptions,
    catalog: &Catalog,
    mut sink: impl FnMut(SourceBalances) -> anyhow::Result<()>,
) -> anyhow::Result<Vec<String>> {
    let columns = BalanceColumns::find(input, &options.table, catalog)?;
    let spelling = survey::spelling_of(&columns, input)?;

    let mut rows = 0;
    let mut bad_rows = BadRecords::default();
    let mut has_good_row = false;
    for row in columns.data_rows(input, "reading")? {
        let row = row?;
        rows += 1;
        match parse(&row, &columns, spelling, catalog) {
            Ok(balances) => {
                has_good_row = true;
                sink(balances)?;
            }
            Err(problem) => bad_rows.add(format!("line {}", row.line), format!("{problem:#}")),
        }
    }
    if !has_good_row {
        bad_rows.require_none()?;
        bail!("there are no rows under the header");
    }
    let skipped = bad_rows.leave_out(Records::Rows, options.skip_bad_rows)?;
    let mut summary = columns.summary(rows);
    summary.extend(skipped.into_iter().map(|line| line.english));
    Ok(summary)
}

fn parse(
    row: &Row,
    columns: &BalanceColumns<'_>,
    spelling: Spelling,
    catalog: &Catalog,
) -> anyhow::Result<SourceBalances> {
    columns.require_lined_up(row)?;
    let user = UserSource::Column(columns.user).user_in(row, columns.options.ids)?;
    ensure!(!is(&user, &SUM), "it is a row of totals");

    let mut amounts = Amounts::default();
    let mut earned_on = None;
    for (column, role) in &columns.roles {
        let cell = row.value(*column);
        if cell.is_empty() {
            continue;
        }
        let place = || format!("column {}", columns.start.header.label(*column));
        let count = || count_in(cell, spelling).with_context(place);
        match role {
            Role::Points => amounts.points = count()?,
            Role::Cards => amounts.cards = count()?,
            Role::Item(item) => amounts
                .items
                .add(&Items::from_iter([(item.clone(), count()?)])),
            Role::EarnedOn => earned_on = Some(date_in(cell, spelling).with_context(place)?),
        }
    }
    ensure!(amounts.is_plausible(), "a balance is too large");
    for (item, _) in amounts.items.iter() {
        ensure!(
            !catalog.has_codes(item),
            "`{item}` needs a code, so give it by an adjustment, and pass --ignore-column"
        );
    }
    Ok(SourceBalances {
        line: row.line,
        user,
        amounts,
        earned_on,
    })
}

fn count_in(cell: &str, spelling: Spelling) -> anyhow::Result<i64> {
    let Some(number) = spelling.decimal_mark.number_with_either(cell) else {
        bail!("{} cannot be read as a number", quoted(cell));
    };
    ensure!(number >= 0.0, "{cell} is below 0");
    ensure!(number.fract() == 0.0, "{cell} is not a whole number");
    let count = number as i64;
    if let Some((written, _exponent)) = cell.split_once(['e', 'E']) {
        ensure!(
            written.matches(char::is_numeric).count() >= count.to_string().len(),
            "a spreadsheet may have rounded {cell}; save the column with all its digits"
        );
    }
    Ok(count)
}

fn date_in(cell: &str, spelling: Spelling) -> anyhow::Result<When> {
    let when = ParsedDate::parse(cell).and_then(|date| date.in_order(spelling.date_order));
    when.with_context(|| format!("{} cannot be read as a date from 1970 on", quoted(cell)))
}
