//! What each column of a table holds. Where that is unclear, the import asks and does not guess.

use anyhow::{Context, bail, ensure};
use daybit_shared::wire::UserId;

use super::column_profile::ColumnProfile;
use super::conditions::Conditions;
use super::header::TableStart;
use super::headings::{DATE, USER, VALUE, ZONE, is_generic, named_column, normalized};
use super::{
    date_column, heading_kind::HeadingKind, options::TableOptions, rows::Row, separator::Separator,
};

/// Columns are counted from 0.
pub(super) struct Columns {
    pub(super) separator: Separator,
    /// It has no cells if the file has no header.
    pub(super) header: Row,
    pub(super) user: UserSource,
    pub(super) date: usize,
    pub(super) zone: Option<usize>,
    pub(super) value: Option<usize>,
    pub(super) conditions: Conditions,
    ignored: Vec<usize>,
    /// Rows before this line are the header and what stands above it.
    first_data_line: u64,
    /// Normalized, to recognise a header that is repeated.
    date_heading: String,
    /// Loop Habit Tracker names its columns after habits, and ends each line with a separator.
    pub(super) has_loop_layout: bool,
}

/// What a column is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColumnUse {
    User,
    Date,
    Zone,
    Value,
    /// `--where` names it.
    Filter,
    IgnoredOnRequest,
    /// It is ignored, unless its values make it ambiguous.
    Extra(HeadingKind),
}

pub(super) enum UserSource {
    Column(usize),
    /// The file is one person's, and `--user` says whose.
    Given(UserId),
}

impl UserSource {
    fn find(header: &Row, options: &TableOptions) -> anyhow::Result<Self> {
        if let Some(user) = &options.user {
            ensure!(
                !USER.is_clearly_in(header),
                "the file has a user column, so leave out --user"
            );
            return Ok(Self::Given(user.clone()));
        }
        let column = USER.column(header, options.user_column.as_deref())?;
        column.map(Self::Column).context(
            "the file has no user column. \
             Say whose days these are with --user, or name one with --user-column",
        )
    }

    fn column(&self) -> Option<usize> {
        match self {
            Self::Column(column) => Some(*column),
            Self::Given(_) => None,
        }
    }
}

impl Columns {
    pub(super) fn new(start_of_table: &TableStart, options: &TableOptions) -> anyhow::Result<Self> {
        let first = &start_of_table.rows[0];
        let mut data = &start_of_table.rows[1..];
        let date = match options.date_column.as_deref() {
            Some(choice) => DATE
                .column(first, Some(choice))?
                .context("a table needs dates")?,
            None => date_column::find(first, data)?,
        };
        let ignore = |choice: &String| named_column(first, "--ignore-column", choice);
        let ignored: Vec<_> = options
            .ignore_column
            .iter()
            .map(ignore)
            .collect::<Result<_, _>>()?;
        let unless_ignored = |column: Option<usize>| column.filter(|at| !ignored.contains(at));
        let mut columns = Self {
            separator: start_of_table.separator.clone(),
            header: first.clone(),
            user: UserSource::find(first, options)?,
            date,
            zone: unless_ignored(ZONE.column(first, options.zone_column.as_deref())?),
            value: unless_ignored(VALUE.column(first, options.value_column.as_deref())?),
            conditions: Conditions::new(first, &options.conditions)?,
            ignored,
            first_data_line: first.line + 1,
            date_heading: normalized(first.cell(date)),
            has_loop_layout: false,
        };

        let has_digits = first.cell(date).contains(char::is_numeric);
        if options.numbers_date_column() && has_digits {
            columns.header.cells.clear();
            columns.date_heading.clear();
            columns.first_data_line = first.line;
            data = &start_of_table.rows;
        }
        columns.has_loop_layout = columns.looks_like_loop(data);
        if options.value_column.is_none() && columns.is_one_persons() {
            columns.value = columns.habit_column(data);
        }
        if options.value_column.is_none() && columns.value.is_none() {
            columns.value = columns.conditions.implied_value_column();
        }
        if options.user_column.is_none() {
            columns.require_clear_user(first)?;
        }
        Ok(columns)
    }

    /// Files that were joined end to end repeat their header.
    pub(super) fn is_data(&self, row: &Row) -> bool {
        let repeats_header =
            !self.date_heading.is_empty() && self.date_heading == normalized(row.cell(self.date));
        row.line >= self.first_data_line && !repeats_header && !row.is_decoration()
    }

