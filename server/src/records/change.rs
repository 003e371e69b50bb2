//! What the change log records about one user in one batch.

use daybit_shared::{Day, DaySet, History, Month, TrackId};

use super::record::Record;
use crate::db::{Position, UserNumber};

#[derive(Debug, PartialEq)]
pub(crate) struct UserChange {
    pub(crate) number: UserNumber,
    pub(crate) change_type: ChangeType,
    /// In the order in which they changed.
    pub(crate) days: Vec<ChangedDays>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum ChangeType {
    Stored,
    /// The position is that of the `user.erased` event, which is the only place that has the id.
    Erased(Position),
    /// The same, for a user with a damaged record, whose days are unknown.
    ErasedUnread(Position),
}

/// The days of one month that became checked, and those that no longer are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ChangedDays {
    pub(crate) track: TrackId,
    pub(crate) month: Month,
    pub(crate) checked: DaySet,
    pub(crate) cleared: DaySet,
}

impl UserChange {
    /// The position of the `user.erased` event, if this is an erasure.
    pub(crate) fn erasure(&self) -> Option<Position> {
        match self.change_type {
            ChangeType::Stored => None,
            ChangeType::Erased(event) | ChangeType::ErasedUnread(event) => Some(event),
        }
    }

    /// The work that this change makes for a reader of the change log, in units of about one
    /// check-in.
    pub(crate) fn weight(&self) -> usize {
        const DAYS_PER_CHECK_IN: u32 = 8;
        let days = self
            .days
            .iter()
            .map(|days| days.checked.union(days.cleared).count());
        1 + (days.sum::<u32>() / DAYS_PER_CHECK_IN) as usize
    }
}

impl ChangedDays {
    /// The days that differ between two records, in the months that the new record still holds.
    pub(crate) fn between(old: &Record, new: &Record) -> Vec<Self> {
        let no_days = History::default();
        let mut changed = Vec::new();
        for (&track, track_record) in new.tracks.iter() {
            let old_history = old.tracks.get(&track).map_or(&no_days, |old| &old.history);
            for &(month, marks) in track_record.history.months() {
                let before = old_history.marks(month).checked;
                if before != marks.checked {
                    changed.push(Self {
                        track,
                        month,
                        checked: marks.checked.without(before),
                        cleared: before.without(marks.checked),
                    });
                }
            }
        }
        changed
    }

    /// Clears every day of the record. A month that has lost all its days is included, since Redis
    /// may not have deleted it yet.
    pub(crate) fn clearing_all(record: &Record) -> Vec<Self> {
        let mut changed = Vec::new();
        for (&track, track_record) in record.tracks.iter() {
            changed.extend(
                track_record
                    .history
                    .months()
                    .iter()
                    .map(|&(month, marks)| Self {
                        track,
                        month,
                        checked: DaySet::EMPTY,
                        cleared: marks.checked,
                    }),
            );
        }
        changed
    }

    /// Each of the days, with whether it is checked now.
    pub(crate) fn each_day(self) -> impl Iterator<Item = (Day, bool)> {
        let offsets = self.checked.union(self.cleared).offsets();
        offsets.filter_map(move |offset| {
            Some((self.month.day_at(offset)?, self.checked.contains(offset)))
        })
    }
}
