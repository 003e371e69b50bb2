//! Whose day a row is.

use std::sync::LazyLock;

use anyhow::{anyhow, ensure};
use daybit_shared::wire::{UserId, unescape_formula};
use regex::Regex;

use super::headings::{DETAIL, IDENTITY, PERHAPS_USER, ROW_ID, USER, is};
use super::rows::Row;
use super::start::TableStart;
use crate::flag::FlagName;
use crate::options::TableOptions;
use crate::phrase::{quoted, say};
use crate::question::{Answer, Question};

/// Like `1.23457E+17`.
static ROUNDED_ID: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[0-9]([.,][0-9]+)?[Ee]\+[0-9]+$").expect("it is well formed"));

/// Like `1001.0` or `1,001`. The group is the whole number.
static FORMATTED_ID: LazyLock<Regex> = LazyLock::new(|| {
    let whole = r"[1-9][0-9]{0,2}(?:[.,'\s][0-9]{3})+|[0-9]+";
    Regex::new(&format!("^({whole})(?:[.,]0+)?$")).expect("it is well formed")
});

/// How to read an id that looks like a number with a fraction, or with its thousands grouped.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum IdForm {
    /// A spreadsheet has formatted them, so 1001.0 and 1,001 are user 1001
    Numbers,
    /// They stand as they are written
    Text,
}

pub(super) enum UserSource {
    Column(usize),
    /// The file is one person's, and `--user` says whose.
    Given(UserId),
}

impl UserSource {
    /// `free` has the columns that are not known to hold anything else.
    pub(super) fn find(
        start: &TableStart,
        free: &[usize],
        options: &TableOptions,
    ) -> anyhow::Result<Self> {
        let header = &start.header;
        if let Some(choice) = &options.user_column {
            return Ok(Self::Column(header.named(FlagName::UserColumn, choice)?));
        }
        let named = USER.columns(&header.row);
        if let Some(user) = &options.user {
            let is_habit = |column: &usize| !free.contains(column);
            ensure!(
                named.iter().all(is_habit),
                "the file has a user column, so leave out --user"
            );
            return Ok(Self::Given(user.clone()));
        }
        let has_heading = |column: usize, kind| is(header.heading(column), kind);
        // Under `id`, the rows may only be numbered. Two people may have the same name.
        let is_doubtful = |column: usize| {
            let mut others = free.iter().copied().filter(|other| *other != column);
            if has_heading(column, &ROW_ID) {
                others.any(|other| !has_heading(other, &DETAIL))
            } else {
                others.any(|other| has_heading(other, &IDENTITY) && !has_heading(other, &ROW_ID))
            }
        };
        match (&named[..], &PERHAPS_USER.columns(&header.row)[..]) {
            (&[column], _) => Ok(Self::Column(column)),
            ([], &[column]) if !is_doubtful(column) => Ok(Self::Column(column)),
            ([], _) => Err(whose_days(start, free, true).into()),
            _ => Err(whose_days(start, &named, false).into()),
        }
    }

    pub(super) fn column(&self) -> Option<usize> {
        match self {
            Self::Column(column) => Some(*column),
            Self::Given(_) => None,
        }
    }

    pub(super) fn user_in(&self, row: &Row, form: Option<IdForm>) -> anyhow::Result<UserId> {
        let cell = match self {
            Self::Column(column) => row.value(*column),
            Self::Given(user) => return Ok(user.clone()),
        };
        ensure!(!cell.is_empty(), "it has no user");
        ensure!(
            !ROUNDED_ID.is_match(cell),
            "a spreadsheet has rounded the user id to `{cell}`; save the column as text"
        );
        let digits = match form {
            Some(IdForm::Numbers) => digits_of_formatted(cell),
            Some(IdForm::Text) | None => None,
        };
        let id = digits.as_deref().unwrap_or(unescape_formula(cell));
        id.parse().map_err(|error| anyhow!("user: {error}"))
    }
}

fn whose_days(start: &TableStart, columns: &[usize], may_be_one_person: bool) -> Question {
    let text = say!(
        "Whose days are these? A column can name each row's user.",
        "这些是谁的记录？可以由某一列给出每行的用户。"
    );
    let mut columns = columns.to_vec();
    if may_be_one_person {
        columns.retain(|column| start.rows.iter().any(|row| !row.value(*column).is_empty()));
    }
    let sample = |column| start.sample(column);
    let mut answers = start.header.answers(FlagName::UserColumn, &columns, sample);
    if may_be_one_person {
        let meaning = say!(
            "They all belong to the user with this id",
            "全部属于同一位用户，请填写其 ID"
        );
        answers.insert(0, Answer::typed(FlagName::User, "ID", meaning));
    }
    Question::new(text, answers)
}

/// `None` unless a spreadsheet may have made this id of a plain number.
pub(super) fn digits_of_formatted(id: &str) -> Option<String> {
    if id.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let whole = &FORMATTED_ID.captures(id)?[1];
    Some(whole.chars().filter(char::is_ascii_digit).collect())
}

pub(super) fn which_id_form(id: &str) -> Question {
    let digits = digits_of_formatted(id).unwrap_or_default();
    let id = quoted(id);
    let text = say!(
        "A spreadsheet may have made the user id {id} of {digits}. Has it?",
        "用户 ID {id} 可能是表格软件由 {digits} 改写而来。是这样吗？"
    );
    let numbers = say!("Yes, it is user {digits}", "是的，这是用户 {digits}");
    let as_written = say!("No, the ids stand as they are written", "不是，ID 保持原样");
    let answers = [
        Answer::new(FlagName::Ids.with("numbers"), numbers),
        Answer::new(FlagName::Ids.with("text"), as_written),
    ];
    Question::new(text, answers)
}
