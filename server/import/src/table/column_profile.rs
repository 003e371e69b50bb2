//! Counts the values of one column, and notes their kinds. Its memory is bounded.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{cell_value::CellValue, rows::excerpt};
use crate::dates::ParsedDate;

const MOST_VALUES_COUNTED: usize = 200;
const MOST_VALUES_SHOWN: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ValueKind {
    Blank,
    Yes,
    Cross,
    /// A word for a missed, frozen or skipped day.
    NotChecked,
    /// A word that only Loop Habit Tracker writes.
    LoopWord,
    Zero,
    One,
    /// -1, 2 or 3.
    LoopNumber,
    /// Another whole number below 10.
    Code,
    Amount,
    Date,
    Text,
}

#[derive(Default)]
pub(super) struct ColumnProfile {
    /// How often each value occurs. A long value is cut short.
    counts: BTreeMap<String, u64>,
    /// Cells whose value was first seen when `counts` was already full.
    others: u64,
    kinds: BTreeSet<ValueKind>,
    /// Whether two rows of the same user differ in this column.
    pub(super) varies_for_one_user: bool,
}

impl ValueKind {
    pub(super) const NUMBERS: [Self; 5] = [
        Self::Zero,
        Self::One,
        Self::LoopNumber,
        Self::Code,
        Self::Amount,
    ];

    fn of(value: CellValue) -> Self {
        match value {
            CellValue::Yes => Self::Yes,
            CellValue::Cross => Self::Cross,
            CellValue::No | CellValue::Frozen | CellValue::Skipped => Self::NotChecked,
            CellValue::LoopYes | CellValue::LoopAuto => Self::LoopWord,
            CellValue::Number(0.0) => Self::Zero,
            CellValue::Number(1.0) => Self::One,
            CellValue::Number(-1.0 | 2.0 | 3.0) => Self::LoopNumber,
            CellValue::Number(number) if number < 10.0 && number.fract() == 0.0 => Self::Code,
            CellValue::Number(_) => Self::Amount,
        }
    }
}

impl ColumnProfile {
    pub(super) fn add(&mut self, value: &str) {
        let shown = excerpt(value);
        if let Some(count) = self.counts.get_mut(&shown) {
            *count += 1;
            return;
        }
        if self.counts.len() < MOST_VALUES_COUNTED {
            self.counts.insert(shown, 1);
        } else {
            self.others += 1;
        }
        self.kinds.insert(self.kind_of(value));
    }

    fn kind_of(&self, value: &str) -> ValueKind {
        match CellValue::parse(value) {
            _ if value.is_empty() => ValueKind::Blank,
            Some(known) => ValueKind::of(known),
            // Parsing a date is slow, and once the column holds text, a date changes no decision.
            None if !self.has(ValueKind::Text) && ParsedDate::parse(value).is_some() => {
                ValueKind::Date
            }
            None => ValueKind::Text,
        }
    }

    pub(super) fn has(&self, kind: ValueKind) -> bool {
        self.kinds.contains(&kind)
    }

    pub(super) fn has_any(&self, kinds: &[ValueKind]) -> bool {
        kinds.iter().any(|kind| self.has(*kind))
    }

    pub(super) fn has_only(&self, kinds: &[ValueKind]) -> bool {
        self.kinds.iter().all(|kind| kinds.contains(kind))
    }

    pub(super) fn is_blank(&self) -> bool {
        self.has_only(&[ValueKind::Blank])
    }

    /// Whether each cell could say if a day was checked.
    pub(super) fn could_be_value_column(&self) -> bool {
        !self.has_any(&[ValueKind::Date, ValueKind::Text])
    }

    /// At most [`MOST_VALUES_COUNTED`].
    pub(super) fn distinct_values(&self) -> usize {
        self.counts.len()
    }

    pub(super) fn has_repeats(&self) -> bool {
        self.counts.values().any(|count| *count > 1)
    }

    /// Only the counts of the values that fit, to be shown.
    pub(super) fn filtered(&self, fits: impl Fn(&str) -> bool) -> Self {
        let mut counts = self.counts.clone();
        counts.retain(|value, _| fits(value));
        Self {
            counts,
            ..Self::default()
        }
    }
}

/// The commonest values, with their counts.
impl fmt::Display for ColumnProfile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut values = Vec::from_iter(&self.counts);
        values.sort_by_key(|(_, count)| Reverse(**count));
        let mut shown = Vec::new();
        let mut others = self.others;
        for (value, count) in values {
            if shown.len() < MOST_VALUES_SHOWN {
                shown.push(format!("{value:?} ({count})"));
            } else {
                others += count;
            }
        }
        if others > 0 {
            shown.push(format!("others ({others})"));
        }
        f.write_str(&shown.join(", "))
    }
}
