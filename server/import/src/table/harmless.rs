//! The only reasons for which a column is passed over without a question.

use regex::Regex;

use super::columns::Columns;
use super::headings::{CALENDAR, DETAIL, MAKE_UP, NEGATIVE, PERSON, ROW_ID, is, normalized};
use super::profile::Kind;
use super::start::Layout;
use super::survey::{ColumnSurvey, Survey};
use super::value::Word;
use crate::phrase::{Phrase, say};

/// In fewer rows, the ids of habits may all differ by chance.
const LEAST_ROWS_FOR_ANY_ID: u64 = 50;

/// Why a column cannot bear on the result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Harmless {
    Constant,
    RowId,
    Times,
    Detail,
    /// The user has named another as the value column.
    NotNamed,
}

/// An open column of a table that has been surveyed.
struct Column<'a> {
    index: usize,
    heading: &'a str,
    found: &'a ColumnSurvey,
    columns: &'a Columns<'a>,
    rows: u64,
}

impl Harmless {
    /// `None` for a column that may bear on the result. The column must be open.
    pub(super) fn of(index: usize, columns: &Columns<'_>, survey: &Survey) -> Option<Self> {
        let column = Column {
            index,
            heading: columns.header.heading(index),
            found: &survey.columns[&index],
            columns,
            rows: survey.rows,
        };
        // An attendance sheet with several rows for a user has several months, or several habits.
        let is_across = columns.layout == Layout::DatesAcross;
        if column.is_idle_constant() {
            Some(Self::Constant)
        } else if column.is_row_id() {
            Some(Self::RowId)
        } else if is_across && column.found.varies_for_a_user {
            None
        } else if column.found.holds_only_times || (!is_across && column.is(&CALENDAR)) {
            Some(Self::Times)
        } else if column.is_detail() || column.is_about_the_user() {
            Some(Self::Detail)
        } else if column.is_beside_named_value() {
            Some(Self::NotNamed)
        } else {
            None
        }
    }

    pub(super) fn reason(self) -> Phrase {
        match self {
            Self::Constant => say!("passed over, as it never varies", "已略过：内容都相同"),
            Self::RowId => say!("passed over, as a row's id", "已略过：行的编号"),
            Self::Times => say!("passed over, as dates or times", "已略过：日期或时间"),
            Self::Detail => say!("passed over, as a detail", "已略过：附加信息"),
            Self::NotNamed => say!(
                "passed over, as --value-column says",
                "已略过：已指定结果列"
            ),
        }
    }
}

impl Column<'_> {
    fn is(&self, kind: &Regex) -> bool {
        is(self.heading, kind)
    }

    /// Whether it has one value throughout, and that leaves every day checked.
    fn is_idle_constant(&self) -> bool {
        let Some(only) = self.found.profile.constant() else {
            return self.rows == 0;
        };
        let columns = self.columns;
        let has_value_column = columns.value.is_some() || columns.options.value_column.is_some();
        // It may be a day whose heading cannot be read, such as 30 February.
        let may_be_a_day =
            columns.layout == Layout::DatesAcross && self.heading.contains(char::is_numeric);
        match only.kind {
            Kind::Blank => true,
            _ if may_be_a_day => false,
            Kind::Text => true,
            Kind::Word(word) if word.is_about_an_unchecked_day() => false,
            Kind::Word(Word::Yes) | Kind::One if self.is(&NEGATIVE) => false,
            // It may be the amount that was meant.
            kind if kind.is_number() && columns.expects_amounts() => has_value_column,
            Kind::Amount => true,
            // It may be a habit that was always done, or never.
            _ => has_value_column || !columns.is_one_persons(),
        }
    }

    fn is_row_id(&self) -> bool {
        let name = normalized(self.heading);
        let is_any_id = name.ends_with("id") && self.rows >= LEAST_ROWS_FOR_ANY_ID;
        // pandas and R number the rows in a first column with no heading.
        let is_index =
            self.index == 0 && name.is_empty() && self.columns.layout != Layout::NoHeader;
        let profile = &self.found.profile;
        let is_unique = !profile.has_repeats() && !profile.has(Kind::Blank);
        is_unique && (self.is(&ROW_ID) || is_index || is_any_id)
    }

    fn is_detail(&self) -> bool {
        let profile = &self.found.profile;
        let has_word = |fits: fn(Word) -> bool| {
            profile.has_any(|kind| matches!(kind, Kind::Word(word) if fits(word)))
        };
        // A habit may be called `Notes`.
        let is_a_habit =
            self.columns.is_one_persons() && has_word(|_| true) && !profile.has(Kind::Text);
        let notes_absences = has_word(Word::is_about_an_unchecked_day);
        self.is(&DETAIL) && !notes_absences && (!is_a_habit || self.is(&MAKE_UP))
    }

    /// If it differs for one user, a `name` may be a habit's, and a user who is known only by their
    /// name may be two people.
    fn is_about_the_user(&self) -> bool {
        let header = &self.columns.header;
        let user = self.columns.user.column();
        let has_sure_user = user.is_some_and(|column| !is(header.heading(column), &PERSON));
        let may_vary = has_sure_user && normalized(self.heading) != "name";
        self.is(&PERSON) && (may_vary || !self.found.varies_for_a_user)
    }

    /// Even then, a column matters if it cancels rows, or if the table has a row for each habit.
    fn is_beside_named_value(&self) -> bool {
        let columns = self.columns;
        let cancels_rows = self.is(&NEGATIVE) && !columns.is_one_persons();
        let tells_habits_apart = columns.value.is_some()
            && self.found.varies_within_a_day
            && self.found.profile.has_repeats();
        columns.options.value_column.is_some() && !cancels_rows && !tells_habits_apart
    }
}
