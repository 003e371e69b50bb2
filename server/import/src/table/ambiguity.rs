//! Finds the columns that the importer must ask about.
//!
//! A column may decide whether a row counts, or which habit it is about. Ignoring such a column
//! would import wrong days, so the import stops unless its meaning is clear. For the same reason,
//! the question suggests `--ignore-column` only if the heading and the values both look harmless.

use super::column_profile::{ColumnProfile, ValueKind};
use super::columns::{ColumnUse, Columns};
use super::date_column::TIME_WORDS;
use super::{
    cell_value::NumberMeaning,
    heading_kind::{HeadingKind, has_word},
    options::TableOptions,
};

/// A column with more distinct values holds free text or measurements, and not categories.
const MOST_CATEGORIES: usize = 12;

/// What is unclear about a column.
#[derive(Clone, Copy)]
pub(super) enum Ambiguity {
    /// The value column holds more than yes and no.
    UnclearValues,
    /// It may name several habits, of which only one is wanted.
    WhichHabit,
    /// It may say that some rows are cancelled or have failed.
    WhetherRowsCount,
    /// It looks like a value column.
    WhetherChecked,
    /// It has a time for some rows, and none for others.
    WhetherEmptyCounts,
}

/// Weighs a column's values against its heading and the flags.
pub(super) struct ColumnCheck<'a> {
    pub(super) columns: &'a Columns,
    pub(super) options: &'a TableOptions,
}

impl ColumnCheck<'_> {
    /// How to read the value column's numbers. `None` if that is unclear.
    pub(super) fn number_meaning(
        &self,
        column: usize,
        profile: &ColumnProfile,
    ) -> Option<NumberMeaning> {
        if self.options.values.is_some() {
            return self.options.values;
        }
        if self.columns.conditions.has_wanted_values(column) {
            return Some(NumberMeaning::Chosen);
        }
        let has_loops_numbers = self.columns.has_loop_layout
            && profile.has(ValueKind::LoopNumber)
            && !profile.has(ValueKind::Code)
            && !(profile.has(ValueKind::One) && profile.has(ValueKind::Amount));
        if profile.has(ValueKind::LoopWord) || has_loops_numbers {
            return Some(NumberMeaning::Loop);
        }
        if profile.has(ValueKind::Cross) && profile.has_any(&[ValueKind::Yes, ValueKind::One]) {
            return None;
        }
        let are_amounts = match self.columns.heading_kind(column) {
            HeadingKind::Amount => true,
            HeadingKind::Outcome => false,
            _ => self.options.value_column.is_some() && profile.has(ValueKind::Amount),
        };
        let is_yes_or_no =
            !profile.has_any(&[ValueKind::LoopNumber, ValueKind::Code, ValueKind::Amount]);
        (is_yes_or_no || are_amounts).then_some(NumberMeaning::Amounts)
    }

    /// Why a column that would be ignored may matter after all.
    pub(super) fn ambiguity(&self, column: usize, profile: &ColumnProfile) -> Option<Ambiguity> {
        let says_no = profile.has(ValueKind::NotChecked);
        match self.columns.heading_kind(column) {
            _ if profile.is_blank() => None,
            HeadingKind::Flag => None,
            HeadingKind::Exclusion => {
                let excludes_none =
                    profile.has_only(&[ValueKind::Blank, ValueKind::Zero, ValueKind::NotChecked]);
                (!excludes_none).then_some(Ambiguity::WhetherRowsCount)
            }
            HeadingKind::Habit | HeadingKind::Label if names_habits(profile) => {
                Some(Ambiguity::WhichHabit)
            }
            HeadingKind::Outcome if self.is_every_row_checked() => None,
            HeadingKind::Outcome => {
                let varies = profile.distinct_values() > 1 && !profile.has_only(&[ValueKind::Date]);
                (varies || says_no).then_some(Ambiguity::WhetherRowsCount)
            }
            HeadingKind::Detail | HeadingKind::Habit | HeadingKind::Label => {
                let is_yes_and_no =
                    says_no && profile.has(ValueKind::Yes) && profile.could_be_value_column();
                let has_no_value_column =
                    self.columns.value.is_none() && !self.is_every_row_checked();
                (is_yes_and_no && has_no_value_column).then_some(Ambiguity::WhetherChecked)
            }
            HeadingKind::Amount | HeadingKind::Unknown => self.ambiguity_in_values(column, profile),
        }
    }

    fn ambiguity_in_values(&self, column: usize, profile: &ColumnProfile) -> Option<Ambiguity> {
        let heading_kind = self.columns.heading_kind(column);
        let has_value_column = self.columns.value.is_some();
        if profile.could_be_value_column() {
            let is_other_habit =
                self.options.value_column.is_some() && self.columns.is_one_persons();
            if is_other_habit || self.is_every_row_checked() {
                return None;
            }
            if self.columns.has_loop_layout {
                return (!has_value_column).then_some(Ambiguity::WhetherChecked);
            }
            if has_missed_days(heading_kind, profile) {
                return Some(if has_value_column {
                    Ambiguity::WhetherRowsCount
                } else {
                    Ambiguity::WhetherChecked
                });
            }
        }
        let holds_times =
            profile.has(ValueKind::Date) || has_word(self.columns.header.cell(column), TIME_WORDS);
        if holds_times {
            let may_decide = !has_value_column && !self.is_every_row_checked();
            return (may_decide && profile.has(ValueKind::Blank))
                .then_some(Ambiguity::WhetherEmptyCounts);
        }
        (heading_kind == HeadingKind::Unknown && is_categorical(profile))
            .then_some(Ambiguity::WhetherRowsCount)
    }

    fn is_every_row_checked(&self) -> bool {
        self.options.value_column.as_deref() == Some("none")
    }

    /// What to ask, and the flags that answer it.
    pub(super) fn question(
        &self,
        column: usize,
        profile: &ColumnProfile,
        ambiguity: Ambiguity,
    ) -> String {
        let name = self.columns.name_for_flags(column);
        let choose = format!("with --where {name}=VALUE");
        let (problem, mut advice) = match ambiguity {
            Ambiguity::UnclearValues => (
                "does not plainly say whether a day was checked",
                format!(
                    "Give each value that means checked, frozen or skipped {choose}.{}",
                    self.hint_for_numbers(column, profile)
                ),
            ),
            Ambiguity::WhichHabit => (
                "may say which habit a row is about",
                format!("Choose one {choose}."),
            ),
            Ambiguity::WhetherRowsCount => (
                "may decide whether a row counts",
                format!("Give each value that counts {choose}."),
            ),
            Ambiguity::WhetherChecked if self.columns.has_loop_layout => (
                "is one of several habits",
                format!("To import it, pass --value-column {name}."),
            ),
            Ambiguity::WhetherChecked => (
                "may say whether a day was checked",
                format!(
                    "If a yes or a number above 0 means checked, pass --value-column {name}. \
                     Or give each value that counts {choose}."
                ),
            ),
            Ambiguity::WhetherEmptyCounts => (
                "is empty in some rows",
                format!("If those are missed days, pass --where '{name}!='."),
            ),
        };
        if self.may_be_harmless(column, profile) {
            advice += &format!(" Only if it has no bearing at all, pass --ignore-column {name}.");
        }
        let described = self.columns.describe(column);
        format!("{described} {problem}. It holds {profile}.\n  {advice}")
    }

    fn may_be_harmless(&self, column: usize, profile: &ColumnProfile) -> bool {
        let is_vague = matches!(
            self.columns.use_of(column),
            ColumnUse::Extra(HeadingKind::Unknown | HeadingKind::Amount | HeadingKind::Label)
        );
        let has_status_word = profile.has_any(&[ValueKind::NotChecked, ValueKind::LoopWord]);
        is_vague && !has_status_word && !self.columns.has_loop_layout
    }

    fn hint_for_numbers(&self, column: usize, profile: &ColumnProfile) -> &'static str {
        let is_status = self.columns.heading_kind(column) == HeadingKind::Outcome;
        let could_be_loop = self.columns.is_one_persons()
            && profile.has_only(&[ValueKind::Zero, ValueKind::One, ValueKind::LoopNumber]);
        let are_numbers =
            profile.has_only(&[&ValueKind::NUMBERS[..], &[ValueKind::Blank]].concat());
        if is_status || !are_numbers {
            ""
        } else if could_be_loop {
            " If Loop Habit Tracker wrote the file, pass --values loop; if they say how much was \
             done, --values amounts."
        } else {
            " If they say how much was done, pass --values amounts."
        }
    }
}

