//! Checking a day by the instant at which the check-in happened.

use super::{Outcome, RulesEngine};
use crate::{Day, Dispenser, Refusal, Timestamp, WallClock};

/// By how much another machine's clock may be ahead.
const CLOCK_SKEW_SECONDS: i64 = 5 * 60;

impl RulesEngine<'_> {
    /// Checks the day that `at` falls on. The months back to the start of that day's week must be
    /// open. `named` is the day that the caller believes it is.
    pub fn check_in_at(
        &mut self,
        at: Timestamp,
        named: Option<Day>,
        clock: &dyn WallClock,
        dispenser: &dyn Dispenser,
    ) -> Result<Outcome, Refusal> {
        let day = self.day_of(at, clock)?;
        if let Some(named) = named.filter(|named| *named != day) {
            return Err(Refusal::InstantOnAnotherDay { named, day });
        }
        if self.user.history.is_checked(day) {
            return Ok(Outcome::repeat(day));
        }
        self.require_in_time(day, at, clock)?;
        self.require_running_on(day)?;
        Ok(self.check_late(day, dispenser))
    }

    /// The user's day at that instant, or today if that is earlier.
    pub(super) fn day_of(&self, at: Timestamp, clock: &dyn WallClock) -> Result<Day, Refusal> {
        if self.rules.late_minutes.get() == 0 {
            return Err(Refusal::NothingMayBeLate);
        }
        if !clock.has_reached(at.plus_seconds(-CLOCK_SKEW_SECONDS)) {
            return Err(Refusal::InstantInFuture);
        }
        let local = self.user.account.settings.clock(self.rules);
        Ok(clock.day_at(at, local).min(self.today))
    }

    pub(super) fn require_in_time(
        &self,
        day: Day,
        at: Timestamp,
        clock: &dyn WallClock,
    ) -> Result<(), Refusal> {
        let minutes = self.rules.late_minutes.get();
        let first_too_late = at.plus_seconds(i64::from(minutes) * 60 + 1);
        if day != self.today && clock.has_reached(first_too_late) {
            return Err(Refusal::TooLate { day, minutes });
        }
        if !self.user.history.is_open(day.month()) {
            return Err(Refusal::DayForgotten { day });
        }
        Ok(())
    }

    /// Checks a past day or today, and refunds a freeze that this makes needless.
    pub(super) fn check_late(&mut self, day: Day, dispenser: &dyn Dispenser) -> Outcome {
        let thawed = self.needless_frozen_days(day);
        self.check_day(day, thawed, dispenser)
    }
}
