//! How the table is read, once all of it has been seen, and the account that is given of that.

use std::fmt::{self, Write};

use daybit_shared::Status;

use super::columns::{Use, UserSource};
use super::doubts::{Doubt, Judge};
use super::{mark::Dialect, survey::Survey, tally::Tally};
use crate::faults::Faults;

const MEANINGS: [(&str, Option<Status>); 4] = [
    ("checked", Some(Status::Checked)),
    ("frozen", Some(Status::Frozen)),
    ("excused", Some(Status::Excused)),
    ("not checked", None),
];

pub(super) struct Interpretation {
    pub(super) dialect: Dialect,
    /// Nothing is imported unless there are none.
    pub(super) questions: Vec<String>,
    /// A line for each column.
    account: Vec<String>,
}

impl Interpretation {
    pub(super) fn new(judge: &Judge<'_>, survey: &Survey, faults: &Faults) -> Self {
        let columns = judge.columns;
        let mut interpretation = Self {
            dialect: Dialect::Amounts,
            questions: Vec::new(),
            account: Vec::new(),
        };
        let nothing = Tally::default();
        for column in 0..survey.column_count() {
            let tally = survey.tally(column).unwrap_or(&nothing);
            let role = match columns.use_of(column) {
                Use::User => Ok("the user".into()),
                Use::Date => Ok("the day".into()),
                Use::Zone => Ok("the user's zone".into()),
                Use::Value => {
                    interpretation.read_values(judge.dialect(column, tally), tally, faults)
                }
                Use::ChoosesRows => Ok(format!("only the rows with {tally}")),
                Use::IgnoredOnRequest => Ok("ignored, as asked".into()),
                Use::Extra(_) => judge.doubt(column, tally).map_or(Ok("ignored".into()), Err),
            };
            let role = role.unwrap_or_else(|doubt| {
                interpretation
                    .questions
                    .push(judge.question(column, tally, doubt));
                "not understood".into()
            });
            let is_void = columns.header.cell(column).is_empty() && tally.is_blank();
            if !(is_void && matches!(columns.use_of(column), Use::Extra(_))) {
                let described = columns.describe(column);
                interpretation.account.push(format!("{described}: {role}"));
            }
        }
        if let UserSource::Given(user) = &columns.user {
            interpretation
                .account
                .push(format!("every row is user {user}'s"));
        }
        if columns.value.is_none() && interpretation.questions.is_empty() {
            interpretation
                .account
                .push("every row is a checked day".into());
        }
        interpretation
    }

    /// Says which values mean what.
    fn read_values(
        &mut self,
        dialect: Option<Dialect>,
        tally: &Tally,
        faults: &Faults,
    ) -> Result<String, Doubt> {
        let dialect = dialect.ok_or(Doubt::UnclearValues)?;
        if !(tally.has_only_marks() || dialect == Dialect::Chosen || faults.are_skipped()) {
            return Err(Doubt::UnclearValues);
        }
        self.dialect = dialect;

        let mut text = String::from("whether the day was checked");
        if dialect == Dialect::Loop {
            text += ", in Loop Habit Tracker's codes";
        }
        for (name, meaning) in MEANINGS {
            let values = tally.part(|value| dialect.status(value).ok() == Some(meaning));
            if values.distinct_values() > 0 {
                write!(text, "\n    {name}: {values}").expect("a String takes any text");
            }
        }
        Ok(text)
    }
}

impl fmt::Display for Interpretation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.account.iter();
        lines.try_for_each(|line| writeln!(f, "  {line}"))
    }
}
