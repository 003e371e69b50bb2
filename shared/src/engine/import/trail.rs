//! Follows a user's ledger, to find what is left of one import.

use std::collections::BTreeMap;

use super::undo::{AddedDay, Freeze, ImportToUndo};
use crate::wire::ImportId;
use crate::{Day, DayRange, Event, EventDetails, Status, Timestamp};

/// Give it all the events of one user's track, oldest first.
pub struct ImportTrail {
    import: ImportId,
    has_met_import: bool,
    /// For each day, the writes that have set it, with the latest last. An import adds a write,
    /// which its undo removes. Any other write replaces them all.
    writes: BTreeMap<Day, Vec<Write>>,
    left: ImportToUndo,
}

#[derive(Clone)]
struct Write {
    status: Status,
    at: Timestamp,
    /// It counts only if the status is frozen.
    freeze: Freeze,
    import: Option<ImportId>,
}

impl Write {
    fn of(event: &Event, status: Status) -> Self {
        let is_paid_for = event.amounts.freezes < 0;
        Self {
            status,
            at: event.at.into(),
            freeze: if is_paid_for {
                Freeze::Spent
            } else {
                Freeze::Free
            },
            import: event.metadata.import.clone(),
        }
    }
}

impl ImportTrail {
    pub fn new(import: ImportId) -> Self {
        Self {
            import,
            has_met_import: false,
            writes: BTreeMap::new(),
            left: ImportToUndo::default(),
        }
    }

    pub fn add(&mut self, event: &Event) {
        let is_of_import = event.metadata.import.as_ref() == Some(&self.import);
        self.has_met_import |= is_of_import;
        self.left.prizes.add(event, self.has_met_import);
        match &event.details {
            EventDetails::ImportUndone { days, status } => {
                self.undo(days, Write::of(event, *status))
            }
            EventDetails::PauseSet { days } if is_of_import => self.pause(*days, event),
            EventDetails::PauseEnded { days } => self.end_pause(*days),
            // A day off leaves its own day checked or frozen, if it was.
            EventDetails::Excused { thawed, .. } => {
                for day in thawed {
                    self.set(*day, Write::of(event, Status::Missed));
                }
            }
            details => {
                for (day, status) in details.statuses() {
                    self.set(day, Write::of(event, status));
                }
            }
        }
    }

    fn set(&mut self, day: Day, write: Write) {
        let writes = self.writes.entry(day).or_default();
        if write.import.is_none() {
            writes.clear();
        }
        writes.push(write);
    }

    fn undo(&mut self, days: &[Day], undo: Write) {
        for day in days {
            let writes = self.writes.entry(*day).or_default();
            writes.retain(|write| write.import != undo.import);
            // The undo may have frozen the day, to spare a streak.
            let was_frozen = writes
                .last()
                .is_some_and(|write| write.status == Status::Frozen);
            if undo.status == Status::Frozen && !was_frozen {
                let import = None;
                writes.push(Write { import, ..undo });
            }
        }
    }

    /// A pause excuses only the days that nothing else has set.
    fn pause(&mut self, days: DayRange, event: &Event) {
        self.left.pauses.push(days);
        for day in days.days() {
            let writes = self.writes.entry(day).or_default();
            writes.insert(0, Write::of(event, Status::Excused));
        }
    }

    /// The pause's days before `days` have been excused, and stay so.
    fn end_pause(&mut self, days: DayRange) {
        self.left.pauses.retain(|pause| pause.from != days.from);
        for day in days.days() {
            if let Some(writes) = self.writes.get_mut(&day) {
                writes.retain(|write| write.status != Status::Excused);
            }
        }
    }

    pub fn finish(mut self) -> ImportToUndo {
        let is_of_import = |write: &&Write| write.import.as_ref() == Some(&self.import);
        for (day, writes) in &self.writes {
            let Some(last) = writes.last().filter(is_of_import) else {
                continue;
            };
            let earlier = writes.iter().rfind(|write| !is_of_import(write));
            // After a merge, the other user may have checked the day themselves.
            if earlier.is_some_and(|write| write.status.is_checked()) {
                continue;
            }
            let frozen = earlier.filter(|write| write.status == Status::Frozen);
            let mut imported = writes.iter().filter(is_of_import);
            self.left.days.push(AddedDay {
                day: *day,
                status: last.status,
                imported_at: last.at,
                was_excused: imported.any(|write| write.status == Status::Excused),
                freeze: frozen.map(|write| write.freeze),
            });
        }
        self.left
    }
}
