//! Undoing the effects of a server clock that ran ahead.

use super::RulesEngine;
use super::thaw::refund_for;
use crate::{Amounts, Day, EventDetails, Reward, Rules, Status, User, WallClock};

/// One day more than the todays of two users can differ.
pub(super) const MOST_DAYS_AHEAD: i64 = 3;

impl User {
    /// Whether the user was last written at a time that is still in the future.
    pub fn is_ahead_of(&self, rules: &Rules, clock: &dyn WallClock) -> bool {
        let wall_day = self.wall_day(rules, clock);
        self.account.last_today > wall_day.plus(MOST_DAYS_AHEAD)
            || !self.history.is_open(wall_day.month())
    }

    /// The checked or frozen days of the open months that have not begun in any zone.
    pub fn future_days(&self, rules: &Rules, clock: &dyn WallClock) -> Vec<Day> {
        let last_possible = self.wall_day(rules, clock).plus(MOST_DAYS_AHEAD);
        let marked = self.history.marked_days();
        marked.filter(|day| *day > last_possible).collect()
    }

    /// Today by the user's zone and day start, even if a later day is stored.
    pub fn wall_day(&self, rules: &Rules, clock: &dyn WallClock) -> Day {
        clock.day_in(self.account.settings.clock(rules))
    }
}

impl<'r> RulesEngine<'r> {
    /// Creates an engine with the user's today moved back to the wall clock's day. That day's month
    /// must be open.
    ///
    /// Frozen days and weeks that have not ended are unfrozen, and their freezes are refunded.
    /// Checked days stay, because their rewards have been paid.
    pub fn rewind(mut user: User, rules: &'r Rules, clock: &dyn WallClock) -> Self {
        let today = user.wall_day(rules, clock);
        user.account.last_today = today;
        user.history.drop_excuses_from(today);
        user.account.make_ups.rewind_to(today.month());
        user.account.streak_repairs.rewind_to(today.month());
        user.account.zone_changes.rewind_to(today.month());
        for count in user.account.purchases.values_mut() {
            count.rewind_to(today.month());
        }

        let mut engine = Self::unsettled(user, rules, clock);
        for day in engine.marked_days_from(engine.user.history.period_of(today).from) {
            engine.thaw_unended_period(day);
        }
        engine.finish_action();
        engine
    }

    /// A day that has ended stays frozen if it cost no freeze.
    fn thaw_unended_period(&mut self, day: Day) {
        let history = &self.user.history;
        let marks = history.marks(day.month());
        let is_free = marks.frozen_free.contains(day.offset());
        if !marks.frozen.contains(day.offset()) || (is_free && day < self.today) {
            return;
        }
        let (days, refund) = if is_free {
            (vec![day], Amounts::default())
        } else {
            let period = history.period_of(day).days();
            let days: Vec<Day> = period
                .filter(|day| history.is_frozen_at_a_cost(*day))
                .collect();
            let refund = refund_for(&days);
            (days, refund)
        };
        self.thaw(&days);
        let details = EventDetails::Corrected {
            days,
            status: Status::Missed,
            streak_length: 0,
        };
        self.record(details, refund);
    }

    /// Corrects every marked day after today to missed. What they earned is kept.
    pub fn clear_future_days(&mut self) {
        for day in self.marked_days_from(self.today.plus(1)) {
            self.set_by_operator(day, Status::Missed, &Reward::default());
        }
    }

    fn marked_days_from(&self, first: Day) -> Vec<Day> {
        let marked = self.user.history.marked_days();
        marked.filter(|day| *day >= first).collect()
    }
}
