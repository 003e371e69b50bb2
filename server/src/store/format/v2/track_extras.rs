//! The parts of a user's progress in a track that most users do not have.

use daybit_shared::{DaySet, Excuses, History};
use serde::{Deserialize, Serialize};

use crate::store::format::{FormatError, values::MonthIndex};
use crate::store::{Progress, Record};

#[derive(Serialize, Deserialize)]
pub(super) enum TrackExtra {
    /// For those of the open months that have any.
    FurtherMarks(Vec<FurtherMarks>),
}

/// In each set, day `d` is the bit worth `2^(d-1)`.
#[derive(Serialize, Deserialize)]
pub(super) struct FurtherMarks {
    month: MonthIndex,
    frozen_free: u32,
    rest: u32,
    paused: u32,
    off: u32,
}

/// What the extras are made from, wherever a record keeps it.
struct Source<'a> {
    history: &'a History,
}

impl TrackExtra {
    /// Those of the track in focus.
    pub(super) fn of_record(record: &Record) -> Vec<Self> {
        Self::all_of(&Source {
            history: &record.user.history,
        })
    }

    pub(super) fn of_progress(progress: &Progress) -> Vec<Self> {
        Self::all_of(&Source {
            history: &progress.history,
        })
    }

    fn all_of(source: &Source<'_>) -> Vec<Self> {
        let mut extras = Vec::new();
        let further_marks = FurtherMarks::all_of(source.history);
        if !further_marks.is_empty() {
            extras.push(Self::FurtherMarks(further_marks));
        }
        extras
    }

    pub(super) fn apply_to(self, progress: &mut Progress) -> Result<(), FormatError> {
        match self {
            Self::FurtherMarks(months) => {
                progress.history = FurtherMarks::added_to(&progress.history, months)?;
            }
        }
        Ok(())
    }
}

impl FurtherMarks {
    fn all_of(history: &History) -> Vec<Self> {
        let mut all = Vec::new();
        for &(month, marks) in history.months() {
            if !marks.frozen_free.union(marks.excuses.all()).is_empty() {
                all.push(Self {
                    month: MonthIndex::of(month),
                    frozen_free: marks.frozen_free.0,
                    rest: marks.excuses.rest.0,
                    paused: marks.excuses.paused.0,
                    off: marks.excuses.off.0,
                });
            }
        }
        all
    }

    fn added_to(history: &History, all: Vec<Self>) -> Result<History, FormatError> {
        let mut months = history.months().to_vec();
        for further in all {
            let month = further.month.read()?;
            let position = months.binary_search_by_key(&month, |(month, _)| *month);
            let (_, marks) = &mut months[position.map_err(|_| FormatError::Damaged)?];
            marks.frozen_free = DaySet(further.frozen_free).intersection(marks.frozen);
            let excuses = Excuses {
                rest: DaySet(further.rest),
                paused: DaySet(further.paused),
                off: DaySet(further.off),
            };
            marks.excuses = excuses.among(DaySet::whole(month));
        }
        Ok(History::new(history.summary(), months))
    }
}
