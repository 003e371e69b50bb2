//! What the headings and the flags say about each column, and how that makes a row into days.

use anyhow::{Context, anyhow, bail, ensure};
use daybit_shared::wire::UserId;

use super::across::{self, DayColumn};
use super::conditions::Conditions;
use super::header::Header;
use super::headings::{SUM, VALUE, ZONE, is, normalized, says_utc};
use super::rows::Row;
use super::separator::Separator;
use super::start::{Layout, TableStart};
use super::users::UserSource;
use super::{Target, date_column};
use crate::amount::Amount;
use crate::dates::ParsedDate;
use crate::flag::FlagName;
use crate::options::TableOptions;
use crate::phrase::{quoted, say};
use crate::question::{Answer, Question};

/// What flags call all the cells under the days of an attendance sheet.
const VALUE_OF_ACROSS: &str = "value";

pub(super) struct Columns<'o> {
    pub(super) options: &'o TableOptions,
    pub(super) target: Target,
    pub(super) separator: Separator,
    pub(super) layout: Layout,
    /// That of an attendance sheet has one more column than its rows, which is `value`.
    pub(super) header: Header,
    /// How many cells each row has.
    pub(super) width: usize,
    pub(super) user: UserSource,
    pub(super) dates: Dates,
    pub(super) zone: Option<usize>,
    /// As the flags or a heading say. The values themselves may still show another.
    pub(super) value: Option<usize>,
    pub(super) conditions: Conditions,
    pub(super) ignored: Vec<usize>,
    has_times_in_utc: bool,
}

pub(super) enum Dates {
    Down(usize),
    Across(Vec<DayColumn>),
}

/// A row that can be imported.
pub(super) struct ParsedRow {
    pub(super) user: UserId,
    pub(super) zone: Option<&'static str>,
    /// `None` on an attendance sheet.
    pub(super) date: Option<ParsedDate>,
}

impl Dates {
    pub(super) fn has_column(&self, column: usize) -> bool {
        match self {
            Self::Down(date) => *date == column,
            Self::Across(days) => days.binary_search_by_key(&column, |day| day.column).is_ok(),
        }
    }
}

impl<'o> Columns<'o> {
    pub(super) fn new(
        mut start: TableStart,
        options: &'o TableOptions,
        target: Target,
    ) -> anyhow::Result<Self> {
        let width = start.header.width();
        let dates = match (&options.date_column, start.layout) {
            (Some(choice), _) => Dates::Down(start.header.named(FlagName::DateColumn, choice)?),
            (None, Layout::DatesAcross) => {
                Dates::Across(across::day_columns(&start.header.row, options.month)?)
            }
            (None, _) => Dates::Down(date_column::find(&start)?),
        };
        if start.layout == Layout::DatesAcross {
            start.header.row.cells.push(VALUE_OF_ACROSS.into());
        }
        let header = &start.header;
        let conditions = Conditions::new(header, &options.conditions)?;
        let mut ignored = Vec::new();
        for choice in &options.ignore_column {
            ignored.push(header.named(FlagName::IgnoreColumn, choice)?);
        }
        if options.zone_column.as_deref() == Some("none") {
            ignored.extend(ZONE.columns(&header.row));
        }
        let only_heading = |mut found: Vec<usize>| {
            found.retain(|column| !ignored.contains(column) && !dates.has_column(*column));
            found.pop().filter(|_| found.is_empty())
        };
        let zone = match options.zone_column.as_deref() {
            Some("none") => None,
            Some(choice) => Some(header.named(FlagName::ZoneColumn, choice)?),
            None => only_heading(ZONE.columns(&header.row)),
        };
        let value = match options.value_column.as_deref() {
            Some("none") if start.layout != Layout::DatesAcross => None,
            Some(choice) => Some(header.named(FlagName::ValueColumn, choice)?),
            None if start.layout == Layout::DatesAcross => Some(width),
            None => only_heading(VALUE.columns(&header.row)).or(conditions.implied_value_column()),
        };
        ensure!(
            start.layout != Layout::DatesAcross || value == Some(width),
            "the days are across the top, and their cells are the values; leave out --value-column"
        );
        if let (Some(column), None) = (zone, &options.zone_column) {
            require_some_zone(&start, column, target)?;
        }

        let is_free = |at: &usize| !dates.has_column(*at) && ![zone, value].contains(&Some(*at));
        let free = Vec::from_iter((0..width).filter(is_free));
        Ok(Self {
            user: UserSource::find(&start, &free, options)?,
            has_times_in_utc: matches!(dates, Dates::Down(column) if says_utc(header.heading(column))),
            options,
            target,
            separator: start.separator,
            layout: start.layout,
            header: start.header,
            width,
            dates,
            zone,
            value,
            conditions,
            ignored,
        })
    }

