//! `--where`, which chooses rows.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::Context;

use super::header::Header;
use super::rows::{Row, without_null};
use super::value::Word;
use crate::flag::FlagName;

/// One use of the flag.
#[derive(Clone)]
pub(crate) struct Condition {
    column: String,
    test: Test,
    value: String,
}

#[derive(Clone, Copy)]
enum Test {
    Is,
    IsNot,
}

/// A row must fit in every column.
pub(super) struct Conditions(BTreeMap<usize, ColumnFilter>);

/// All the conditions on one column. The values are in lower case.
#[derive(Default)]
struct ColumnFilter {
    /// Any value will do if this is empty.
    wanted: Vec<String>,
    unwanted: Vec<String>,
}

impl FromStr for Condition {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let parts = text.split_once('=');
        let (left, value) = parts.context("write it as COLUMN=VALUE or COLUMN!=VALUE")?;
        let (column, test) = match left.strip_suffix('!') {
            Some(column) => (column, Test::IsNot),
            None => (left, Test::Is),
        };
        Ok(Self {
            column: column.trim().into(),
            test,
            value: without_null(value.trim()).to_lowercase(),
        })
    }
}

impl Conditions {
    pub(super) fn new(header: &Header, conditions: &[Condition]) -> anyhow::Result<Self> {
        let mut filters = BTreeMap::<usize, ColumnFilter>::new();
        for condition in conditions {
            let column = header.named(FlagName::Where, &condition.column)?;
            let filter = filters.entry(column).or_default();
            match condition.test {
                Test::Is => filter.wanted.push(condition.value.clone()),
                Test::IsNot => filter.unwanted.push(condition.value.clone()),
            }
        }
        Ok(Self(filters))
    }

    /// It passes over a column that the row lacks, which is the `value` of an attendance sheet.
    pub(super) fn admit_row(&self, row: &Row) -> bool {
        let mut columns = self.0.range(..row.cells.len());
        columns.all(|(column, _)| self.admit(*column, row.value(*column)))
    }

    pub(super) fn admit(&self, column: usize, cell: &str) -> bool {
        self.0.get(&column).is_none_or(|filter| {
            let value = cell.to_lowercase();
            let is_wanted = filter.wanted.is_empty() || filter.wanted.contains(&value);
            is_wanted && !filter.unwanted.contains(&value)
        })
    }

    pub(super) fn has_column(&self, column: usize) -> bool {
        self.0.contains_key(&column)
    }

    pub(super) fn has_wanted_values(&self, column: usize) -> bool {
        let filter = self.0.get(&column);
        filter.is_some_and(|filter| !filter.wanted.is_empty())
    }

    pub(super) fn takes_only_filled_cells(&self, column: usize) -> bool {
        let filter = self.0.get(&column);
        filter.is_some_and(|filter| filter.unwanted.iter().any(String::is_empty))
    }

    /// A column in which `--where` asks for frozen or skipped days. That makes it the value column.
    pub(super) fn implied_value_column(&self) -> Option<usize> {
        let keeps_streak =
            |value: &String| Word::parse(value).is_some_and(Word::is_frozen_or_skipped);
        let mut filters = self.0.iter();
        let found = filters.find(|(_, filter)| filter.wanted.iter().any(keeps_streak));
        found.map(|(column, _)| *column)
    }

    /// The values that are named for each column, and could be misspelt.
    pub(super) fn named_values(&self) -> impl Iterator<Item = (usize, Vec<String>)> {
        self.0.iter().map(|(column, filter)| {
            let unwanted = filter.unwanted.iter().filter(|value| !value.is_empty());
            (
                *column,
                filter.wanted.iter().chain(unwanted).cloned().collect(),
            )
        })
    }
}
