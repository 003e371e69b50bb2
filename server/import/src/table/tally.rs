//! What one column holds, in bounded memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{mark::Mark, rows::excerpt};
use crate::dates::Readings;

const MOST_VALUES_COUNTED: usize = 200;
const MOST_VALUES_SHOWN: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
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
pub(super) struct Tally {
    /// By their excerpts.
    counts: BTreeMap<String, u64>,
    /// Cells whose values came too late to be counted apart.
    others: u64,
    kinds: BTreeSet<Kind>,
    pub(super) varies_for_one_user: bool,
}

impl Kind {
    pub(super) const NUMBERS: [Self; 5] = [
        Self::Zero,
        Self::One,
        Self::LoopNumber,
        Self::Code,
        Self::Amount,
    ];

    fn of(mark: Mark) -> Self {
        match mark {
            Mark::Yes => Self::Yes,
            Mark::Cross => Self::Cross,
            Mark::No | Mark::Frozen | Mark::Skipped => Self::NotChecked,
            Mark::LoopYes | Mark::LoopAuto => Self::LoopWord,
            Mark::Number(0.0) => Self::Zero,
            Mark::Number(1.0) => Self::One,
            Mark::Number(-1.0 | 2.0 | 3.0) => Self::LoopNumber,
            Mark::Number(number) if number < 10.0 && number.fract() == 0.0 => Self::Code,
            Mark::Number(_) => Self::Amount,
        }
    }
}

impl Tally {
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

    fn kind_of(&self, value: &str) -> Kind {
        match Mark::of(value) {
            _ if value.is_empty() => Kind::Blank,
            Some(mark) => Kind::of(mark),
            // Reading a date is slow, and among text one makes no difference.
            None if !self.has(Kind::Text) && Readings::of(value).is_some() => Kind::Date,
            None => Kind::Text,
        }
    }

    pub(super) fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub(super) fn has_any(&self, kinds: &[Kind]) -> bool {
        kinds.iter().any(|kind| self.has(*kind))
    }

    pub(super) fn has_only(&self, kinds: &[Kind]) -> bool {
        self.kinds.iter().all(|kind| kinds.contains(kind))
    }

    pub(super) fn is_blank(&self) -> bool {
        self.has_only(&[Kind::Blank])
    }

    /// Whether each cell could say if a day was checked.
    pub(super) fn has_only_marks(&self) -> bool {
        !self.has_any(&[Kind::Date, Kind::Text])
    }

    /// Up to the most that are counted.
    pub(super) fn distinct_values(&self) -> usize {
        self.counts.len()
    }

    pub(super) fn has_repeats(&self) -> bool {
        self.counts.values().any(|count| *count > 1)
    }

    /// The values that fit, of those that are counted apart.
    pub(super) fn part(&self, fits: impl Fn(&str) -> bool) -> Self {
        let mut counts = self.counts.clone();
        counts.retain(|value, _| fits(value));
        Self {
            counts,
            ..Self::default()
        }
    }
}

/// The commonest values, with their counts.
impl fmt::Display for Tally {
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
