//! A table's headings, and the ways in which flags and messages name its columns.

use anyhow::bail;

use super::headings::normalized;
use super::rows::Row;
use crate::flag::FlagName;
use crate::phrase::{Phrase, quoted, say};
use crate::question::{Answer, MOST_LISTED};

/// Columns are counted from 0 in the code, and from 1 for users.
pub(super) struct Header {
    /// Its cells are empty if the file has no header.
    pub(super) row: Row,
}

impl Header {
    pub(super) fn width(&self) -> usize {
        self.row.cells.len()
    }

    pub(super) fn heading(&self, column: usize) -> &str {
        self.row.cell(column)
    }

    /// The column that was given to a flag.
    pub(super) fn named(&self, flag: FlagName, choice: &str) -> anyhow::Result<usize> {
        let choice_shown = quoted(choice);
        match chosen_columns(&self.row, choice)[..] {
            [column] => Ok(column),
            [_, _, ..] => bail!("{flag}: several columns are called {choice_shown}; give a number"),
            [] if self.row.cells.concat().is_empty() => bail!(
                "{flag}: the file has no header, so give the column's number, from 1 to {}",
                self.width()
            ),
            [] => {
                let Row { line, cells } = &self.row;
                bail!("{flag}: line {line} has no column {choice_shown}; it has {cells:?}")
            }
        }
    }

    /// What to give a flag for this column: its heading if that is one plain word, or else its
    /// number.
    pub(super) fn name_for_flags(&self, column: usize) -> String {
        const LONGEST: usize = 24;
        let heading = self.heading(column);
        let is_plain = |letter: char| letter.is_alphanumeric() || letter == '_';
        let is_one_word = heading.starts_with(char::is_alphabetic) && heading.chars().all(is_plain);
        let is_unique = chosen_columns(&self.row, heading) == [column];
        if is_one_word && is_unique && heading != "none" && heading.len() <= LONGEST {
            heading.into()
        } else {
            (column + 1).to_string()
        }
    }

    /// Like `3 "status"`, to follow the word "column".
    pub(super) fn label(&self, column: usize) -> String {
        match self.heading(column) {
            "" => (column + 1).to_string(),
            heading => format!("{} {}", column + 1, quoted(heading)),
        }
    }

    /// Answers that each give one of these columns to `flag`. `sample` shows what a column holds.
    pub(super) fn answers(
        &self,
        flag: FlagName,
        columns: &[usize],
        sample: impl Fn(usize) -> String,
    ) -> Vec<Answer> {
        let answer = |&column: &usize| {
            let meaning = match self.heading(column) {
                "" => sample(column),
                heading => format!("{}: {}", quoted(heading), sample(column)),
            };
            Answer::new(
                flag.with(self.name_for_flags(column)),
                Phrase::verbatim(meaning),
            )
        };
        let mut answers = Vec::from_iter(columns.iter().take(MOST_LISTED).map(answer));
        if let unlisted @ 1.. = columns.len() - answers.len() {
            let meaning = say!(
                "One of {unlisted} other columns, by its heading",
                "其余 {unlisted} 列之一，请填写列名"
            );
            answers.push(Answer::typed(flag, "COLUMN", meaning));
        }
        answers
    }
}

/// The column's index, if the choice is a number.
pub(super) fn numbered_column(choice: &str) -> Option<usize> {
    let number: usize = choice.parse().ok()?;
    number.checked_sub(1)
}

pub(super) fn chosen_columns(row: &Row, choice: &str) -> Vec<usize> {
    if let Some(column) = numbered_column(choice) {
        return Vec::from_iter((column < row.cells.len()).then_some(column));
    }
    let exact = row.columns_where(|cell| cell == choice);
    let name = normalized(choice);
    if !exact.is_empty() || name.is_empty() {
        return exact;
    }
    row.columns_where(|cell| normalized(cell) == name)
}
