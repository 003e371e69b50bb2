//! What the headings and the flags say about each column.

use anyhow::ensure;

use super::across::{self, DayColumn};
use super::conditions::Conditions;
use super::header::Header;
use super::headings::{VALUE, ZONE, says_utc};
use super::rows::Row;
use super::separator::Separator;
use super::start::{Layout, TableStart};
use super::users::UserSource;
use super::{Target, date_column};
use crate::amount::Amount;
use crate::flag::FlagName;
use crate::options::TableOptions;
use crate::phrase::say;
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
    pub(super) has_times_in_utc: bool,
}

pub(super) enum Dates {
    Down(usize),
    Across(Vec<DayColumn>),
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
        let unused = |mut found: Vec<usize>| {
            found.retain(|column| !ignored.contains(column) && !dates.has_column(*column));
            found
        };
        let zone = match options.zone_column.as_deref() {
            Some("none") => None,
            Some(choice) => Some(header.named(FlagName::ZoneColumn, choice)?),
            None => zone_among(&unused(ZONE.columns(&header.row)), &start, target)?,
        };
        let value = match options.value_column.as_deref() {
            Some("none") if start.layout != Layout::DatesAcross => None,
            Some(choice) => Some(header.named(FlagName::ValueColumn, choice)?),
            None if start.layout == Layout::DatesAcross => Some(width),
            None => match unused(VALUE.columns(&header.row))[..] {
                [only] => Some(only),
                _ => conditions.implied_value_column(),
            },
        };
        ensure!(
            start.layout != Layout::DatesAcross || value == Some(width),
            "the days are across the top, and their cells are the values; leave out --value-column"
        );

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
}

/// `named` has the columns with a heading such as `zone`, which may also be a part of a building.
fn zone_among(
    named: &[usize],
    start: &TableStart,
    target: Target,
) -> Result<Option<usize>, Question> {
    let may_hold_zones = |column: &usize| {
        let cells = start.rows.iter().map(|row| row.value(*column));
        let mut filled = cells.filter(|cell| !cell.is_empty()).peekable();
        filled.peek().is_none() || filled.any(|cell| (target.find_zone)(cell).is_ok())
    };
    let fitting = Vec::from_iter(named.iter().copied().filter(may_hold_zones));
    if named.is_empty() || fitting.len() == 1 {
        return Ok(fitting.first().copied());
    }
    let (label, sample) = (start.header.label(named[0]), start.sample(named[0]));
    let text = say!(
        "Column {label} holds {sample}. Which column has the user's time zone, like Asia/Shanghai?",
        "列 {label} 的内容是 {sample}。哪一列是用户的时区，如 Asia/Shanghai？"
    );
    let sample = |column| start.sample(column);
    let mut answers = start.header.answers(FlagName::ZoneColumn, &fitting, sample);
    answers.push(Answer::new(
        FlagName::ZoneColumn.with("none"),
        say!("None has", "都不是"),
    ));
    Err(Question::new(text, answers))
}