    pub(super) fn use_of(&self, column: usize) -> ColumnUse {
        match Some(column) {
            _ if column == self.date => ColumnUse::Date,
            this if this == self.user.column() => ColumnUse::User,
            this if this == self.zone => ColumnUse::Zone,
            this if this == self.value => ColumnUse::Value,
            _ if self.conditions.has_column(column) => ColumnUse::Filter,
            _ if self.ignored.contains(&column) => ColumnUse::IgnoredOnRequest,
            _ => ColumnUse::Extra(self.heading_kind(column)),
        }
    }

    /// Whether its values are counted, for the summary or to check it for ambiguity.
    pub(super) fn is_profiled(&self, column: usize) -> bool {
        match self.use_of(column) {
            ColumnUse::Value | ColumnUse::Filter => true,
            ColumnUse::Extra(heading_kind) => heading_kind != HeadingKind::Flag,
            ColumnUse::User | ColumnUse::Date | ColumnUse::Zone | ColumnUse::IgnoredOnRequest => {
                false
            }
        }
    }

    pub(super) fn heading_kind(&self, column: usize) -> HeadingKind {
        let heading = self.header.cell(column);
        let has_header = !self.header.cells.is_empty();
        if self.has_loop_layout {
            // A habit may be called anything.
            HeadingKind::Unknown
        } else if has_header && column == 0 && normalized(heading).is_empty() {
            // pandas and R write row numbers in a first column with no heading.
            HeadingKind::Detail
        } else {
            HeadingKind::of(heading)
        }
    }

    pub(super) fn is_one_persons(&self) -> bool {
        matches!(self.user, UserSource::Given(_))
    }

    /// Like `column 3 "status"`.
    pub(super) fn describe(&self, column: usize) -> String {
        match self.header.cell(column) {
            "" => format!("column {}", column + 1),
            heading => format!("column {} {heading:?}", column + 1),
        }
    }

    /// What to give a flag for this column. It is safe to paste into a shell.
    pub(super) fn name_for_flags(&self, column: usize) -> String {
        let heading = self.header.cell(column);
        let is_one_word = heading.starts_with(char::is_alphabetic)
            && heading
                .chars()
                .all(|letter| letter.is_alphanumeric() || letter == '_');
        let is_unique = self.header.columns_where(|other| other == heading).len() == 1;
        if is_one_word && is_unique && heading != "none" {
            heading.into()
        } else {
            (column + 1).to_string()
        }
    }

    fn looks_like_loop(&self, data: &[Row]) -> bool {
        let [_date, habits @ .., after_last] = &self.header.cells[..] else {
            return false;
        };
        let holds_values = |column| profile_of(column, data).could_be_value_column();
        self.is_one_persons()
            && self.date == 0
            && after_last.is_empty()
            && (1..=habits.len()).all(holds_values)
    }

    /// Finds the value column of one person's file, where its heading may be a habit's name, such
    /// as `Read`. It must be the only column that could matter.
    fn habit_column(&self, data: &[Row]) -> Option<usize> {
        if self.value.is_some() && !self.has_loop_layout {
            return self.value;
        }
        let width = data.iter().map(|row| row.cells.len()).max()?;
        let may_matter = |column: &usize| {
            let is_free = matches!(
                self.use_of(*column),
                ColumnUse::Extra(_) | ColumnUse::Filter | ColumnUse::Value
            );
            let is_detail = matches!(
                self.heading_kind(*column),
                HeadingKind::Detail | HeadingKind::Flag
            );
            is_free && !is_detail && !profile_of(*column, data).is_blank()
        };
        let found: Vec<_> = (0..width).filter(may_matter).collect();
        if let [only] = found[..] {
            let may_be_habit = matches!(
                self.heading_kind(only),
                HeadingKind::Unknown | HeadingKind::Amount
            );
            return (may_be_habit && profile_of(only, data).could_be_value_column())
                .then_some(only);
        }
        let is_chosen_habit =
            |column: &usize| self.has_loop_layout && self.conditions.has_column(*column);
        found.into_iter().find(is_chosen_habit)
    }

    /// A heading like `id` stands for the user only if no other column could.
    fn require_clear_user(&self, header: &Row) -> anyhow::Result<()> {
        let could_be_user = |column: &usize| {
            matches!(self.use_of(*column), ColumnUse::Extra(_)) && !is_generic(header.cell(*column))
        };
        if let UserSource::Column(column) = self.user
            && is_generic(header.cell(column))
            && let Some(other) = (0..header.cells.len()).find(could_be_user)
        {
            bail!(
                "{:?} may only number the rows, with the user in {:?}. \
                 Say which with --user-column",
                header.cell(column),
                header.cell(other)
            );
        }
        Ok(())
    }
}

fn profile_of(column: usize, rows: &[Row]) -> ColumnProfile {
    let mut profile = ColumnProfile::default();
    for row in rows {
        profile.add(row.value(column));
    }
    profile
}
