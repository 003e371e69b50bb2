//! The one rule: a column that may decide whether a row counts, or whose habit it is, has to be
//! plainly understood. Otherwise the import asks.
//!
//! No hint here says to ignore a column, since following that blindly is what imports wrong days.

use super::columns::Columns;
use super::tally::{Kind, Tally};
use super::{mark::Dialect, options::Options, topic::Topic};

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
}

pub(super) struct Judge<'a> {
    pub(super) columns: &'a Columns,
    pub(super) options: &'a Options,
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
        let has_loops_numbers = self.columns.has_loop_layout && tally.has(Kind::LoopNumber);
        if tally.has(Kind::LoopWord) || has_loops_numbers {
            return Some(Dialect::Loop);
        }
        if tally.has(Kind::Cross) && tally.has_any(&[Kind::Yes, Kind::One]) {
            return None;
        }
        let are_amounts = match self.columns.topic(column) {
            Topic::Amount => true,
            Topic::Outcome => false,
            _ => tally.has(Kind::Amount),
        };
        let is_yes_or_no = !tally.has_any(&[Kind::LoopNumber, Kind::Code, Kind::Amount]);
        (is_yes_or_no || are_amounts).then_some(Dialect::Amounts)
    }

    /// Of a column that has no use.
    pub(super) fn doubt(&self, topic: Topic, tally: &Tally) -> Option<Doubt> {
        match topic {
            Topic::Detail => None,
            Topic::Habit | Topic::Label => tally.varies_for_one_user.then_some(Doubt::WhoseHabit),
            Topic::Outcome if self.is_every_row_checked() => None,
            Topic::Outcome => {
                let varies = tally.distinct_values() > 1 && !tally.has_only(&[Kind::Date]);
                varies.then_some(Doubt::WhetherRowsCount)
            }
            Topic::Amount | Topic::Unknown => self.doubt_by_values(topic, tally),
        }
    }

    fn doubt_by_values(&self, topic: Topic, tally: &Tally) -> Option<Doubt> {
        if tally.is_blank() {
            return None;
        }
        if tally.has_only_marks() {
            let is_other_habit =
                self.options.value_column.is_some() && self.columns.is_one_persons();
            if is_other_habit || self.is_every_row_checked() {
                return None;
            }
            if self.columns.has_loop_layout {
                return self
                    .columns
                    .value
                    .is_none()
                    .then_some(Doubt::WhetherChecked);
            }
            if has_missed_days(topic, tally) {
                return Some(match self.columns.value {
                    None => Doubt::WhetherChecked,
                    Some(_) => Doubt::WhetherRowsCount,
                });
            }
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
        let (worry, advice) = match doubt {
            Doubt::UnclearValues => (
                "does not plainly say whether a day was checked",
                format!(
                    "Give each value that means checked {choose}.{}",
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
            Doubt::WhetherChecked => (
                "may say whether a day was checked",
                format!(
                    "If so, pass --value-column {name}. Or give each value that counts {choose}."
                ),
            ),
        };
        let described = self.columns.describe(column);
        format!("{described} {worry}. It holds {tally}.\n  {advice}")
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

/// Of a column that holds only marks.
fn has_missed_days(topic: Topic, tally: &Tally) -> bool {
    let is_tick_list = topic == Topic::Amount || !tally.has(Kind::Amount);
    tally.has_any(&[Kind::NotDone, Kind::LoopWord, Kind::Zero])
        || (tally.has(Kind::Cross) && tally.has(Kind::Yes))
        || (tally.has(Kind::Blank) && is_tick_list)
}

/// Whether it has a few values, which tell one user's rows apart or call some not done.
fn sorts_rows(tally: &Tally) -> bool {
    let is_measure = tally.has(Kind::Amount) && tally.has_only_marks();
    let is_dates = tally.has_only(&[Kind::Date, Kind::Blank]);
    if tally.distinct_values() > MOST_CODES || is_measure || is_dates {
        return false;
    }
    tally.has(Kind::NotDone) || (tally.varies_for_one_user && tally.has_repeats())
}
