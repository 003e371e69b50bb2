//! Finds the header of a table of balances, and what each column is for.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, bail, ensure};
use daybit_shared::Catalog;

use super::role::{ColumnChoice, Role};
use crate::amount::DecimalMark;
use crate::flag::FlagName;
use crate::input::Input;
use crate::options::TableOptions;
use crate::phrase::say;
use crate::question::Question;
use crate::table::header::{chosen_columns, numbered_column};
use crate::table::headings::{PERHAPS_USER, USER, are_same, are_wholly_same};
use crate::table::rows::{Row, Rows};
use crate::table::start::{self, Layout, ROWS_LOOKED_AT, TableStart};

pub(super) struct BalanceColumns<'a> {
    pub(super) options: &'a TableOptions,
    pub(super) catalog: &'a Catalog,
    pub(super) start: TableStart,
    pub(super) user: usize,
    /// No two columns have the same role.
    pub(super) roles: BTreeMap<usize, Role>,
    /// The columns that neither a heading nor a flag accounts for.
    pub(super) unknown: BTreeSet<usize>,
}

/// How much a row looks like the header. An earlier field outweighs the later one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    names_user: bool,
    names_balance: bool,
}

impl<'a> BalanceColumns<'a> {
    pub(super) fn find(
        input: &Input,
        options: &'a TableOptions,
        catalog: &'a Catalog,
    ) -> anyhow::Result<Self> {
        let judge =
            |row: &Row, _: Option<&Row>| Some((Layout::Balances, score(row, options, catalog)?));
        let start = start::find_best(input, options, judge)?.with_context(|| {
            format!(
                "no header was found in the first {ROWS_LOOKED_AT} rows. \
                 The table needs one, such as user,points"
            )
        })?;
        let header = &start.header;
        let mut unknown = BTreeSet::from_iter(0..header.width());
        let mut roles = BTreeMap::new();
        for ColumnChoice { column, role } in &options.balance_columns {
            let column = header.named(FlagName::Column, column)?;
            if let Role::Item(item) = role {
                let is_known = catalog.items.get(item).is_some();
                ensure!(is_known, "--column: the catalog has no `{item}`");
            }
            unknown.remove(&column);
            roles.insert(column, role.clone());
        }
        for choice in &options.ignore_column {
            let column = header.named(FlagName::IgnoreColumn, choice)?;
            unknown.remove(&column);
            roles.remove(&column);
        }
        let user = user_column(&start, &unknown, options)?;
        unknown.remove(&user);
        for column in unknown.clone() {
            if let Some(role) = Role::of_heading(header.heading(column), catalog) {
                unknown.remove(&column);
                roles.insert(column, role);
            }
        }
        let columns = Self {
            options,
            catalog,
            start,
            user,
            roles,
            unknown,
        };
        columns.require_one_use_each()?;
        Ok(columns)
    }

    fn require_one_use_each(&self) -> anyhow::Result<()> {
        let label = |column: &usize| self.start.header.label(*column);
        for (column, role) in &self.roles {
            ensure!(
                *column != self.user,
                "column {} cannot hold both the user and {role}",
                label(column)
            );
            let mut earlier = self.roles.range(..column);
            if let Some((other, _)) = earlier.find(|(_, other)| *other == role) {
                bail!(
                    "columns {} and {} both hold {role}; pass --ignore-column with the number of one",
                    label(other),
                    label(column)
                );
            }
        }
        Ok(())
    }

    /// One pass over the file. It leaves out a header that is repeated, as it is in files that were
    /// joined end to end.
    pub(super) fn data_rows(
        &'a self,
        input: &'a Input,
        doing: &'static str,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Row>>> {
        let header = &self.start.header.row;
        let rows = Rows::new(input, self.options.encoding, &self.start.separator)?;
        let is_data = |row: &Row| {
            let mut pairs = header.cells.iter().zip(&row.cells);
            let is_header = row.cells.len() == header.cells.len()
                && pairs.all(|(heading, cell)| are_wholly_same(heading, cell));
            row.line > header.line && !is_header && !row.is_decoration()
        };
        crate::table::with_progress(rows, input, doing, is_data)
    }

    /// No flag can skip another table's header, because all the rows after it would be misread.
    pub(super) fn require_same_table(&self, row: &Row) -> anyhow::Result<()> {
        if row.cells.iter().any(|cell| is_number(cell)) {
            return Ok(());
        }
        let heading = self.start.header.heading(self.user);
        let repeats_heading = |cell: &String| !cell.is_empty() && are_same(cell, heading);
        let score = score(row, self.options, self.catalog);
        let is_header = row.cells.iter().any(repeats_heading)
            || score.is_some_and(|score| score.names_user && score.names_balance);
        ensure!(
            !is_header,
            "line {} starts another table; put each into a file or a sheet of its own",
            row.line
        );
        Ok(())
    }

    pub(super) fn require_lined_up(&self, row: &Row) -> anyhow::Result<()> {
        let (width, separator) = (self.start.header.width(), &self.start.separator);
        let mut inner_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
        ensure!(
            inner_lines.all(|line| separator.split(line).len() != width),
            "a quote is not closed, and takes in the rows after it"
        );
        row.require_width(width, "the header", separator)
    }

    /// Says how the table was read, with a line for each column.
    pub(super) fn summary(&self, rows: u64) -> Vec<String> {
        let (header, separator) = (&self.start.header, &self.start.separator);
        let mut lines = vec![format!(
            "rows read: {rows}, with {separator} between cells and the header on line {}",
            header.row.line
        )];
        for column in 0..header.width() {
            let purpose = match self.roles.get(&column) {
                Some(role) => role.to_string(),
                None if column == self.user => "the user".into(),
                None => "passed over".into(),
            };
            lines.push(format!("  column {}: {purpose}", header.label(column)));
        }
        lines
    }
}

/// `None` for a title, which has one cell, and for a row of data, which has a number.
fn score(row: &Row, options: &TableOptions, catalog: &Catalog) -> Option<Score> {
    let is_balance = |cell: &String| !Role::suggested_by(cell, catalog).is_empty();
    let filled = row.cells.iter().filter(|cell| !cell.is_empty());
    let is_data = filled
        .clone()
        .any(|cell| is_number(cell) && !is_balance(cell));
    if is_data || filled.count() < 2 {
        return None;
    }
    let choice = options.user_column.as_deref();
    let user_columns = match choice.filter(|choice| numbered_column(choice).is_none()) {
        Some(choice) => chosen_columns(row, choice),
        None => [USER.columns(row), PERHAPS_USER.columns(row)].concat(),
    };
    Some(Score {
        names_user: !user_columns.is_empty(),
        names_balance: row.cells.iter().any(is_balance),
    })
}

pub(super) fn is_number(cell: &str) -> bool {
    DecimalMark::Point.read_either(cell).is_some()
}

/// It asks about a heading such as `id`, under which the rows may only be numbered.
fn user_column(
    start: &TableStart,
    free: &BTreeSet<usize>,
    options: &TableOptions,
) -> anyhow::Result<usize> {
    let header = &start.header;
    if let Some(choice) = &options.user_column {
        return header.named(FlagName::UserColumn, choice);
    }
    let mut named = USER.columns(&header.row);
    named.retain(|column| free.contains(column));
    let candidates = match named[..] {
        [only] => return Ok(only),
        [] => Vec::from_iter(free.iter().copied()),
        _ => named,
    };
    let text = say!("Which column has the user's id?", "哪一列是用户 ID？");
    let sample = |column| start.sample(column);
    let answers = header.answers(FlagName::UserColumn, &candidates, sample);
    Err(Question::new(text, answers).into())
}
