//! Deciding the days that have ended since the last write.

use super::{Change, FreezeCause, Turn};
use crate::{Day, Rules, Status, User};

impl<'r> Turn<'r> {
    /// Stores the freezes due on days before `end`, and leaves later days undecided. For the archiver, whose
    /// timing must change no answer: a first zone can still bring back the most recent days.
    pub fn settle_before(user: User, rules: &'r Rules, end: Day) -> Self {
        let mut turn = Self::unsettled(user, rules, &end);
        turn.settle(turn.today);
        turn
    }

    /// Spends freezes on the days that have ended, then bridges for free any days that a new zone skips.
    pub(super) fn settle(&mut self, old_today: Day) {
        self.spend_freezes_before(old_today.min(self.today));
        if self.user.history.current(old_today) > 0 {
            let today = self.today;
            for day in old_today.through(today).filter(|day| *day < today) {
                if !self.user.history.is_covered(day) {
                    self.freeze(day, FreezeCause::DaySkipped);
                }
            }
        }
        self.user.account.last_today = self.today;
    }

    fn spend_freezes_before(&mut self, end: Day) {
        for day in self
            .user
            .account
            .last_today
            .through(end)
            .filter(|day| *day < end)
        {
            if self.user.history.is_covered(day) {
                continue;
            }
            if self.user.account.balances.freezes <= 0 || self.user.history.run_before(day) == 0 {
                break;
            }
            self.freeze(day, FreezeCause::FreezeSpent);
        }
    }

    fn freeze(&mut self, day: Day, cause: FreezeCause) {
        self.user.history.set(day, Status::Frozen);
        self.record(Change::Frozen {
            day,
            streak_length: self.user.history.streak_as_of(day),
            cause,
        });
    }
}
