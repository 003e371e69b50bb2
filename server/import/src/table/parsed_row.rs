//! Checks one row against the columns, and reads its user, zone and date.

use anyhow::{Context, anyhow, bail, ensure};
use daybit_shared::wire::UserId;

use super::across;
use super::columns::{Columns, Dates};
use super::headings::{SUM, are_same, are_wholly_same, is, normalized};
use super::rows::Row;
use super::start::Layout;
use crate::dates::ParsedDate;
use crate::phrase::quoted;

/// A row that can be imported.
pub(super) struct ParsedRow {
    pub(super) user: UserId,
    pub(super) zone: Option<&'static str>,
    /// `None` on an attendance sheet.
    pub(super) date: Option<ParsedDate>,
}

impl Columns<'_> {
    /// False for what stands above the table, and for a header that is repeated, as it is in files
    /// that were joined end to end.
    pub(super) fn is_data(&self, row: &Row) -> bool {
        let repeats_header = match &self.dates {
            Dates::Down(column) => {
                let fits = |at| are_wholly_same(self.header.heading(at), row.cell(at));
                self.repeats_heading(row, *column) && (0..self.width).all(fits)
            }
            Dates::Across(days) => {
                let header = &self.header.row;
                let is_no_user = |at| [self.header.heading(at), ""].contains(&row.cell(at));
                let lacks_user = self.user.column().is_none_or(is_no_user);
                // Without their year, the same headings may stand for another month.
                let has_whole_dates = ParsedDate::parse(header.bare_cell(days[0].column)).is_some();
                let is_same = row.cells == header.cells[..self.width];
                if is_same {
                    has_whole_dates
                } else {
                    lacks_user && across::repeats_dates(row, days)
                }
            }
        };
        row.line > self.header.row.line && !repeats_header && !row.is_decoration()
    }

    /// No flag can skip another table's header, because all the rows after it would be misread.
    pub(super) fn require_same_table(&self, row: &Row) -> anyhow::Result<()> {
        let is_another_header = match &self.dates {
            Dates::Down(column) => self.repeats_heading(row, *column),
            Dates::Across(days) => across::starts_another_table(row, &self.header.row, days),
        };
        ensure!(
            !is_another_header,
            "line {} starts another table of days; put each into a file or a sheet of its own",
            row.line
        );
        Ok(())
    }

    fn repeats_heading(&self, row: &Row, column: usize) -> bool {
        let heading = self.header.heading(column);
        are_same(heading, row.cell(column)) && !normalized(heading).is_empty()
    }

    /// `None` for a row that `--where` leaves out.
    pub(super) fn parse(&self, row: &Row) -> anyhow::Result<Option<ParsedRow>> {
        self.require_lined_up(row)?;
        if !self.conditions.admit_row(row) {
            return Ok(None);
        }
        let user = self.user.user_in(row, self.options.ids)?;
        let date = match self.dates {
            Dates::Down(column) => Some(self.read_date(row, column)?),
            Dates::Across(_) if is(&user, &SUM) => bail!("it is a row of totals"),
            Dates::Across(_) => None,
        };
        let zone = match self.zone.map(|column| row.value(column)) {
            Some("") | None => None,
            Some(name) => Some((self.target.find_zone)(name).map_err(|unknown| {
                anyhow!("{unknown}; to ignore the column, pass --zone-column none")
            })?),
        };
        Ok(Some(ParsedRow { user, zone, date }))
    }

    fn require_lined_up(&self, row: &Row) -> anyhow::Result<()> {
        ensure!(
            !self.has_swallowed_rows(row),
            "a quote is not closed, and takes in the rows after it"
        );
        let top = match self.layout {
            Layout::NoHeader => "the first row",
            Layout::DatesDown | Layout::DatesAcross | Layout::Balances => "the header",
        };
        row.require_width(self.width, top, &self.separator)
    }

    /// Whether an unclosed quote has pulled the next rows into one cell. They show as further lines
    /// that have a row's cells, or a date in its place.
    fn has_swallowed_rows(&self, row: &Row) -> bool {
        let mut inner_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
        inner_lines.any(|line| {
            let cells = self.separator.split(line);
            match self.dates {
                Dates::Down(column) => cells
                    .get(column)
                    .is_some_and(|cell| ParsedDate::parse(cell.trim()).is_some()),
                Dates::Across(_) => cells.len() == self.width,
            }
        })
    }

    /// If an order is given, the date must fit it.
    fn read_date(&self, row: &Row, column: usize) -> anyhow::Result<ParsedDate> {
        let cell = row.value(column);
        let order = self.options.date_order;
        let fits = |date: &ParsedDate| order.is_none_or(|order| date.in_order(order).is_some());
        let mut date = ParsedDate::parse(cell).filter(fits);
        if self.has_times_in_utc {
            date = date.and_then(ParsedDate::in_utc);
        }
        date.with_context(|| format!("{} cannot be read as a date from 1970 on", quoted(cell)))
    }
}
