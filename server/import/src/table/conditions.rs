//! `--where`, which chooses rows.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};

use super::headings::named_column;
use super::rows::{Row, without_null};
use super::{mark::Mark, tally::Tally};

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
pub(super) struct Conditions(BTreeMap<usize, Choice>);

/// In lower case.
#[derive(Default)]
struct Choice {
    /// Any value will do if this is empty.
    wanted: Vec<String>,
    unwanted: Vec<String>,
}

/// Finds a value that is in no row, and so is most likely misspelt.
pub(super) struct Sightings(BTreeMap<usize, Sighting>);

struct Sighting {
    unseen: Vec<String>,
    tally: Tally,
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
        let mut choices = BTreeMap::<usize, Choice>::new();
        for condition in conditions {
            let column = named_column(header, "--where", &condition.column)?;
            let choice = choices.entry(column).or_default();
            match condition.test {
                Test::Is => choice.wanted.push(condition.value.clone()),
                Test::IsNot => choice.unwanted.push(condition.value.clone()),
            }
        }
        Ok(Self(choices))
    }

    pub(super) fn choose(&self, row: &Row) -> bool {
        self.0.iter().all(|(column, choice)| {
            let value = row.value(*column).to_lowercase();
            let is_wanted = choice.wanted.is_empty() || choice.wanted.contains(&value);
            is_wanted && !choice.unwanted.contains(&value)
        })
    }

    pub(super) fn are_on(&self, column: usize) -> bool {
        self.0.contains_key(&column)
    }

    pub(super) fn name_values_of(&self, column: usize) -> bool {
        let choice = self.0.get(&column);
        choice.is_some_and(|choice| !choice.wanted.is_empty())
    }

    /// A column in which a word for a frozen or a skipped day is chosen.
    pub(super) fn column_of_marks(&self) -> Option<usize> {
        let keeps_streak = |value: &String| Mark::of(value).is_some_and(Mark::only_keeps_streak);
        let mut choices = self.0.iter();
        let found = choices.find(|(_, choice)| choice.wanted.iter().any(keeps_streak));
        found.map(|(column, _)| *column)
    }

    pub(super) fn sightings(&self) -> Sightings {
        let watch = |(column, choice): (&usize, &Choice)| {
            let sighting = Sighting {
                unseen: [&choice.wanted[..], &choice.unwanted].concat(),
                tally: Tally::default(),
            };
            (*column, sighting)
        };
        Sightings(self.0.iter().map(watch).collect())
    }
}

impl Sightings {
    pub(super) fn add(&mut self, row: &Row) {
        for (column, sighting) in &mut self.0 {
            if !sighting.unseen.is_empty() {
                let value = row.value(*column);
                let seen = value.to_lowercase();
                sighting.unseen.retain(|unseen| *unseen != seen);
                sighting.tally.add(value);
            }
        }
    }

    pub(super) fn require_all(&self) -> anyhow::Result<()> {
        for (column, Sighting { unseen, tally }) in &self.0 {
            ensure!(
                unseen.is_empty(),
                "--where: no row has {:?} in column {}, which holds {tally}. Nothing was imported",
                unseen[0],
                column + 1
            );
        }
        Ok(())
    }
}
