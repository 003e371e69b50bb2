//! Undoes an import: its days become what they were before. `prizes` then sees to what can be earned.

use super::prizes::PrizesPaid;
use crate::{Amounts, Day, DayRange, EventDetails, RulesEngine, Status, Timestamp, WallClock};

/// What is left of one import in one user's track. An [`ImportTrail`](super::ImportTrail) finds it.
#[derive(Clone, Debug, Default)]
pub struct ImportToUndo {
    /// Earliest first.
    pub(super) days: Vec<AddedDay>,
    pub(super) pauses: Vec<DayRange>,
    pub(super) prizes: PrizesPaid,
}

/// A day that the import has set, and that nothing else has set since.
#[derive(Clone, Copy, Debug)]
pub(super) struct AddedDay {
    pub(super) day: Day,
    pub(super) status: Status,
    pub(super) imported_at: Timestamp,
    /// Whether the import has excused it, perhaps before it gave it `status`.
    pub(super) was_excused: bool,
    /// The freeze that the day had before the import checked it.
    pub(super) freeze: Option<Freeze>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Freeze {
    Spent,
    Free,
}

impl ImportToUndo {
    pub fn day_count(&self) -> usize {
        self.days.len()
    }
}

impl RulesEngine<'_> {
    /// Returns how many days it took away. The same months must be open as for
    /// [`RulesEngine::correct`].
    pub fn undo_import(&mut self, import: &ImportToUndo, clock: &dyn WallClock) -> u64 {
        let mut removed = 0;
        for pause in &import.pauses {
            removed += self.drop_pause(pause.from);
        }
        let mut added = import.days.clone();
        added.retain(|added| self.is_as_imported(added));
        if added.is_empty() {
            return removed;
        }

        let days = Vec::from_iter(added.iter().map(|added| added.day));
        let used_up = self.note_prizes_before_undo(&days, &import.prizes);
        for added in &added {
            self.remove_day(added, clock);
        }
        if let Some(used_up) = used_up {
            self.release_prizes_after_undo(&used_up);
        }
        self.record_undone(&days);
        self.finish_action();
        removed + days.len() as u64
    }

    /// Returns how many of its days were still to come.
    fn drop_pause(&mut self, from: Day) -> u64 {
        let pause = self.pauses().find(|pause| pause.from == from);
        let days = pause.into_iter().flat_map(DayRange::days);
        let days_ahead = days.filter(|day| *day >= self.today).count();
        // It fails only for a pause that is gone already.
        if self.end_pause(from).is_ok() {
            self.user.account.pauses.cut_from(from);
        }
        days_ahead as u64
    }

    fn is_as_imported(&self, added: &AddedDay) -> bool {
        let marks = self.user.history.marks(added.day.month());
        let is_paused = marks.excuses.paused.contains(added.day.offset());
        marks.status_once_past(added.day) == added.status
            && (added.status != Status::Excused || is_paused)
    }

    /// Unlike a correction, it does not revoke the day, because an import pays nothing.
    fn remove_day(&mut self, added: &AddedDay, clock: &dyn WallClock) {
        let day = added.day;
        let spares_streak = self.kept_user_from_checking_in(added, clock);
        let freeze = added.freeze.or(spares_streak.then_some(Freeze::Free));
        let old = self.user.history.period_status(day);
        let marks = self.user.history.marks_mut(day.month());
        let revoked = marks.revoked;
        marks.set(day, freeze.map_or(Status::Missed, |_| Status::Frozen));
        marks.revoked = revoked;
        if freeze == Some(Freeze::Free) {
            marks.frozen_free.insert(day.offset());
        }
        if added.was_excused {
            marks.excuses.paused.remove(day.offset());
        }
        self.note_laps(day, old);
    }

    /// Whether the import checked the day while it was running, so that a check-in of the user's own
    /// would have left no trace, and they had a streak to lose. Earlier days must be removed first.
    fn kept_user_from_checking_in(&self, added: &AddedDay, clock: &dyn WallClock) -> bool {
        let local = self.user.account.settings.clock(self.rules);
        let has_ended = added.day < clock.day_in(local);
        added.status == Status::Checked
            && has_ended
            && clock.day_at(added.imported_at, local) == added.day
            && self.user.history.run_before(added.day) > 0
    }

    /// Records an event for each status that the days now have.
    fn record_undone(&mut self, undone: &[Day]) {
        for status in [Status::Missed, Status::Excused, Status::Frozen] {
            let history = &self.user.history;
            let mut days = undone.to_vec();
            days.retain(|day| history.marks(day.month()).status_once_past(*day) == status);
            if !days.is_empty() {
                self.record(
                    EventDetails::ImportUndone { days, status },
                    Amounts::default(),
                );
            }
        }
    }
}
