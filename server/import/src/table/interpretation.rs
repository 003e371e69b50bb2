//! How the table is read, once all of it has been seen, and the summary that is printed.

use std::fmt::{self, Write};

use daybit_shared::Status;

use super::ambiguity::{Ambiguity, ColumnCheck};
use super::columns::{ColumnUse, UserSource};
use super::{
    cell_value::NumberMeaning, column_profile::ColumnProfile, table_profile::TableProfile,
};
use crate::bad_records::BadRecords;

const MEANINGS: [(&str, Option<Status>); 4] = [
    ("checked", Some(Status::Checked)),
    ("frozen", Some(Status::Frozen)),
    ("excused", Some(Status::Excused)),
    ("not checked", None),
];

pub(super) struct Interpretation {
    pub(super) number_meaning: NumberMeaning,
    /// One for each ambiguous column. Any question stops the import.
    pub(super) questions: Vec<String>,
    /// A line for each column.
    summary: Vec<String>,
}

impl Interpretation {
    pub(super) fn new(
        check: &ColumnCheck<'_>,
        table_profile: &TableProfile,
        bad_records: &BadRecords,
    ) -> Self {
        let columns = check.columns;
        let mut interpretation = Self {
            number_meaning: NumberMeaning::Amounts,
            questions: Vec::new(),
            summary: Vec::new(),
        };
        let nothing = ColumnProfile::default();
        for column in 0..table_profile.column_count() {
            let profile = table_profile.column(column).unwrap_or(&nothing);
            let role = match columns.use_of(column) {
                ColumnUse::User => Ok("the user".into()),
                ColumnUse::Date => Ok("the day".into()),
                ColumnUse::Zone => Ok("the user's zone".into()),
                ColumnUse::Value => interpretation.read_values(
                    check.number_meaning(column, profile),
                    profile,
                    bad_records,
                ),
                ColumnUse::Filter => Ok(format!("only the rows with {profile}")),
                ColumnUse::IgnoredOnRequest => Ok("ignored, as asked".into()),
                ColumnUse::Extra(_) => check
                    .ambiguity(column, profile)
                    .map_or(Ok("ignored".into()), Err),
            };
            let role = role.unwrap_or_else(|ambiguity| {
                interpretation
                    .questions
                    .push(check.question(column, profile, ambiguity));
                "not understood".into()
            });
            let is_empty = columns.header.cell(column).is_empty() && profile.is_blank();
            if !(is_empty && matches!(columns.use_of(column), ColumnUse::Extra(_))) {
                let described = columns.describe(column);
                interpretation.summary.push(format!("{described}: {role}"));
            }
        }
        if let UserSource::Given(user) = &columns.user {
            interpretation
                .summary
                .push(format!("every row is user {user}'s"));
        }
        if columns.value.is_none() && interpretation.questions.is_empty() {
            interpretation
                .summary
                .push("every row is a checked day".into());
        }
        interpretation
    }

    /// Says which values mean what.
    fn read_values(
        &mut self,
        number_meaning: Option<NumberMeaning>,
        profile: &ColumnProfile,
        bad_records: &BadRecords,
    ) -> Result<String, Ambiguity> {
        let number_meaning = number_meaning.ok_or(Ambiguity::UnclearValues)?;
        let allows_unknown_words =
            number_meaning == NumberMeaning::Chosen || bad_records.are_skipped();
        if !profile.could_be_value_column() && !allows_unknown_words {
            return Err(Ambiguity::UnclearValues);
        }
        self.number_meaning = number_meaning;

        let mut text = String::from("whether the day was checked");
        if number_meaning == NumberMeaning::Loop {
            text += ", in Loop Habit Tracker's codes";
        }
        for (name, meaning) in MEANINGS {
            let values =
                profile.filtered(|value| number_meaning.status(value).ok() == Some(meaning));
            if values.distinct_values() > 0 {
                write!(text, "\n    {name}: {values}").expect("a String takes any text");
            }
        }
        Ok(text)
    }
}

impl fmt::Display for Interpretation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.summary.iter();
        lines.try_for_each(|line| writeln!(f, "  {line}"))
    }
}
