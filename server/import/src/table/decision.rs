//! Decides from the survey how each column is used, or else which question to ask.

use std::collections::BTreeMap;

use anyhow::{bail, ensure};

use super::columns::Columns;
use super::harmless::Harmless;
use super::headings::{NEGATIVE, QUESTION, STATUS, is, normalized};
use super::profile::{Kind, Profile};
use super::questions;
use super::start::Layout;
use super::survey::Survey;
use super::value::{NumberMeaning, ValueFormat, Word};
use crate::amount::{Amount, DecimalMark};
use crate::question::Question;

pub(super) struct Decision {
    /// `None` if every row is a checked day.
    pub(super) value: Option<ValueColumn>,
    pub(super) passed_over: BTreeMap<usize, Harmless>,
}

#[derive(Clone, Copy)]
pub(super) struct ValueColumn {
    pub(super) column: usize,
    pub(super) format: ValueFormat,
    pub(super) at_least: Amount,
}

/// A table that has been surveyed.
#[derive(Clone, Copy)]
pub(super) struct Surveyed<'a> {
    pub(super) columns: &'a Columns<'a>,
    pub(super) survey: &'a Survey,
}

impl<'a> Surveyed<'a> {
    /// The column must be open.
    pub(super) fn profile(self, column: usize) -> &'a Profile {
        &self.survey.columns[&column].profile
    }

    pub(super) fn decide(self) -> anyhow::Result<Decision> {
        let Self { columns, survey } = self;
        ensure!(
            columns.value.is_none_or(|column| columns.is_open(column)),
            "--value-column: that column has another use"
        );
        let mut value = columns.value.filter(|column| !self.says_nothing(*column));
        let mut passed_over = BTreeMap::new();
        let mut doubtful = Vec::new();
        for &column in survey.columns.keys() {
            if Some(column) == value || columns.conditions.has_column(column) {
                continue;
            }
            match Harmless::of(column, columns, survey) {
                Some(reason) => drop(passed_over.insert(column, reason)),
                None => doubtful.push(column),
            }
        }
        if value.is_none() {
            value = self.plain_value_column(&doubtful)?;
            doubtful.retain(|column| Some(*column) != value);
        }
        if !doubtful.is_empty() {
            return Err(self.question_about(&doubtful, value).into());
        }
        let value = value.map(|column| self.read_values(column)).transpose()?;
        Ok(Decision { value, passed_over })
    }

    /// Whether only its heading made it the value column, and all its cells are alike and no value.
    fn says_nothing(self, column: usize) -> bool {
        let is_idle = |kind| match kind {
            Kind::Blank | Kind::Text => true,
            Kind::Code | Kind::Amount => self.is_status(column),
            _ => false,
        };
        let constant = self.profile(column).constant();
        self.is_found_by_heading(column) && constant.is_some_and(|only| is_idle(only.kind))
    }

    pub(super) fn is_found_by_heading(self, column: usize) -> bool {
        let columns = self.columns;
        columns.value == Some(column)
            && columns.options.value_column.is_none()
            && columns.layout != Layout::DatesAcross
            && !columns.conditions.has_column(column)
    }

    pub(super) fn is_status(self, column: usize) -> bool {
        is(self.columns.header.heading(column), &STATUS)
    }

    /// The value column, if the flags or the file leave only one that it can be.
    fn plain_value_column(self, doubtful: &[usize]) -> anyhow::Result<Option<usize>> {
        let options = self.columns.options;
        if !options.are_about_numbers() || self.survey.rows == 0 {
            let only = doubtful.first().copied().filter(|_| doubtful.len() == 1);
            return Ok(only.filter(|column| self.is_the_habit(*column)));
        }
        let conditions = &self.columns.conditions;
        let mut numbers = Vec::from_iter(self.survey.columns.keys().copied());
        // An answer may have left some words out of the column of amounts.
        let is_narrowed =
            |at: usize| conditions.has_column(at) && !conditions.has_wanted_values(at);
        numbers.retain(|column| doubtful.contains(column) || is_narrowed(*column));
        numbers.retain(|column| self.profile(*column).has_any(Kind::is_number));
        match numbers[..] {
            [] => bail!(
                "--at-least and --values are about a column of numbers; name it with --value-column"
            ),
            [only] => Ok(Some(only)),
            _ => Err(questions::which_value_column(self, &numbers).into()),
        }
    }

    /// In one person's log, the only column that is in doubt has the habit's name as its heading.
    fn is_the_habit(self, column: usize) -> bool {
        let options = self.columns.options;
        let profile = self.profile(column);
        let heading = self.columns.header.heading(column);
        let is_alone = options.conditions.is_empty() && options.ignore_column.is_empty();
        let has_numbers = profile.has(Kind::Code) || profile.has(Kind::Amount);
        is_alone
            && self.columns.is_one_persons()
            && !profile.has(Kind::Text)
            && (!has_numbers || self.has_loop_layout())
            && !is(heading, &NEGATIVE)
            && !is(heading, &QUESTION)
    }

    /// Loop Habit Tracker starts with `Date`, and ends each line with a separator.
    fn has_loop_layout(self) -> bool {
        let header = &self.columns.header;
        self.columns.is_one_persons()
            && normalized(header.heading(0)) == "date"
            && header.heading(header.width() - 1).is_empty()
    }

    /// Naming the value column passes over the others, so columns that choose rows come first.
    fn question_about(self, doubtful: &[usize], value: Option<usize>) -> Question {
        let has_values = |column: &usize| self.profile(*column).has_any(Kind::is_value);
        let is_category = |at: &&usize| !has_values(at) && !self.profile(**at).has(Kind::Blank);
        let is_settled = self.columns.options.value_column.is_some()
            || value.is_some_and(|column| {
                !self.is_found_by_heading(column) || !self.columns.is_one_persons()
            });
        if let Some(category) = doubtful.iter().find(is_category)
            && (value.is_some() || doubtful.iter().any(has_values))
        {
            return questions::which_rows(self, *category);
        }
        let mut candidates = Vec::from_iter(doubtful.iter().copied().chain(value));
        candidates.sort_unstable();
        if is_settled || candidates.len() == 1 {
            return questions::which_rows(self, doubtful[0]);
        }
        questions::which_value_column(self, &candidates)
    }

    fn read_values(self, column: usize) -> anyhow::Result<ValueColumn> {
        let options = self.columns.options;
        let profile = self.profile(column);
        ensure!(
            options.at_least.is_none()
                || !profile.has(Kind::Text)
                || profile.has_any(Kind::is_value),
            "--at-least needs plain numbers, and the value column holds {}",
            profile.sample()
        );
        let numbers = self.number_meaning(column);
        let has_unknown_words = profile.has(Kind::Text) && numbers != Some(NumberMeaning::Chosen);
        let numbers = numbers.filter(|_| !has_unknown_words);
        let numbers = numbers.ok_or_else(|| questions::which_values(self, column))?;

        let at_least = self.columns.at_least();
        if numbers == NumberMeaning::Loop && profile.has(Kind::Amount) && at_least.is_none() {
            return Err(questions::how_much(self, column).into());
        }
        let at_least = at_least.unwrap_or_default();
        let decimal_mark = options.decimal_mark.or(profile.decimal_mark());
        if let (None, Some(number)) = (decimal_mark, &profile.unclear_number)
            && at_least > Amount::ZERO
        {
            return Err(questions::which_decimal_mark(number).into());
        }
        let decimal_mark = decimal_mark.unwrap_or(DecimalMark::Point);
        Ok(ValueColumn {
            column,
            format: ValueFormat {
                numbers,
                decimal_mark,
            },
            at_least,
        })
    }

    /// `None` if that is unclear.
    pub(super) fn number_meaning(self, column: usize) -> Option<NumberMeaning> {
        let Columns {
            options,
            conditions,
            ..
        } = self.columns;
        let profile = self.profile(column);
        let has_only_words = !profile.has_any(Kind::is_number);
        if conditions.has_wanted_values(column)
            || (has_only_words && conditions.takes_only_filled_cells(column))
        {
            return Some(NumberMeaning::Chosen);
        }
        if options.values.is_some() {
            return options.values;
        }
        if profile.has_any(|kind| matches!(kind, Kind::Word(Word::LoopYes | Word::LoopAuto))) {
            return Some(NumberMeaning::Loop);
        }
        let (has_codes, has_amounts) = (profile.has(Kind::Code), profile.has(Kind::Amount));
        if self.has_loop_layout() && (has_codes || has_amounts) {
            // A spreadsheet with an empty last column looks the same, and has no thousandths.
            return (!has_amounts).then_some(NumberMeaning::Loop);
        }
        if options.at_least.is_some() {
            return (!self.may_be_loops_amounts(column)).then_some(NumberMeaning::Amounts);
        }
        if !has_codes && !has_amounts {
            // A status that is never 1 may have 0, or nothing, for success.
            let says_yes_or_no = profile.has(Kind::One) || profile.has(Kind::Word(Word::Yes));
            let may_be_success = profile.has(Kind::Zero) || profile.has(Kind::Blank);
            let is_unclear = self.is_found_by_heading(column) && may_be_success && !says_yes_or_no;
            return (!is_unclear).then_some(NumberMeaning::YesOrNo);
        }
        let is_named = options.value_column.is_some() && !self.is_status(column);
        let are_amounts = is_named && has_amounts && !self.may_be_loops_amounts(column);
        are_amounts.then_some(NumberMeaning::Amounts)
    }

    /// A habit's own file from Loop has the columns `Date` and `Value`, or no header at all.
    fn may_be_loops_amounts(self, column: usize) -> bool {
        let header = &self.columns.header;
        let headings = [header.heading(0), header.heading(1)];
        let values = self.profile(column).values();
        let mut amounts = values.iter().filter(|value| value.kind == Kind::Amount);
        self.columns.is_one_persons()
            && matches!(headings, ["Date", "Value"] | ["", ""])
            && amounts.any(|amount| amount.text.ends_with("000"))
    }
}
