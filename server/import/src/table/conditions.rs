//! `--where`, which chooses rows.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};

use super::headings::named_column;
use super::rows::{Row, without_null};
use super::{cell_value::CellValue, column_profile::ColumnProfile};

/// One use of the flag.
#[derive(Clone)]
pub(super) struct Condition {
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

/// The values of `--where` that no row has had so far. One that is left at the end is most likely
/// misspelt.
pub(super) struct UnmatchedValues(BTreeMap<usize, Unmatched>);

struct Unmatched {
    unseen: Vec<String>,
    profile: ColumnProfile,
}

impl Condition {
    pub(super) fn parse(text: &str) -> anyhow::Result<Self> {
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
    pub(super) fn new(header: &Row, conditions: &[Condition]) -> anyhow::Result<Self> {
        let mut filters = BTreeMap::<usize, ColumnFilter>::new();
        for condition in conditions {
            let column = named_column(header, "--where", &condition.column)?;
            let filter = filters.entry(column).or_default();
            match condition.test {
                Test::Is => filter.wanted.push(condition.value.clone()),
                Test::IsNot => filter.unwanted.push(condition.value.clone()),
            }
        }
        Ok(Self(filters))
    }

    pub(super) fn matches(&self, row: &Row) -> bool {
        self.0.iter().all(|(column, filter)| {
            let value = row.value(*column).to_lowercase();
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

    /// A column in which `--where` asks for frozen or skipped days. That makes it the value column.
    pub(super) fn implied_value_column(&self) -> Option<usize> {
        let keeps_streak =
            |value: &String| CellValue::parse(value).is_some_and(CellValue::is_frozen_or_skipped);
        let mut filters = self.0.iter();
        let found = filters.find(|(_, filter)| filter.wanted.iter().any(keeps_streak));
        found.map(|(column, _)| *column)
    }

    pub(super) fn unmatched_values(&self) -> UnmatchedValues {
        let start = |(column, filter): (&usize, &ColumnFilter)| {
            let unmatched = Unmatched {
                unseen: [&filter.wanted[..], &filter.unwanted].concat(),
                profile: ColumnProfile::default(),
            };
            (*column, unmatched)
        };
        UnmatchedValues(self.0.iter().map(start).collect())
    }
}

impl UnmatchedValues {
    pub(super) fn add(&mut self, row: &Row) {
        for (column, unmatched) in &mut self.0 {
            if !unmatched.unseen.is_empty() {
                let value = row.value(*column);
                let seen = value.to_lowercase();
                unmatched.unseen.retain(|unseen| *unseen != seen);
                unmatched.profile.add(value);
            }
        }
    }

    pub(super) fn require_none(&self) -> anyhow::Result<()> {
        for (column, Unmatched { unseen, profile }) in &self.0 {
            ensure!(
                unseen.is_empty(),
                "--where: no row has {:?} in column {}, which holds {profile}. Nothing was imported",
                unseen[0],
                column + 1
            );
        }
        Ok(())
    }
}
