//! The first pass over a table, which checks each row and notes what each column holds.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::LazyLock;

use anyhow::bail;
use daybit_shared::wire::UserId;
use regex::Regex;

use super::columns::{Columns, Dates};
use super::headings::{DETAIL, TIME, is};
use super::parsed_row::ParsedRow;
use super::profile::Profile;
use super::rows::Row;
use super::users::digits_of_formatted;
use crate::bad_records::BadRecords;
use crate::dates::{OrderDetector, ParsedDate, is_written_date, spells};
use crate::phrase::quoted;

/// How many cells are remembered, to compare later rows with.
const MOST_CELLS_COMPARED: usize = 50_000;

/// A time of day, or Unix seconds or milliseconds.
static BARE_TIME: LazyLock<Regex> = LazyLock::new(|| {
    let time_of_day = r"([上下]午)? ?[0-9]{1,2}:[0-9]{2}(:[0-9.]+)?\s?([ap]m)?";
    Regex::new(&format!("(?i)^({time_of_day}|[0-9]{{10}}|[0-9]{{13}})$"))
        .expect("it is well formed")
});

pub(super) struct Survey {
    /// Of the rows that are to be imported, as all the fields about columns are.
    pub(super) rows: u64,
    pub(super) rows_left_out: u64,
    pub(super) bad_rows: BadRecords,
    /// Only for the columns that are open.
    pub(super) columns: BTreeMap<usize, ColumnSurvey>,
    pub(super) date_order: OrderDetector,
    pub(super) first_date: String,
    /// The first id that a spreadsheet may have changed.
    pub(super) formatted_id: Option<UserId>,
    unmatched: BTreeMap<usize, Unmatched>,
    by_user: FirstRows,
    by_user_and_day: FirstRows,
}

pub(super) struct ColumnSurvey {
    pub(super) profile: Profile,
    /// Whether each cell is a date or a time, or a part of its row's date.
    pub(super) holds_only_times: bool,
    pub(super) varies_for_a_user: bool,
    /// Whether it differs between two rows of the same user and day.
    pub(super) varies_within_a_day: bool,
    is_named_for_times: bool,
}

/// The values of `--where` that no row has had so far. One that is left at the end is most likely
/// misspelt.
struct Unmatched {
    unseen: Vec<String>,
    seen: Profile,
}

/// A hash of each open cell in the first row of each group of rows, for as many groups as fit.
#[derive(Default)]
struct FirstRows {
    hasher: RandomState,
    by_group: HashMap<u64, Vec<u64>>,
}

impl Survey {
    pub(super) fn of(
        columns: &Columns<'_>,
        rows: impl Iterator<Item = anyhow::Result<Row>>,
    ) -> anyhow::Result<Self> {
        let mut survey = Self::new(columns);
        for row in rows {
            let row = row?;
            columns.require_same_table(&row)?;
            survey.match_values(columns, &row);
            match columns.parse(&row) {
                Ok(Some(parsed)) => survey.add(columns, &row, parsed),
                Ok(None) => survey.rows_left_out += 1,
                Err(problem) => survey.bad_rows.add(format!("line {}", row.line), problem),
            }
        }
        if survey.rows == 0 {
            survey.bad_rows.require_none()?;
        }
        for (column, Unmatched { unseen, seen }) in &survey.unmatched {
            if let Some(value) = unseen.first() {
                let (value, label) = (quoted(value), columns.header.label(*column));
                let sample = seen.sample();
                bail!("--where: no row has {value} in column {label}, which holds {sample}");
            }
        }
        Ok(survey)
    }