/// Whether the values look like habits' names. Ids and times differ in every row, so they do not.
fn names_habits(profile: &ColumnProfile) -> bool {
    let is_unique = profile.distinct_values() > MOST_CATEGORIES && !profile.has_repeats();
    profile.varies_for_one_user && !is_unique && !profile.has_only(&[ValueKind::Date])
}

/// Whether some values would mean a missed day, if this were the value column.
fn has_missed_days(heading_kind: HeadingKind, profile: &ColumnProfile) -> bool {
    // Zeros in every row would mean that nobody ever checked in. More likely the column is unused.
    if profile.has_only(&[ValueKind::Zero]) && profile.has_repeats() {
        return false;
    }
    let is_tick_list = heading_kind == HeadingKind::Amount || !profile.has(ValueKind::Amount);
    profile.has_any(&[ValueKind::NotChecked, ValueKind::LoopWord, ValueKind::Zero])
        || (profile.has(ValueKind::Cross) && profile.has(ValueKind::Yes))
        || (profile.has(ValueKind::Blank) && is_tick_list)
}

/// Whether the column has a few distinct values, which either differ between one user's rows or
/// include a word for a missed day.
fn is_categorical(profile: &ColumnProfile) -> bool {
    let is_measure = profile.has(ValueKind::Amount) && profile.could_be_value_column();
    let has_few_values = profile.distinct_values() <= MOST_CATEGORIES && !is_measure;
    let tells_rows_apart = profile.varies_for_one_user && profile.has_repeats();
    has_few_values && (profile.has(ValueKind::NotChecked) || tells_rows_apart)
}
