//! Counts the values of one column, and notes their kinds. Its memory is bounded.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::value::Word;
use crate::amount::DecimalMark;
use crate::phrase::quoted;

const MOST_VALUES_COUNTED: usize = 200;
const LONGEST_VALUE_COUNTED: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Blank,
    Word(Word),
    Zero,
    One,
    /// -1, 2 or 3, which Loop Habit Tracker has as codes.
    Code,
    /// Any other number.
    Amount,
    Text,
}

/// One value of a column. Letter case does not tell values apart.
#[derive(Clone)]
pub(super) struct Counted {
    /// As its first cell has it.
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) cells: u64,
}

#[derive(Default)]
pub(super) struct Profile {
    /// By the value in lower case.
    counted: BTreeMap<String, Counted>,
    /// Cells whose value is too long, or was first seen when `counted` was already full.
    uncounted: u64,
    kinds: BTreeSet<Kind>,
    needs_point: bool,
    needs_comma: bool,
    /// A number such as `1,500`, whose value depends on the decimal mark.
    pub(super) unclear_number: Option<String>,
}

impl Kind {
    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Zero | Self::One | Self::Code | Self::Amount)
    }

    /// Whether it is a known word or a number.
    pub(super) fn is_value(self) -> bool {
        !matches!(self, Self::Blank | Self::Text)
    }
}

impl Profile {
    pub(super) fn add(&mut self, cell: &str) {
        let key = cell.to_lowercase();
        if let Some(counted) = self.counted.get_mut(&key) {
            counted.cells += 1;
            return;
        }
        let kind = self.classify(cell);
        self.kinds.insert(kind);
        if self.counted.len() < MOST_VALUES_COUNTED && cell.len() <= LONGEST_VALUE_COUNTED {
            let text = cell.into();
            self.counted.insert(
                key,
                Counted {
                    text,
                    kind,
                    cells: 1,
                },
            );
        } else {
            self.uncounted += 1;
        }
    }

    /// It also notes what a number shows about the decimal mark.
    fn classify(&mut self, cell: &str) -> Kind {
        let with_point = DecimalMark::Point.read(cell);
        let with_comma = DecimalMark::Comma.read(cell);
        let Some(number) = with_point.or(with_comma) else {
            return match cell {
                "" => Kind::Blank,
                _ => Word::parse(cell).map_or(Kind::Text, Kind::Word),
            };
        };
        self.needs_point |= with_comma.is_none();
        self.needs_comma |= with_point.is_none();
        if with_comma.is_some_and(|other| other != number) {
            self.unclear_number.get_or_insert_with(|| cell.into());
            return Kind::Amount;
        }
        match number.as_whole() {
            Some(0) => Kind::Zero,
            Some(1) => Kind::One,
            Some(-1 | 2 | 3) => Kind::Code,
            _ => Kind::Amount,
        }
    }

    /// `None` unless some numbers need one mark, and none needs the other.
    pub(super) fn decimal_mark(&self) -> Option<DecimalMark> {
        match (self.needs_point, self.needs_comma) {
            (true, false) => Some(DecimalMark::Point),
            (false, true) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    pub(super) fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub(super) fn has_any(&self, fits: impl Fn(Kind) -> bool) -> bool {
        self.kinds.iter().any(|kind| fits(*kind))
    }

    /// The value of every cell, if they all have the same.
    pub(super) fn constant(&self) -> Option<&Counted> {
        let is_constant = self.counted.len() == 1 && self.uncounted == 0;
        self.counted.values().next().filter(|_| is_constant)
    }

    pub(super) fn has_repeats(&self) -> bool {
        self.counted.values().any(|counted| counted.cells > 1)
    }

    /// Whether [`Profile::values`] has them all.
    pub(super) fn is_complete(&self) -> bool {
        self.uncounted == 0
    }

    /// The commonest come first.
    pub(super) fn values(&self) -> Vec<&Counted> {
        let mut values = Vec::from_iter(self.counted.values());
        values.sort_by_key(|counted| Reverse(counted.cells));
        values
    }

    /// A few of the values, with their counts.
    pub(super) fn sample(&self) -> String {
        sample_of(&self.values(), self.is_complete())
    }
}

/// Like `"P" (2), "A" (1)`. It is short enough to stand on a line beside a flag.
pub(super) fn sample_of(values: &[&Counted], are_all: bool) -> String {
    const LENGTH_TO_FILL: usize = 30;
    let mut shown = Vec::new();
    let mut length = 0;
    for Counted { text, cells, .. } in values {
        if length > LENGTH_TO_FILL {
            break;
        }
        let value = format!("{} ({cells})", quoted(text));
        length += value.chars().count();
        shown.push(value);
    }
    if shown.len() < values.len() || !are_all {
        shown.push("…".into());
    }
    shown.join(", ")
}
