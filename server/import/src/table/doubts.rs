//! The one rule: a column that may decide whether a row counts, or whose habit it is, has to be
//! plainly understood. Otherwise the import asks.
//!
//! Ignoring a column is what imports wrong days, so that is hinted at only where neither its
//! heading nor a word in it speaks against it.

use super::columns::{Columns, Use};
use super::date_column::TIME_WORDS;
use super::tally::{Kind, Tally};
use super::{
    mark::Dialect,
    options::TableOptions,
    topic::{Topic, has_word},
};

/// A column with more is free text or a measurement, and does not sort the rows into kinds.
const MOST_CODES: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Doubt {
    /// The value column holds more than yes and no.
    UnclearValues,
    WhoseHabit,
    WhetherRowsCount,
    /// It looks like a value column.
    WhetherChecked,
    /// It has a time for some rows, and none for others.
    WhetherEmptyCounts,
}

pub(super) struct Judge<'a> {
    pub(super) columns: &'a Columns,
    pub(super) options: &'a TableOptions,
}

impl Judge<'_> {
    /// How to read the value column's numbers. `None` if that is not plain.
    pub(super) fn dialect(&self, column: usize, tally: &Tally) -> Option<Dialect> {
        if self.options.values.is_some() {
            return self.options.values;
        }
        if self.columns.conditions.name_values_of(column) {
            return Some(Dialect::Chosen);
        }
        let has_loops_numbers = self.columns.has_loop_layout
            && tally.has(Kind::LoopNumber)
            && !tally.has(Kind::Code)
            && !(tally.has(Kind::One) && tally.has(Kind::Amount));
        if tally.has(Kind::LoopWord) || has_loops_numbers {
            return Some(Dialect::Loop);
        }
        if tally.has(Kind::Cross) && tally.has_any(&[Kind::Yes, Kind::One]) {
            return None;
        }
        let are_amounts = match self.columns.topic(column) {
            Topic::Amount => true,
            Topic::Outcome => false,
            _ => self.options.value_column.is_some() && tally.has(Kind::Amount),
        };
        let is_yes_or_no = !tally.has_any(&[Kind::LoopNumber, Kind::Code, Kind::Amount]);
        (is_yes_or_no || are_amounts).then_some(Dialect::Amounts)
    }

    /// Why a column that would be ignored may matter after all.
    pub(super) fn doubt(&self, column: usize, tally: &Tally) -> Option<Doubt> {
        let says_no = tally.has(Kind::NotChecked);
        match self.columns.topic(column) {
            _ if tally.is_blank() => None,
            Topic::Flag => None,
            Topic::Exclusion => {
                let excludes_none = tally.has_only(&[Kind::Blank, Kind::Zero, Kind::NotChecked]);
                (!excludes_none).then_some(Doubt::WhetherRowsCount)
            }
            Topic::Habit | Topic::Label if names_habits(tally) => Some(Doubt::WhoseHabit),
            Topic::Outcome if self.is_every_row_checked() => None,
            Topic::Outcome => {
                let varies = tally.distinct_values() > 1 && !tally.has_only(&[Kind::Date]);
                (varies || says_no).then_some(Doubt::WhetherRowsCount)
            }
            Topic::Detail | Topic::Habit | Topic::Label => {
                let is_yes_and_no = says_no && tally.has(Kind::Yes) && tally.has_only_marks();
                let has_no_value_column =
                    self.columns.value.is_none() && !self.is_every_row_checked();
                (is_yes_and_no && has_no_value_column).then_some(Doubt::WhetherChecked)
            }
            Topic::Amount | Topic::Unknown => self.doubt_by_values(column, tally),
        }
    }

    fn doubt_by_values(&self, column: usize, tally: &Tally) -> Option<Doubt> {
        let topic = self.columns.topic(column);
        let has_value_column = self.columns.value.is_some();
        if tally.has_only_marks() {
            let is_other_habit =
                self.options.value_column.is_some() && self.columns.is_one_persons();
            if is_other_habit || self.is_every_row_checked() {
                return None;
            }
            if self.columns.has_loop_layout {
                return (!has_value_column).then_some(Doubt::WhetherChecked);
            }
            if has_missed_days(topic, tally) {
                return Some(if has_value_column {
                    Doubt::WhetherRowsCount
                } else {
                    Doubt::WhetherChecked
                });
            }
        }
        let holds_times =
            tally.has(Kind::Date) || has_word(self.columns.header.cell(column), TIME_WORDS);
        if holds_times {
            let may_decide = !has_value_column && !self.is_every_row_checked();
            return (may_decide && tally.has(Kind::Blank)).then_some(Doubt::WhetherEmptyCounts);
        }
        (topic == Topic::Unknown && sorts_rows(tally)).then_some(Doubt::WhetherRowsCount)
    }

    fn is_every_row_checked(&self) -> bool {
        self.options.value_column.as_deref() == Some("none")
    }

    /// What to ask, and the flags that answer it.
    pub(super) fn question(&self, column: usize, tally: &Tally, doubt: Doubt) -> String {
        let name = self.columns.name_for_flags(column);
        let choose = format!("with --where {name}=VALUE");
        let (worry, mut advice) = match doubt {
            Doubt::UnclearValues => (
                "does not plainly say whether a day was checked",
                format!(
                    "Give each value that means checked, frozen or skipped {choose}.{}",
                    self.other_readings(column, tally)
                ),
            ),
            Doubt::WhoseHabit => (
                "may say which habit a row is about",
                format!("Choose one {choose}."),
            ),
            Doubt::WhetherRowsCount => (
                "may decide whether a row counts",
                format!("Give each value that counts {choose}."),
            ),
            Doubt::WhetherChecked if self.columns.has_loop_layout => (
                "is one of several habits",
                format!("To import it, pass --value-column {name}."),
            ),
            Doubt::WhetherChecked => (
                "may say whether a day was checked",
                format!(
                    "If a yes or a number above 0 means checked, pass --value-column {name}. \
                     Or give each value that counts {choose}."
                ),
            ),
            Doubt::WhetherEmptyCounts => (
                "is empty in some rows",
                format!("If those are missed days, pass --where '{name}!='."),
            ),
        };
        if self.may_be_harmless(column, tally) {
            advice += &format!(" Only if it has no bearing at all, pass --ignore-column {name}.");
        }
        let described = self.columns.describe(column);
        format!("{described} {worry}. It holds {tally}.\n  {advice}")
    }

    fn may_be_harmless(&self, column: usize, tally: &Tally) -> bool {
        let is_vague = matches!(
            self.columns.use_of(column),
            Use::Extra(Topic::Unknown | Topic::Amount | Topic::Label)
        );
        let has_telling_word = tally.has_any(&[Kind::NotChecked, Kind::LoopWord]);
        is_vague && !has_telling_word && !self.columns.has_loop_layout
    }

    fn other_readings(&self, column: usize, tally: &Tally) -> &'static str {
        let is_status = self.columns.topic(column) == Topic::Outcome;
        let could_be_loop = self.columns.is_one_persons()
            && tally.has_only(&[Kind::Zero, Kind::One, Kind::LoopNumber]);
        let are_numbers = tally.has_only(&[&Kind::NUMBERS[..], &[Kind::Blank]].concat());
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

