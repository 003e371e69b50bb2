//! A user's progress in a track other than the default one. It holds its own checked days.

use daybit_shared::{self as shared, DaySet, History};
use serde::{Deserialize, Serialize};

use super::track_extras::TrackExtra;
use crate::store;
use crate::store::format::FormatError;
use crate::store::format::values::{DayIndex, MonthIndex, MonthlyCount, OpenMonth, Summary};

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    freezes: i64,
    last_today: DayIndex,
    best_streak: u32,
    peaks: Peaks,
    make_ups: MonthlyCount,
    summary: Summary,
    forgotten: Option<Summary>,
    earliest: Option<MonthIndex>,
    /// Each with its checked days.
    months: Vec<(OpenMonth, u32)>,
    extras: Vec<TrackExtra>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Peaks {
    total: u32,
    months: Vec<(MonthIndex, u32)>,
}

pub(in crate::store) fn encode_progress(progress: &store::Progress) -> Vec<u8> {
    postcard::to_allocvec(&Progress::of(progress)).expect("every length is known")
}

pub(in crate::store) fn decode_progress(bytes: &[u8]) -> Result<store::Progress, FormatError> {
    postcard::from_bytes::<Progress>(bytes)?.read()
}

impl Progress {
    pub(super) fn of(progress: &store::Progress) -> Self {
        let has_forgotten = progress.forgotten != shared::Summary::default();
        let months = progress.history.months().iter();
        Self {
            freezes: progress.freezes,
            last_today: DayIndex::of(progress.last_today),
            best_streak: progress.best_streak,
            peaks: Peaks::of(&progress.peaks),
            make_ups: MonthlyCount::of(progress.make_ups),
            summary: Summary::of(progress.history.summary()),
            forgotten: has_forgotten.then(|| Summary::of(progress.forgotten)),
            earliest: progress.earliest.map(MonthIndex::of),
            months: months
                .map(|open @ (_, marks)| (OpenMonth::of(open), marks.checked.0))
                .collect(),
            extras: TrackExtra::of_progress(progress),
        }
    }

    pub(super) fn read(self) -> Result<store::Progress, FormatError> {
        let mut months = Vec::with_capacity(self.months.len());
        for (open, checked) in self.months {
            let (month, mut marks) = open.read()?;
            marks.checked = DaySet(checked).intersection(DaySet::whole(month));
            months.push((month, marks));
        }
        let mut progress = store::Progress {
            freezes: self.freezes,
            last_today: self.last_today.read()?,
            best_streak: self.best_streak,
            peaks: self.peaks.read()?,
            make_ups: self.make_ups.read()?,
            history: History::new(self.summary.read()?, months),
            forgotten: self
                .forgotten
                .map(Summary::read)
                .transpose()?
                .unwrap_or_default(),
            earliest: self.earliest.map(MonthIndex::read).transpose()?,
            ..store::Progress::default()
        };
        for extra in self.extras {
            extra.apply_to(&mut progress)?;
        }
        Ok(progress)
    }
}

impl Peaks {
    pub(super) fn of(peaks: &shared::Peaks) -> Self {
        let months = peaks.months.iter();
        Self {
            total: peaks.total,
            months: months
                .map(|(month, peak)| (MonthIndex::of(*month), *peak))
                .collect(),
        }
    }

    pub(super) fn read(self) -> Result<shared::Peaks, FormatError> {
        let months = self.months.into_iter();
        let months = months.map(|(month, peak)| Ok((month.read()?, peak)));
        Ok(shared::Peaks {
            total: self.total,
            months: months.collect::<Result<_, FormatError>>()?,
        })
    }
}
