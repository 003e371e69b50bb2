//! One row, as one user's day.

use std::sync::LazyLock;

use anyhow::{Context, anyhow, ensure};
use daybit_shared::wire::{UserId, unescape_formula};
use regex::Regex;

use super::columns::{Columns, UserSource};
use super::rows::{Row, excerpt};
use crate::dates::{DateOrder, ParsedDate};

/// Like `1.23457E+17`.
static ROUNDED_ID: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[0-9][.,][0-9]+E\+[0-9]+$").expect("it is well formed"));

/// Like `1001.0`.
static ID_WITH_FRACTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[0-9]+\.0+$").expect("it is well formed"));

/// Gives a zone's name in its proper spelling, or an error that says why the text is no zone.
pub type ZoneLookup = fn(&str) -> anyhow::Result<&'static str>;

pub(super) struct ParsedRow {
    pub(super) date: ParsedDate,
    pub(super) user: UserId,
    pub(super) zone: Option<&'static str>,
}

impl ParsedRow {
    /// If an `order` is given, the date must fit it.
    pub(super) fn parse(
        row: &Row,
        columns: &Columns,
        order: Option<DateOrder>,
        find_zone: ZoneLookup,
    ) -> anyhow::Result<Self> {
        ensure!(
            !has_swallowed_rows(row, columns),
            "a quote is not closed, and takes in the rows after it"
        );
        let date = read_date(row.bare_cell(columns.date), order)?;
        let user = match &columns.user {
            UserSource::Column(column) => read_user(row.bare_cell(*column))?,
            UserSource::Given(user) => user.clone(),
        };
        let zone = match columns.zone {
            Some(column) => read_zone(row.value(column), find_zone)?,
            None => None,
        };
        Ok(Self { date, user, zone })
    }

    pub(super) fn has_id_with_fraction(&self) -> bool {
        ID_WITH_FRACTION.is_match(&self.user)
    }
}

/// Whether an unclosed quote has pulled the next rows into one cell. They show as further lines
/// with a date in the date column's place.
pub(super) fn has_swallowed_rows(row: &Row, columns: &Columns) -> bool {
    let mut inner_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
    inner_lines.any(|line| {
        let date_cell = columns.separator.split(line).into_iter().nth(columns.date);
        date_cell.is_some_and(|cell| ParsedDate::parse(cell.trim()).is_some())
    })
}

fn read_date(cell: &str, order: Option<DateOrder>) -> anyhow::Result<ParsedDate> {
    let fits_order = |date: &ParsedDate| order.is_none_or(|order| date.in_order(order).is_some());
    ParsedDate::parse(cell)
        .filter(fits_order)
        .with_context(|| format!("`{}` is not a real date from 1970 on", excerpt(cell)))
}

fn read_user(cell: &str) -> anyhow::Result<UserId> {
    ensure!(
        !ROUNDED_ID.is_match(cell),
        "a spreadsheet has rounded the user id to `{cell}`; save the column as text"
    );
    let id = unescape_formula(cell);
    id.parse().map_err(|error| anyhow!("user: {error}"))
}

fn read_zone(cell: &str, find_zone: ZoneLookup) -> anyhow::Result<Option<&'static str>> {
    if cell.is_empty() {
        return Ok(None);
    }
    let name = find_zone(cell)
        .map_err(|unknown| anyhow!("{unknown}; to ignore the column, pass --zone-column none"))?;
    Ok(Some(name))
}