    pub(super) fn is_one_persons(&self) -> bool {
        self.user.column().is_none()
    }

    /// Whether the flags or the track's goal call for a column of amounts.
    pub(super) fn expects_amounts(&self) -> bool {
        self.target.goal.is_some() || self.options.are_about_numbers()
    }

    pub(super) fn at_least(&self) -> Option<Amount> {
        let goal = self.target.goal.map(Amount::whole);
        self.options.at_least.or(goal)
    }

    /// The row's cell in that column or, for an attendance sheet's `value`, each day's cell.
    pub(super) fn cells<'r>(&self, row: &'r Row, column: usize) -> impl Iterator<Item = &'r str> {
        let (own, days) = match &self.dates {
            Dates::Across(days) if column == self.width => (None, &days[..]),
            _ => (Some(column), &[][..]),
        };
        let columns = own.into_iter().chain(days.iter().map(|day| day.column));
        columns.map(|column| row.value(column))
    }

    /// Whether its values have yet to show what it is for.
    pub(super) fn is_open(&self, column: usize) -> bool {
        let has_role = [self.user.column(), self.zone].contains(&Some(column));
        !has_role && !self.dates.has_column(column) && !self.ignored.contains(&column)
    }

    /// False for what stands above the table, and for a header that is repeated, as it is in files
    /// that were joined end to end.
    pub(super) fn is_data(&self, row: &Row) -> bool {
        let repeats_header = match &self.dates {
            Dates::Down(column) => {
                let heading = normalized(self.header.heading(*column));
                !heading.is_empty() && heading == normalized(row.cell(*column))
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

    /// No flag can skip such a row, because all the rows after it would be misread.
    pub(super) fn require_same_table(&self, row: &Row) -> anyhow::Result<()> {
        if let Dates::Across(days) = &self.dates {
            ensure!(
                !across::starts_another_table(row, &self.header.row, days),
                "line {} starts another table of days; put each into a file or a sheet of its own",
                row.line
            );
        }
        Ok(())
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
        let (cells, width, separator) = (row.cells.len(), self.width, &self.separator);
        let top = match self.layout {
            Layout::NoHeader => "the first row",
            Layout::DatesDown | Layout::DatesAcross => "the header",
        };
        ensure!(
            cells == width,
            "its cells ({cells}) do not line up with {top} ({width}); \
             a text with {separator} in it needs quotes"
        );
        Ok(())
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

/// A heading such as `zone` may also be about a part of a building.
fn require_some_zone(start: &TableStart, column: usize, target: Target) -> Result<(), Question> {
    let cells = start.rows.iter().map(|row| row.value(column));
    let mut filled = cells.filter(|cell| !cell.is_empty()).peekable();
    if filled.peek().is_none() || filled.any(|cell| (target.find_zone)(cell).is_ok()) {
        return Ok(());
    }
    let (label, sample) = (start.header.label(column), start.sample(column));
    let text = say!(
        "Column {label} holds {sample}, and no time zone such as Asia/Shanghai. Can it be left out?",
        "列 {label} 的内容是 {sample}，而不是 Asia/Shanghai 这样的时区。可以忽略它吗？"
    );
    let meaning = say!("Pass it over", "忽略这一列");
    Err(Question::new(
        text,
        [Answer::new(FlagName::ZoneColumn.with("none"), meaning)],
    ))
}
