//! Deciding the days that have ended since the last write.

use super::{Change, FreezeCause, Turn};
use crate::{Day, DayRange, DaySet, Rules, Status, User, WallClock};

/// How some days came to end.
#[derive(Clone, Copy)]
enum Passing {
    Lived,
    /// A new zone or day start jumped over them, so the user had no chance to check them.
    Skipped,
}

impl<'r> Turn<'r> {
    /// Stores what is due on days before `end`, and leaves later days undecided.
    ///
    /// This is for the archiver, whose timing must change no answer: a first zone can still bring
    /// back the most recent days.
    pub fn settle_before(user: User, rules: &'r Rules, end: Day, clock: &dyn WallClock) -> Self {
        let mut turn = Self::unsettled(user, rules, clock);
        turn.today = end.max(turn.user.account.last_today);
        turn.settle(turn.today);
        turn
    }

    /// `old_today` is what today would be, had this turn not changed the zone or the day start.
    pub(super) fn settle(&mut self, old_today: Day) {
        if self.today < self.user.account.last_today {
            self.user.history.drop_excuses_from(self.today);
        }
        self.end_days_before(old_today.min(self.today), Passing::Lived);
        self.end_days_before(self.today, Passing::Skipped);
        self.user.account.last_today = self.today;
    }

    /// Month by month, since what is stored of one decides whether a run reaches the next.
    fn end_days_before(&mut self, end: Day, passing: Passing) {
        while self.user.account.last_today < end && self.may_change_by_itself(passing) {
            let from = self.user.account.last_today;
            let days = DayRange {
                from,
                to: from.month().last_day().min(end.plus(-1)),
            };
            self.excuse(days);
            match passing {
                Passing::Lived => self.spend_freezes(days),
                Passing::Skipped => self.bridge(days),
            }
        }
        self.user.account.last_today = self.user.account.last_today.max(end);
    }

    /// Whether the passing of more days could leave a mark.
    fn may_change_by_itself(&self, passing: Passing) -> bool {
        let User { account, history } = &self.user;
        let has_pause = account.pauses.not_over_by(account.last_today).count() > 0;
        if has_pause || (self.has_schedule() && history.has_days()) {
            return true;
        }
        let can_freeze = matches!(passing, Passing::Skipped) || account.balances.freezes > 0;
        can_freeze && history.current(account.last_today) > 0
    }

    /// The days are the next to end, and are in one month.
    fn excuse(&mut self, days: DayRange) {
        let month = days.from.month();
        self.user.account.last_today = days.to.plus(1);
        let planned = self.planned(month);
        if planned.all().is_empty() {
            return;
        }
        if self.user.history.stored(month).is_some() {
            let marks = self.user.history.marks_mut(month);
            let new = planned.among(DaySet::of_range(days, month));
            marks.excuses = marks.excuses.union(new);
        } else if self.needs_stored(month) {
            self.store_month(month);
        }
    }

    fn spend_freezes(&mut self, days: DayRange) {
        for day in days.days() {
            if self.user.account.balances.freezes <= 0 {
                return;
            }
            if self.would_end_a_streak(day) && !self.was_after_the_end(day) {
                self.freeze(day, FreezeCause::FreezeSpent);
            }
        }
    }

    fn bridge(&mut self, days: DayRange) {
        for day in days.days() {
            if self.would_end_a_streak(day) && !self.rules.has_ended_by(day) {
                self.freeze(day, FreezeCause::DaySkipped);
            }
        }
    }

    fn would_end_a_streak(&self, day: Day) -> bool {
        !self.user.history.is_covered(day) && self.user.history.run_before(day) > 0
    }

    /// By the rules as they stood when the day ended.
    fn was_after_the_end(&self, day: Day) -> bool {
        let later_change = self.past.iter().find(|past| day < past.until);
        let ends = later_change.map_or(self.rules.ends, |past| past.ends);
        ends.is_some_and(|ends| ends < day)
    }

    fn freeze(&mut self, day: Day, cause: FreezeCause) {
        let streak_length = self.mark(day, Status::Frozen);
        if cause == FreezeCause::DaySkipped {
            self.note_frozen_free(day);
        }
        self.record(Change::Frozen {
            day,
            streak_length,
            cause,
        });
    }

    pub(super) fn note_frozen_free(&mut self, day: Day) {
        let marks = self.user.history.marks_mut(day.month());
        marks.frozen_free.insert(day.offset());
    }
}
