//! Attendance sheets, which have a row for each user and a column for each day.

use anyhow::bail;
use daybit_shared::{Day, Month};

use super::headings::{PERHAPS_USER, USER};
use super::rows::Row;
use crate::dates::{ParsedDate, is_day_without_year, is_written_date, names_day, spells};
use crate::flag::FlagName;
use crate::phrase::{quoted, say};
use crate::question::{Answer, Question};

/// How far apart two neighbouring days may be, if their headings lack the month or the year.
const LONGEST_GAP: i64 = 14;

/// A column whose heading is a date.
pub(super) struct DayColumn {
    pub(super) column: usize,
    pub(super) date: ParsedDate,
}

pub(super) fn is_header(row: &Row, next: &Row) -> bool {
    let is_date = |cell: &str| ParsedDate::parse(cell).is_some();
    let mut days = row.columns_where(is_date);
    // Under a written date, a number such as 45000 is an amount, and not a spreadsheet's date.
    let is_above_a_date = |day: &usize| match next.bare_cell(*day) {
        below if is_written_date(row.cell(*day)) => is_written_date(below),
        below => is_date(below),
    };
    if days.iter().any(is_above_a_date) {
        return false;
    }
    let has_whole_dates = !days.is_empty();
    if !has_whole_dates {
        days = row.columns_where(is_day_without_year);
    }
    let names_users = !USER.columns(row).is_empty() || !PERHAPS_USER.columns(row).is_empty();
    // A row of data can have two small numbers side by side, such as a month and a day.
    let needed = if has_whole_dates || names_users { 2 } else { 3 };
    let has_neighbours = days
        .windows(needed)
        .any(|run| run[needed - 1] - run[0] < needed);
    has_neighbours || (names_users && row.cells.last().is_some_and(|last| is_written_date(last)))
}

/// `month` is that of the first day, for headings such as `1` or `3/1`.
pub(super) fn day_columns(header: &Row, month: Option<Month>) -> anyhow::Result<Vec<DayColumn>> {
    let with_date = |column| {
        let date = ParsedDate::parse(header.bare_cell(column))?;
        Some(DayColumn { column, date })
    };
    let dated = Vec::from_iter((0..header.cells.len()).filter_map(with_date));
    let partly_dated = header.columns_where(is_day_without_year);
    if !dated.is_empty() || partly_dated.is_empty() {
        return Ok(dated);
    }
    let Some(month) = month else {
        return Err(which_month(header.cell(partly_dated[0])).into());
    };

    let mut days = Vec::new();
    let mut possible = month.range();
    for column in partly_dated {
        let heading = header.cell(column);
        // A sheet for any month has columns up to 31. Those that are left over fit no day.
        match possible.days().find(|day| names_day(heading, *day)) {
            Some(day) => {
                let date = ParsedDate::of(day);
                days.push(DayColumn { column, date });
                possible.from = day.plus(1);
                possible.to = day.plus(LONGEST_GAP);
            }
            None if days.is_empty() => bail!("--month: {} is not in {month}", quoted(heading)),
            None => {}
        }
    }
    Ok(days)
}

fn which_month(first_heading: &str) -> Question {
    let heading = quoted(first_heading);
    let text = say!(
        "The days across the top have no year. In which month is the first, {heading}?",
        "表头中的日期没有年份。第一天 {heading} 在哪个月？"
    );
    let meaning = say!(
        "The year and the month, such as 2026-03",
        "年份和月份，如 2026-03"
    );
    Question::new(text, [Answer::typed(FlagName::Month, "YYYY-MM", meaning)])
}

/// Whether the row only says each column's date again, as a row of weekdays does.
pub(super) fn repeats_dates(row: &Row, days: &[DayColumn]) -> bool {
    days.iter().all(|DayColumn { column, date }| {
        let is_spelled = |day: Day| spells(row.cell(*column), day);
        date.written_days().any(is_spelled)
    })
}

/// Whether the row is the header of another month's table, whose days would be taken for these.
pub(super) fn starts_another_table(row: &Row, header: &Row, days: &[DayColumn]) -> bool {
    let first_day = days[0].column;
    let has_dates = days
        .iter()
        .any(|day| is_written_date(row.bare_cell(day.column)));
    let repeats_headings = (0..=first_day).all(|column| row.cell(column) == header.cell(column));
    has_dates || (first_day > 0 && repeats_headings)
}
