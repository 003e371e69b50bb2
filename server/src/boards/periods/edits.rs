//! Works out what one user's days and events do to their scores.

use std::collections::BTreeMap;

use daybit_shared::wire::{Earned, Earning, Period};
use daybit_shared::{Day, DayRange, DaySet, Event, EventDetails, TrackId};

use super::block::BlockId;
use super::coverage::Coverage;
use super::score::{PeriodId, Score};
use crate::boards::standing::Visibility;
use crate::db::UserNumber;
use crate::records::Record;

/// The changes to one user's scores.
pub(super) struct Edits<'a> {
    user: UserNumber,
    record: &'a Record,
    coverage: &'a Coverage,
    edits: BTreeMap<BlockId, Edit>,
    earned: Earned,
}

/// The change to one score. Its days and its amount are read again from the record.
struct Edit {
    period: Period,
    days: DayRange,
    earned: i64,
    order: Option<u32>,
}

impl<'a> Edits<'a> {
    pub(super) fn new(user: UserNumber, record: &'a Record, coverage: &'a Coverage) -> Self {
        Self {
            user,
            record,
            coverage,
            edits: BTreeMap::new(),
            earned: Earned::default(),
        }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = BlockId> {
        self.edits.keys().copied()
    }

    /// Has the periods of this day read again from the record.
    pub(super) fn touch(&mut self, track: TrackId, day: Day) {
        self.change(track, day, |_| {});
    }

    /// Has every period in which the record has anything read from it.
    pub(super) fn touch_all(&mut self) {
        let days = self.coverage.scored_days();
        for (&track, track_record) in self.record.tracks.iter() {
            let months = track_record.history.months().iter();
            let checked = months.flat_map(|(month, marks)| {
                marks
                    .checked
                    .offsets()
                    .filter_map(|offset| month.day_at(offset))
            });
            let active = track_record.activity.within(days).map(|entry| entry.day);
            for day in checked.filter(|day| days.contains(*day)).chain(active) {
                self.touch(track, day);
            }
        }
    }

    /// Give it the user's events, oldest first.
    pub(super) fn add(&mut self, event: &Event) {
        if let Some(Earning { track, day, points }) = self.earned.by(event) {
            self.change(track, day, |edit| {
                edit.earned = edit.earned.saturating_add(points)
            });
        }
        let track = event.track.unwrap_or_default();
        match &event.details {
            &EventDetails::Checked { day, order, .. } => {
                self.change(track, day, |edit| edit.order = earlier(edit.order, order));
            }
            // These can change a day's amount, and leave its status as it was.
            EventDetails::Corrected { days, .. } => {
                for day in days {
                    self.touch(track, *day);
                }
            }
            EventDetails::ActivityAdded { .. } | EventDetails::Undone { .. } => {
                if let Some(day) = event.details.day() {
                    self.touch(track, day);
                }
            }
            _ => {}
        }
    }

    fn change(&mut self, track: TrackId, day: Day, change: impl Fn(&mut Edit)) {
        for (period, days) in self.coverage.periods_of(track, day) {
            let id = BlockId::of(self.user, PeriodId::of(period, days), track);
            change(self.edits.entry(id).or_insert(Edit {
                period,
                days,
                earned: 0,
                order: None,
            }));
        }
    }

    /// The score in this block after the edits.
    pub(super) fn applied_to(&self, old: Score, id: BlockId, visibility: Visibility) -> Score {
        let Some((edit, track)) = self.edits.get(&id).zip(self.record.tracks.get(&id.track)) else {
            return old;
        };
        let Edit { period, days, .. } = *edit;
        let checked_in = |month| {
            let checked = track.history.marks(month).checked;
            checked.intersection(DaySet::of_range(days, month)).count()
        };
        let months = days.from.month().through(days.to.month());
        let amounts = track.activity.within(days);
        let made_up = track.history.marks(days.from.month()).made_up;
        let has_order = period == Period::Day && !made_up.contains(days.from.offset());
        Score {
            visibility,
            days: months.map(checked_in).sum(),
            earned: old.earned.saturating_add(edit.earned),
            amount: amounts.map(|entry| i64::from(entry.amount)).sum(),
            order: earlier(old.order, edit.order).filter(|_| has_order),
        }
    }
}

/// Two merged users may both have checked in on one day.
fn earlier(one: Option<u32>, other: Option<u32>) -> Option<u32> {
    one.into_iter().chain(other).min()
}