    fn new(columns: &Columns<'_>) -> Self {
        let header = &columns.header;
        let start_column = |column| {
            let heading = header.heading(column);
            let survey = ColumnSurvey {
                profile: Profile::default(),
                // Parsing times is slow, and a detail is passed over whatever it holds.
                holds_only_times: column < columns.width && !is(heading, &DETAIL),
                varies_for_a_user: false,
                varies_within_a_day: false,
                is_named_for_times: is(heading, &TIME),
            };
            (column, survey)
        };
        let start_matching = |(column, unseen)| {
            let seen = Profile::default();
            (column, Unmatched { unseen, seen })
        };
        let open = (0..header.width()).filter(|column| columns.is_open(*column));
        let mut survey = Self {
            rows: 0,
            rows_left_out: 0,
            bad_rows: BadRecords::default(),
            columns: open.map(start_column).collect(),
            date_order: OrderDetector::new(),
            first_date: String::new(),
            formatted_id: None,
            unmatched: columns
                .conditions
                .named_values()
                .map(start_matching)
                .collect(),
            by_user: FirstRows::default(),
            by_user_and_day: FirstRows::default(),
        };
        if let Dates::Across(days) = &columns.dates {
            for day in days {
                survey.add_date(&header.row, day.column, day.date);
            }
        }
        survey
    }

    fn match_values(&mut self, columns: &Columns<'_>, row: &Row) {
        for (column, unmatched) in &mut self.unmatched {
            if unmatched.unseen.is_empty() {
                continue;
            }
            for cell in columns.cells(row, *column) {
                let value = cell.to_lowercase();
                unmatched.unseen.retain(|unseen| *unseen != value);
                unmatched.seen.add(cell);
            }
        }
    }

    fn add(&mut self, columns: &Columns<'_>, row: &Row, parsed: ParsedRow) {
        self.rows += 1;
        if let (Dates::Down(column), Some(date)) = (&columns.dates, parsed.date) {
            self.add_date(row, *column, date);
        }
        for (column, survey) in &mut self.columns {
            for cell in columns.cells(row, *column) {
                if columns.conditions.admit(*column, cell) {
                    survey.add(cell, parsed.date);
                }
            }
        }
        self.compare(row, &parsed);
        let is_first = self.formatted_id.is_none() && !columns.is_one_persons();
        if is_first && digits_of_formatted(&parsed.user).is_some() {
            self.formatted_id = Some(parsed.user);
        }
    }

    fn add_date(&mut self, row: &Row, column: usize, date: ParsedDate) {
        self.date_order.add(row.line, date);
        if self.first_date.is_empty() {
            self.first_date = row.cell(column).into();
        }
    }

    fn compare(&mut self, row: &Row, parsed: &ParsedRow) {
        if self.columns.is_empty() {
            return;
        }
        let hash = |column: &usize| {
            self.by_user
                .hasher
                .hash_one(row.value(*column).to_lowercase())
        };
        let cells = Vec::from_iter(self.columns.keys().map(hash));
        let day = parsed.date.and_then(|date| date.written_days().next());
        let of_user = self.by_user.first(&parsed.user, &cells);
        let of_day = self.by_user_and_day.first((&parsed.user, day), &cells);
        for (index, survey) in self.columns.values_mut().enumerate() {
            survey.varies_for_a_user |= of_user[index] != cells[index];
            survey.varies_within_a_day |= of_day[index] != cells[index];
        }
    }
}

impl ColumnSurvey {
    fn add(&mut self, cell: &str, date: Option<ParsedDate>) {
        self.profile.add(cell);
        self.holds_only_times = self.holds_only_times && self.is_time(cell, date);
    }

    fn is_time(&self, cell: &str, date: Option<ParsedDate>) -> bool {
        // A small number may match its row's date by chance.
        let could_be_code = cell.len() < 4 && cell.parse::<f64>().is_ok();
        let mut days = date.into_iter().flat_map(ParsedDate::written_days);
        (self.is_named_for_times && BARE_TIME.is_match(cell))
            || is_written_date(cell)
            || (!could_be_code && days.any(|day| spells(cell, day)))
    }
}

impl FirstRows {
    /// The cells of the group's first row. They are `cells` if this is that row, or if no room was
    /// left for it.
    fn first<'a>(&'a mut self, group: impl Hash, cells: &'a [u64]) -> &'a [u64] {
        let group = self.hasher.hash_one(group);
        if self.by_group.len() * cells.len() < MOST_CELLS_COMPARED {
            return self.by_group.entry(group).or_insert_with(|| cells.into());
        }
        self.by_group.get(&group).map_or(cells, Vec::as_slice)
    }
}
