use serde::{Deserialize, Serialize};

use crate::{Day, DayRange, DaySet, Month};

/// One user's pauses in one track, earliest first. None overlaps another.
///
/// A pause that is over is kept for as long as it counts against the year's allowance.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pauses(Vec<Pause>);

/// A range of days on which one user does not have to check in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema), schema(as = StoredPause))]
#[serde(deny_unknown_fields)]
pub struct Pause {
    /// The days that are paused.
    pub days: DayRange,
    /// Who set the pause.
    pub by: PausedBy,
}

/// Who set a pause: the `user`, or an `operator` with an API key. Only a pause that the user set
/// uses up their allowance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum PausedBy {
    User,
    Operator,
}

impl Pauses {
    /// `None` unless the pauses are in order, and do not overlap.
    pub fn new(pauses: Vec<Pause>) -> Option<Self> {
        let are_ranges = pauses.iter().all(|pause| pause.days.from <= pause.days.to);
        let are_apart = pauses.is_sorted_by(|one, next| one.days.to < next.days.from);
        (are_ranges && are_apart).then_some(Self(pauses))
    }

    pub fn all(&self) -> &[Pause] {
        &self.0
    }

    pub(crate) fn not_over_by(&self, today: Day) -> impl Iterator<Item = DayRange> {
        self.ranges().filter(move |days| days.to >= today)
    }

    pub(crate) fn ranges(&self) -> impl Iterator<Item = DayRange> {
        self.0.iter().map(|pause| pause.days)
    }

    pub(crate) fn overlapping(&self, days: DayRange) -> Option<DayRange> {
        self.ranges().find(|other| other.overlap(days).is_some())
    }

    pub(crate) fn in_month(&self, month: Month) -> DaySet {
        let sets = self.ranges().map(|days| DaySet::of_range(days, month));
        sets.fold(DaySet::EMPTY, DaySet::union)
    }

    /// How many of these days the user has paused for themselves.
    pub(crate) fn used_within(&self, span: DayRange) -> u32 {
        let own = self.0.iter().filter(|pause| pause.by == PausedBy::User);
        let inside = own.filter_map(|pause| pause.days.overlap(span));
        inside.map(DayRange::length).sum()
    }

    /// The pause must not overlap another.
    pub(crate) fn add(&mut self, pause: Pause) {
        let is_earlier = |other: &Pause| other.days.from < pause.days.from;
        self.0.insert(self.0.partition_point(is_earlier), pause);
    }

    /// Takes `first` and the later days out of the pause that holds it.
    pub(crate) fn cut_from(&mut self, first: Day) {
        self.0.retain(|pause| pause.days.from != first);
        for pause in &mut self.0 {
            if pause.days.contains(first) {
                pause.days.to = first.plus(-1);
            }
        }
    }

    /// Drops the pauses that ended before `day`, unless they count against the allowance of its
    /// year.
    pub(crate) fn forget_before(&mut self, day: Day) {
        self.0.retain(|pause| match pause.by {
            PausedBy::User => pause.days.to >= DayRange::year_of(day).from,
            PausedBy::Operator => pause.days.to >= day,
        });
    }
}
