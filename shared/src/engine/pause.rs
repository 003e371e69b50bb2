//! Setting and ending pauses.

use super::RulesEngine;
use super::rewind::MOST_DAYS_AHEAD;
use crate::{Amounts, Day, DayRange, EventDetails, Month, Pause, PausedBy, Refusal};

/// The limit on pauses that are not over yet. It is more than a user can fit into a year.
const MOST_PAUSES: usize = 400;

impl PausedBy {
    /// How far ahead of today a pause may end.
    fn most_days_ahead(self) -> u32 {
        match self {
            Self::User => 366,
            Self::Operator => 3660,
        }
    }
}

impl RulesEngine<'_> {
    /// Setting the same range again changes nothing.
    pub fn pause(&mut self, days: DayRange, by: PausedBy) -> Result<(), Refusal> {
        let today = self.today;
        let pauses = &self.user.account.pauses;
        if days.to < days.from {
            return Err(Refusal::PauseBackwards);
        }
        if pauses.ranges().any(|other| other == days) {
            return Ok(());
        }
        if days.from < today {
            return Err(Refusal::PauseInPast { today });
        }
        if let Some(other) = pauses.overlapping(days) {
            return Err(Refusal::PauseOverlaps { other });
        }
        let last = today.plus(by.most_days_ahead().into());
        if days.to > last {
            return Err(Refusal::PauseTooFar { last });
        }
        if by == PausedBy::User {
            self.require_allowance(days)?;
        }
        if pauses.not_over_by(today).count() >= MOST_PAUSES {
            return Err(Refusal::TooManyPauses { most: MOST_PAUSES });
        }

        let pauses = &mut self.user.account.pauses;
        // A first zone can still bring back the last few days.
        pauses.forget_before(today.plus(-MOST_DAYS_AHEAD));
        pauses.add(Pause { days, by });
        self.record(EventDetails::PauseSet { days }, Amounts::default());
        self.finish_action();
        Ok(())
    }

    /// Each day counts against the allowance of its own calendar year.
    fn require_allowance(&self, days: DayRange) -> Result<(), Refusal> {
        for day in days
            .from
            .month()
            .through(days.to.month())
            .map(Month::first_day)
        {
            let wanted = DayRange::year_of(day).overlap(days);
            let left = self.pause_days_left_in_year_of(day);
            if wanted.is_some_and(|wanted| wanted.length() > left) {
                let year = day.month().year();
                return Err(Refusal::NoPauseDaysLeft { left, year });
            }
        }
        Ok(())
    }

    /// Takes today and later days out of the pause that starts on `from`.
    pub fn end_pause(&mut self, from: Day) -> Result<(), Refusal> {
        let pauses = &mut self.user.account.pauses;
        let pause = pauses.ranges().find(|days| days.from == from);
        let pause = pause.ok_or(Refusal::UnknownPause { from })?;
        let from_today = DayRange {
            from: self.today,
            to: Day::LAST,
        };
        if let Some(days) = pause.overlap(from_today) {
            pauses.cut_from(days.from);
            self.record(EventDetails::PauseEnded { days }, Amounts::default());
            self.finish_action();
        }
        Ok(())
    }

    /// Those that are not over yet.
    pub fn pauses(&self) -> impl Iterator<Item = DayRange> {
        self.user.account.pauses.not_over_by(self.today)
    }

    /// How many more days the user may pause in this calendar year.
    pub fn pause_days_left(&self) -> u32 {
        self.pause_days_left_in_year_of(self.today)
    }

    pub(super) fn pause_days_left_in_year_of(&self, day: Day) -> u32 {
        let used = self.user.account.pauses.used_within(DayRange::year_of(day));
        self.rules.pause_days_per_year.get().saturating_sub(used)
    }
}
