//! Deciding the days that have ended since the last write.

use super::{Change, FreezeCause, Turn};
use crate::{Day, Rules, Status, User, WallClock};

impl<'r> Turn<'r> {
    /// Stores the freezes due on days before `end`, and leaves later days undecided.
    ///
    /// This is for the archiver, whose timing must change no answer: a first zone can still bring
    /// back the most recent days.
    pub fn settle_before(user: User, rules: &'r Rules, end: Day, clock: &dyn WallClock) -> Self {
        let mut turn = Self::unsettled(user, rules, &end);
        turn.settle(turn.today, clock);
        turn
    }

    /// `old_today` is what today would be, had this turn not changed the zone or the day start.
    pub(super) fn settle(&mut self, old_today: Day, clock: &dyn WallClock) {
        self.spend_freezes_before(old_today.min(self.today), clock);
        self.bridge_skipped_days(old_today);
        self.user.account.last_today = self.today;
    }

    fn spend_freezes_before(&mut self, end: Day, clock: &dyn WallClock) {
        for day in self.user.account.last_today.until(end) {
            if self.user.history.is_covered(day) {
                continue;
            }
            let can_save_streak =
                self.user.account.balances.freezes > 0 && self.user.history.run_before(day) > 0;
            if !can_save_streak || self.was_after_the_end(day, clock) {
                break;
            }
            self.freeze(day, FreezeCause::FreezeSpent);
        }
    }

    /// By the rules as they stood when the day ended.
    fn was_after_the_end(&self, day: Day, clock: &dyn WallClock) -> bool {
        let local = self.user.account.settings.clock(self.rules);
        let mut changes = self.rules.past_ends.iter();
        let later_change = changes.find(|past| day < clock.day_at(past.changed_at, local));
        let ends = later_change.map_or(self.rules.ends, |past| past.ends);
        ends.is_some_and(|ends| ends < day)
    }

    /// The user had no chance to check the days that a new zone jumps over, so a streak survives.
    fn bridge_skipped_days(&mut self, old_today: Day) {
        if self.user.history.current(old_today) == 0 {
            return;
        }
        for day in old_today.until(self.today) {
            if !self.user.history.is_covered(day) && !self.rules.has_ended_by(day) {
                self.freeze(day, FreezeCause::DaySkipped);
            }
        }
    }

    fn freeze(&mut self, day: Day, cause: FreezeCause) {
        let streak_length = self.mark(day, Status::Frozen);
        self.record(Change::Frozen {
            day,
            streak_length,
            cause,
        });
    }
}