/// An id or a time, which differs in every row, names no habit.
fn names_habits(tally: &Tally) -> bool {
    let is_unique = tally.distinct_values() > MOST_CODES && !tally.has_repeats();
    tally.varies_for_one_user && !is_unique && !tally.has_only(&[Kind::Date])
}

/// The column must hold only marks.
fn has_missed_days(topic: Topic, tally: &Tally) -> bool {
    // A table of check-ins has some, so this is a field that is not in use.
    if tally.has_only(&[Kind::Zero]) && tally.has_repeats() {
        return false;
    }
    let is_tick_list = topic == Topic::Amount || !tally.has(Kind::Amount);
    tally.has_any(&[Kind::NotChecked, Kind::LoopWord, Kind::Zero])
        || (tally.has(Kind::Cross) && tally.has(Kind::Yes))
        || (tally.has(Kind::Blank) && is_tick_list)
}

/// Whether it has a few values, which tell one user's rows apart or call some not done.
fn sorts_rows(tally: &Tally) -> bool {
    let is_measure = tally.has(Kind::Amount) && tally.has_only_marks();
    let has_few_values = tally.distinct_values() <= MOST_CODES && !is_measure;
    let tells_rows_apart = tally.varies_for_one_user && tally.has_repeats();
    has_few_values && (tally.has(Kind::NotChecked) || tells_rows_apart)
}
