//! Days from a table of text, such as a CSV file.
//!
//! 1. `rows` cuts the file into cells, and `start` finds the separator and the header.
//! 2. `columns` finds the user and the dates, from the flags and the headings.
//! 3. `survey` is the first pass. It checks each row, and counts the values of the other columns.
//! 4. `decision` passes over the columns that are `harmless`, and reads the value column. Any column
//!    that is left may change the result, so it gets one of the `questions`.
//! 5. The second pass hands each row's days to the sink.
//!
//! `balances` reads another kind of table with the same parts.

mod across;
mod balances;
mod columns;
mod conditions;
mod date_column;
mod decision;
mod harmless;
mod header;
mod headings;
mod line_counter;
mod parsed_row;
mod profile;
mod questions;
mod rows;
mod separator;
mod start;
mod summary;
mod survey;
mod users;
mod value;

use std::mem;

use anyhow::Context;
use daybit_shared::Status;

pub use self::balances::SourceBalances;
pub(crate) use self::balances::{ColumnChoice, read_table_of_balances};
use self::columns::{Columns, Dates};
pub(crate) use self::conditions::Condition;
use self::decision::{Surveyed, ValueColumn};
pub(crate) use self::rows::MOST_COLUMNS;
use self::rows::{Row, Rows};
use self::survey::Survey;
pub(crate) use self::users::IdForm;
pub(crate) use self::value::NumberMeaning;
use crate::bad_records::Records;
use crate::dates::DateOrder;
use crate::options::ReadOptions;
use crate::sink::{DaySink, Mark, Reading, SourceDay};
use crate::{input::Input, progress};

const LINES_PER_PROGRESS_STEP: u64 = 4096;

/// What a reader has to know about the server that takes the days.
#[derive(Clone, Copy)]
pub struct Target {
    /// The goal of the track.
    pub goal: Option<u32>,
    /// Gives a zone's name in its proper spelling, or an error that says why the text is no zone.
    pub find_zone: fn(&str) -> anyhow::Result<&'static str>,
}

pub(crate) fn read_table(
    input: &Input,
    options: &ReadOptions,
    target: Target,
    sink: &mut impl DaySink,
) -> anyhow::Result<Reading> {
    let start = start::find(input, &options.table)?;
    let columns = &Columns::new(start, &options.table, target)?;
    let mut survey = Survey::of(columns, data_rows(input, columns, "checking")?)?;

    let bad_rows = mem::take(&mut survey.bad_rows);
    let skipped = bad_rows.leave_out(Records::Rows, options.skip_bad_rows)?;
    if let (None, Some(id)) = (options.table.ids, &survey.formatted_id) {
        return Err(users::which_id_form(id).into());
    }
    let order = match options.table.date_order {
        Some(order) => order,
        None => survey.date_order.order(&survey.first_date)?,
    };
    let survey = &survey;
    let table = Surveyed { columns, survey };
    let decision = table.decide()?;

    for row in data_rows(input, columns, "reading")? {
        send_days(&row?, columns, decision.value, order, sink)?;
    }
    Ok(Reading {
        summary: [summary::lines(table, &decision, order), skipped].concat(),
        at_least: decision
            .value
            .map(|value| value.at_least)
            .unwrap_or_default(),
    })
}

/// Sends nothing for a row that `--where` leaves out, is bad, or says that its day was missed.
fn send_days(
    row: &Row,
    columns: &Columns<'_>,
    value: Option<ValueColumn>,
    order: DateOrder,
    sink: &mut impl DaySink,
) -> anyhow::Result<()> {
    let Ok(Some(parsed)) = columns.parse(row) else {
        return Ok(());
    };
    let dates = match &columns.dates {
        Dates::Down(_) => Vec::from_iter(parsed.date),
        Dates::Across(days) => Vec::from_iter(days.iter().map(|day| day.date)),
    };
    let marks = match value {
        Some(ValueColumn { column, format, .. }) => {
            let mark = |cell| {
                format
                    .mark(cell)
                    .filter(|_| columns.conditions.admit(column, cell))
            };
            Vec::from_iter(columns.cells(row, column).map(mark))
        }
        None => vec![Some(Mark::Status(Status::Checked))],
    };
    for (date, mark) in dates.into_iter().zip(marks) {
        let Some(mark) = mark else {
            continue;
        };
        let when = date.in_order(order);
        let when = when.context("--date-order: a date in the header does not fit that order")?;
        let zone = parsed.zone.map(String::from);
        sink.add(&parsed.user, &SourceDay { mark, when, zone })?;
    }
    Ok(())
}

/// One pass over the file.
fn data_rows<'t>(
    input: &'t Input,
    columns: &'t Columns<'t>,
    doing: &'static str,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Row>>> {
    let rows = Rows::new(input, columns.options.encoding, &columns.separator)?;
    with_progress(rows, input, doing, |row| columns.is_data(row))
}

fn with_progress<'t>(
    rows: Rows<'t>,
    input: &'t Input,
    doing: &'static str,
    is_data: impl Fn(&Row) -> bool,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Row>>> {
    let bar = progress::bar(doing, input.size()?);
    Ok(rows.filter(move |row| {
        let Ok(row) = row else {
            return true;
        };
        if row.line % LINES_PER_PROGRESS_STEP == 0 {
            bar.set_position(input.position().unwrap_or_default());
        }
        is_data(row)
    }))
}
