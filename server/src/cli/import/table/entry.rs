//! One row, as one user's day.

use std::sync::LazyLock;

use anyhow::{Context, anyhow, ensure};
use daybit_shared::wire::UserId;
use regex::Regex;

use super::columns::{Columns, UserSource};
use super::{mark::Mark, rows::Row};
use crate::cli::import::dates::{Order, Readings};
use crate::spreadsheet::unguarded;
use crate::zones::Zones;

/// How databases write that a cell holds nothing.
const NULLS: [&str; 4] = ["", "NULL", "null", r"\N"];

/// Like `1.23457E+17`.
static ROUNDED_ID: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[0-9][.,][0-9]+E\+[0-9]+$").expect("it is well formed"));

pub(super) struct Entry {
    pub(super) readings: Readings,
    pub(super) user: UserId,
    pub(super) zone: Option<&'static str>,
    pub(super) mark: Mark,
}

impl Entry {
    /// If an `order` is given, the date must fit it.
    pub(super) fn read(row: &Row, columns: &Columns, order: Option<Order>) -> anyhow::Result<Self> {
        ensure!(
            !has_swallowed_rows(row, columns),
            "a quote is not closed, and takes in the rows after it"
        );
        let readings = read_date(row.cell(columns.date), order)?;
        let user = match &columns.user {
            UserSource::Column(column) => read_user(row.cell(*column))?,
            UserSource::Given(user) => user.clone(),
        };
        let zone = match columns.zone {
            Some(column) => read_zone(row.cell(column))?,
            None => None,
        };
        let mark = match columns.value {
            Some(column) => read_mark(row.cell(column))?,
            None => Mark::Yes,
        };
        Ok(Self {
            readings,
            user,
            zone,
            mark,
        })
    }
}

/// Whether a cell has further lines that look like rows, with a date where a row has one.
fn has_swallowed_rows(row: &Row, columns: &Columns) -> bool {
    let mut inner_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
    inner_lines.any(|line| {
        let date_cell = line.split(char::from(columns.delimiter)).nth(columns.date);
        date_cell.is_some_and(|cell| Readings::of(cell.trim()).is_some())
    })
}

fn read_date(cell: &str, order: Option<Order>) -> anyhow::Result<Readings> {
    let fits_order = |readings: &Readings| order.is_none_or(|order| readings.read(order).is_some());
    Readings::of(bare(cell))
        .filter(fits_order)
        .with_context(|| format!("`{}` is not a real date from 1970 on", excerpt(cell)))
}

fn read_user(cell: &str) -> anyhow::Result<UserId> {
    ensure!(
        !ROUNDED_ID.is_match(cell),
        "a spreadsheet has rounded the user id to `{cell}`; save the column as text"
    );
    let id = unguarded(bare(cell));
    id.parse().map_err(|error| anyhow!("user: {error}"))
}

fn read_zone(cell: &str) -> anyhow::Result<Option<&'static str>> {
    let text = bare(cell);
    if NULLS.contains(&text) {
        return Ok(None);
    }
    let name = Zones::name(text)
        .map_err(|unknown| anyhow!("{unknown}; to ignore the column, pass --zone-column none"))?;
    Ok(Some(name))
}

fn read_mark(cell: &str) -> anyhow::Result<Mark> {
    Mark::of(bare(cell)).with_context(|| {
        format!(
            "`{}` does not say whether the day was checked; \
             to ignore the column, pass --value-column none",
            excerpt(cell)
        )
    })
}

/// Without the `="007"` that keeps a spreadsheet from making a number of it, or quotes that a space
/// before them hid from the CSV reader.
fn bare(cell: &str) -> &str {
    let quoted = cell.strip_prefix('=').unwrap_or(cell);
    let inside = quoted
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(cell)
}

/// Enough of a cell for a message.
fn excerpt(cell: &str) -> String {
    cell.chars().take(60).collect()
}
