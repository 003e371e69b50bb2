//! What each column of a table holds. Where that is in doubt, the import asks and does not guess.

use anyhow::{Context, bail, ensure};
use daybit_shared::wire::UserId;

use super::conditions::Conditions;
use super::header::TableTop;
use super::headings::{DATE, USER, VALUE, ZONE, is_idle, named_column, plain};
use super::tally::Tally;
use super::{date_column, options::TableOptions, rows::Row, separator::Separator, topic::Topic};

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
    /// In its plain form.
    date_heading: String,
    /// Loop Habit Tracker names its columns after habits, and ends each line with a separator.
    pub(super) has_loop_layout: bool,
}

/// What a column is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    User,
    Date,
    Zone,
    Value,
    ChoosesRows,
    IgnoredOnRequest,
    /// It is ignored, unless its values raise a doubt.
    Extra(Topic),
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
    pub(super) fn new(top: &TableTop, options: &TableOptions) -> anyhow::Result<Self> {
        let first = &top.rows[0];
        let mut data = &top.rows[1..];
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
            separator: top.separator.clone(),
            header: first.clone(),
            user: UserSource::find(first, options)?,
            date,
            zone: unless_ignored(ZONE.column(first, options.zone_column.as_deref())?),
            value: unless_ignored(VALUE.column(first, options.value_column.as_deref())?),
            conditions: Conditions::new(first, &options.conditions)?,
            ignored,
            first_data_line: first.line + 1,
            date_heading: plain(first.cell(date)),
            has_loop_layout: false,
        };

        let has_digits = first.cell(date).contains(char::is_numeric);
        if options.numbers_date_column() && has_digits {
            columns.header.cells.clear();
            columns.date_heading.clear();
            columns.first_data_line = first.line;
            data = &top.rows;
        }
        columns.has_loop_layout = columns.looks_like_loop(data);
        if options.value_column.is_none() && columns.is_one_persons() {
            columns.value = columns.habit_column(data);
        }
        if options.value_column.is_none() && columns.value.is_none() {
            columns.value = columns.conditions.column_of_marks();
        }
        if options.user_column.is_none() {
            columns.require_clear_user(first)?;
        }
        Ok(columns)
    }

    /// Files that were joined end to end repeat their header.
    pub(super) fn is_data(&self, row: &Row) -> bool {
        let repeats_header =
            !self.date_heading.is_empty() && self.date_heading == plain(row.cell(self.date));
        row.line >= self.first_data_line && !repeats_header && !row.is_decoration()
    }

    pub(super) fn use_of(&self, column: usize) -> Use {
        match Some(column) {
            _ if column == self.date => Use::Date,
            this if this == self.user.column() => Use::User,
            this if this == self.zone => Use::Zone,
            this if this == self.value => Use::Value,
            _ if self.conditions.are_on(column) => Use::ChoosesRows,
            _ if self.ignored.contains(&column) => Use::IgnoredOnRequest,
            _ => Use::Extra(self.topic(column)),
        }
    }

    /// Whether what it holds is shown, or may be asked about.
    pub(super) fn is_surveyed(&self, column: usize) -> bool {
        match self.use_of(column) {
            Use::Value | Use::ChoosesRows => true,
            Use::Extra(topic) => topic != Topic::Flag,
            Use::User | Use::Date | Use::Zone | Use::IgnoredOnRequest => false,
        }
    }

    pub(super) fn topic(&self, column: usize) -> Topic {
        let heading = self.header.cell(column);
        let has_header = !self.header.cells.is_empty();
        if self.has_loop_layout {
            // A habit may be called anything.
            Topic::Unknown
        } else if has_header && column == 0 && plain(heading).is_empty() {
            // Data frames number their rows there.
            Topic::Detail
        } else {
            Topic::of(heading)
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
        let holds_marks = |column| tally_of(column, data).has_only_marks();
        self.is_one_persons()
            && self.date == 0
            && after_last.is_empty()
            && (1..=habits.len()).all(holds_marks)
    }

    /// One person's file may name the value column after their habit, if it has no other that
    /// could matter.
    fn habit_column(&self, data: &[Row]) -> Option<usize> {
        if self.value.is_some() && !self.has_loop_layout {
            return self.value;
        }
        let width = data.iter().map(|row| row.cells.len()).max()?;
        let may_matter = |column: &usize| {
            let is_free = matches!(
                self.use_of(*column),
                Use::Extra(_) | Use::ChoosesRows | Use::Value
            );
            let is_detail = matches!(self.topic(*column), Topic::Detail | Topic::Flag);
            is_free && !is_detail && !tally_of(*column, data).is_blank()
        };
        let found: Vec<_> = (0..width).filter(may_matter).collect();
        if let [only] = found[..] {
            let may_be_habit = matches!(self.topic(only), Topic::Unknown | Topic::Amount);
            return (may_be_habit && tally_of(only, data).has_only_marks()).then_some(only);
        }
        let is_chosen_habit =
            |column: &usize| self.has_loop_layout && self.conditions.are_on(*column);
        found.into_iter().find(is_chosen_habit)
    }

    /// A heading like `id` stands for the user only if no other column could.
    fn require_clear_user(&self, header: &Row) -> anyhow::Result<()> {
        let could_be_user = |column: &usize| {
            matches!(self.use_of(*column), Use::Extra(_)) && !is_idle(header.cell(*column))
        };
        if let UserSource::Column(column) = self.user
            && is_idle(header.cell(column))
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

fn tally_of(column: usize, rows: &[Row]) -> Tally {
    let mut tally = Tally::default();
    for row in rows {
        tally.add(row.value(column));
    }
    tally
}
