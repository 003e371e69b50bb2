//! What each column of a table holds. Where that is in doubt, the import asks and does not guess.

use anyhow::{Context, bail, ensure};
use daybit_shared::wire::UserId;

use super::header::TableTop;
use super::headings::{DATE, USER, VALUE, ZONE, is_idle, plain};
use super::{mark::Mark, options::Options, rows::Row};

/// Columns are counted from 0.
pub(super) struct Columns {
    pub(super) delimiter: u8,
    pub(super) user: UserSource,
    pub(super) date: usize,
    pub(super) zone: Option<usize>,
    pub(super) value: Option<usize>,
    /// Rows before this line are the header and what stands above it.
    first_data_line: u64,
    /// In its plain form. `None` if the file has no header.
    date_heading: Option<String>,
    /// Loop Habit Tracker names its columns after habits, and ends each line with a separator.
    has_loop_layout: bool,
}

pub(super) enum UserSource {
    Column(usize),
    /// The file is one person's, and `--user` says whose.
    Given(UserId),
}

impl UserSource {
    fn find(header: &Row, options: &Options) -> anyhow::Result<Self> {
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
    pub(super) fn new(top: &TableTop, options: &Options) -> anyhow::Result<Self> {
        let first = &top.rows[0];
        let date = DATE
            .column(first, options.date_column.as_deref())?
            .context("the header has no date column")?;
        let mut columns = Self {
            delimiter: top.delimiter,
            user: UserSource::find(first, options)?,
            date,
            zone: ZONE.column(first, options.zone_column.as_deref())?,
            value: VALUE.column(first, options.value_column.as_deref())?,
            first_data_line: first.line,
            date_heading: None,
            has_loop_layout: false,
        };

        let mut data = &top.rows[..];
        let has_digits = first
            .cell(date)
            .contains(|letter: char| letter.is_ascii_digit());
        let starts_with_data = options.numbers_date_column() && has_digits;
        if !starts_with_data {
            columns.first_data_line += 1;
            columns.date_heading = Some(plain(first.cell(date)));
            data = &data[1..];
        }

        if options.value_column.is_none() && columns.value.is_none() {
            columns.value = columns.value_by_content(first, data)?;
            let ends_with_separator = first.cells.last().is_some_and(String::is_empty);
            columns.has_loop_layout = columns.value.is_some() && ends_with_separator;
        }
        if options.user_column.is_none() {
            columns.require_clear_user(first)?;
        }
        Ok(columns)
    }

    /// Files that were joined end to end repeat their header.
    pub(super) fn is_data(&self, row: &Row) -> bool {
        let repeats_header = self
            .date_heading
            .as_ref()
            .is_some_and(|heading| !heading.is_empty() && *heading == plain(row.cell(self.date)));
        row.line >= self.first_data_line && !repeats_header
    }

    /// Whether this mark shows that Loop Habit Tracker wrote the file.
    pub(super) fn is_sign_of_loop(&self, mark: Mark) -> bool {
        if !self.is_one_persons() {
            return false;
        }
        mark.is_loop_word() || (self.has_loop_layout && mark.is_loop_number())
    }

    fn is_one_persons(&self) -> bool {
        matches!(self.user, UserSource::Given(_))
    }

    /// The columns that have no role yet, and could have one.
    fn unexplained(&self, header: &Row) -> Vec<usize> {
        let taken = [self.user.column(), Some(self.date), self.zone, self.value];
        let has_header = self.date_heading.is_some();
        let mut unexplained = Vec::new();
        for (column, heading) in header.cells.iter().enumerate() {
            let is_explained = taken.contains(&Some(column)) || (has_header && is_idle(heading));
            if !is_explained {
                unexplained.push(column);
            }
        }
        unexplained
    }

    /// Looks for a column that says whether a day was checked, under a heading that is not known.
    fn value_by_content(&self, header: &Row, data: &[Row]) -> anyhow::Result<Option<usize>> {
        let mut found = self.unexplained(header);
        found.retain(|column| self.holds_marks(*column, data));
        match found[..] {
            [] => Ok(None),
            // One person's file names the column after their habit. In others it may be about
            // something else.
            [column] if self.is_one_persons() => Ok(Some(column)),
            _ => {
                let describe = |column: usize| format!("{} ({})", column + 1, header.cell(column));
                let described: Vec<String> = found.into_iter().map(describe).collect();
                bail!(
                    "a column may say whether the day was checked: {described:?}. \
                     Name it with --value-column, or pass --value-column none"
                )
            }
        }
    }

    fn holds_marks(&self, column: usize, data: &[Row]) -> bool {
        let mut has_telling_mark = false;
        for row in data {
            let cell = row.cell(column);
            if cell.is_empty() {
                continue;
            }
            let Some(mark) = Mark::of(cell) else {
                return false;
            };
            // Beside a user column, numbers are more likely to be points.
            if self.is_one_persons() || mark == Mark::No || mark.is_loop_word() {
                has_telling_mark = true;
            }
        }
        has_telling_mark
    }

    /// A heading like `id` stands for the user only if no other column could.
    fn require_clear_user(&self, header: &Row) -> anyhow::Result<()> {
        if let UserSource::Column(column) = self.user
            && is_idle(header.cell(column))
            && let Some(&other) = self.unexplained(header).first()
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
