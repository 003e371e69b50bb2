//! What there is to tell a user. The server decides when.

use std::iter;

use super::RulesEngine;
use crate::{Day, PeriodStatus, RemindAt, StreakBreak, TimeOfDay};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reminder {
    pub streak_length: u32,
    /// There is a streak, and no freeze would save it.
    pub at_risk: bool,
}

impl RulesEngine<'_> {
    /// `None` if the track has no reminders, or the user wants none.
    pub fn reminder_time(&self) -> Option<TimeOfDay> {
        let tracks_own = self.rules.notices.remind_at?;
        let account = &self.user.account;
        match account.preferences.remind_at.or(account.settings.remind_at) {
            None => Some(tracks_own),
            Some(RemindAt::Time(time)) => Some(time),
            Some(RemindAt::Off) => None,
        }
    }

    /// Today's reminder. `None` if today needs no check-in, or the user is no longer reminded.
    pub fn reminder(&self) -> Option<Reminder> {
        let is_due = self.is_today_needed() && self.may_remind_on(self.today);
        let streak_length = self.user.history.current(self.today);
        is_due.then_some(Reminder {
            streak_length,
            at_risk: streak_length > 0 && self.user.account.balances.freezes <= 0,
        })
    }

    /// False if neither that day nor a later one has a reminder, unless the user writes again.
    pub fn may_remind_on(&self, day: Day) -> bool {
        let days = i64::from(self.rules.notices.remind_for_days.get());
        let has_come_lately = self
            .last_checked()
            .is_some_and(|last| day.days_since(last) <= days);
        let has_streak = self.user.history.current(self.today) > 0;
        (has_streak || has_come_lately) && !self.rules.has_ended_by(day)
    }

    /// The streaks that the user has lost, latest first. One that ended with its track does not
    /// count.
    pub fn lost_streaks(&self) -> impl Iterator<Item = StreakBreak> {
        let history = &self.user.history;
        let latest = history.last_break(self.today);
        iter::successors(latest, |later| history.last_break(later.missed))
            .filter(|lost| !self.rules.has_ended_by(lost.missed))
    }

    /// The first day whose end may cost the streak, or a freeze. `None` if none can.
    pub fn next_day_at_stake(&self) -> Option<Day> {
        let history = &self.user.history;
        let mut last_day = history.period_of(self.today).to;
        if history.period_status(self.today) != PeriodStatus::Short {
            last_day = history.period_of(last_day.next()?).to;
        }
        let has_streak = history.current(self.today) > 0;
        (has_streak && !self.rules.has_ended_by(last_day)).then_some(last_day)
    }
}
