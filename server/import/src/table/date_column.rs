//! Which column holds the day, going by the headings and by the first rows.

use anyhow::bail;
use daybit_shared::Day;

use super::headings::{CREATION, DATE, NEGATIVE, OTHER_DATE, TIME, UPDATE, is};
use super::rows::Row;
use super::start::TableStart;
use crate::dates::{ParsedDate, is_written_date, spells};
use crate::flag::FlagName;
use crate::phrase::say;
use crate::question::Question;

pub(super) fn find(start: &TableStart) -> anyhow::Result<usize> {
    let header = &start.header;
    let mut dated = Vec::from_iter((0..header.width()).filter(|at| holds_dates(start, *at)));

    for named in DATE.by_rank(&header.row) {
        let (mut readable, unreadable): (Vec<usize>, _) =
            named.into_iter().partition(|at| dated.contains(at));
        let is_explained = |column: &usize| dated.iter().any(|at| is_spelling(start, *column, *at));
        match unreadable.iter().find(|column| !is_explained(column)) {
            // Each of its rows will then be reported as bad.
            Some(column) if dated.is_empty() => return Ok(*column),
            // Another column's dates may be those of something else.
            Some(_) if readable.is_empty() => return Err(which_column(start, &dated).into()),
            _ if readable.len() > 1 => return Err(which_column(start, &readable).into()),
            _ => {}
        }
        if let Some(column) = readable.pop() {
            return Ok(column);
        }
    }

    let has_heading = |column: usize, kind| is(header.heading(column), kind);
    if dated.iter().any(|column| !has_heading(*column, &UPDATE)) {
        dated.retain(|column| !has_heading(*column, &UPDATE));
    }
    // A row is mostly written on the day that it is about.
    let confirms = |created, other| has_heading(created, &CREATION) && agree(start, created, other);
    match dated[..] {
        [] => bail!("no column holds dates. If one does, name it with --date-column"),
        [only] if !has_heading(only, &OTHER_DATE) && !has_heading(only, &NEGATIVE) => Ok(only),
        [created, other] | [other, created] if confirms(created, other) => Ok(other),
        _ => Err(which_column(start, &dated).into()),
    }
}

fn which_column(start: &TableStart, columns: &[usize]) -> Question {
    let text = say!(
        "Which column holds the day of the check-in?",
        "哪一列是签到的日期？"
    );
    let sample = |column| start.sample(column);
    let answers = start.header.answers(FlagName::DateColumn, columns, sample);
    Question::new(text, answers)
}

/// Under other headings, a number is more likely to be an id than a date.
fn holds_dates(start: &TableStart, column: usize) -> bool {
    let takes_numbers = is(start.header.heading(column), &TIME);
    is_mostly(start, column, |row| match row.value(column) {
        cell if takes_numbers => ParsedDate::parse(cell).is_some(),
        cell => is_written_date(cell),
    })
}

fn is_spelling(start: &TableStart, column: usize, dated: usize) -> bool {
    let mut rows = start.rows.iter();
    rows.all(|row| days_in(row, dated).any(|day| spells(row.value(column), day)))
}

fn agree(start: &TableStart, one: usize, other: usize) -> bool {
    is_mostly(start, other, |row| {
        days_in(row, one).any(|day| days_in(row, other).any(|other_day| other_day == day))
    })
}

fn days_in(row: &Row, column: usize) -> impl Iterator<Item = Day> {
    let date = ParsedDate::parse(row.value(column));
    date.into_iter().flat_map(ParsedDate::written_days)
}

/// Whether it is true of most rows that have anything in the column.
fn is_mostly(start: &TableStart, column: usize, is_true: impl Fn(&Row) -> bool) -> bool {
    let filled = start
        .rows
        .iter()
        .filter(|row| !row.value(column).is_empty());
    filled.clone().filter(|row| is_true(row)).count() * 2 > filled.count()
}
