//! What earlier versions of the rules still decide.
//!
//! Most users are brought up to date only when they are next read, which may be long after a change
//! of the rules. The result has to be the same as if that had happened at the change.

use std::{mem, sync::Arc};

use crate::{Bounded, Day, DayStart, DaysOffId, RestDays, Rules, Timestamp};

/// Which days needed a check-in before a change. It still applies to the days that had
/// ended by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastCalendar {
    pub changed_at: Timestamp,
    pub ends: Option<Day>,
    pub rest_days: RestDays,
}

/// The goal before a change. A late activity for a day that had ended by then goes by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastGoal {
    pub changed_at: Timestamp,
    pub goal: Option<u32>,
}

/// The default clock before a change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastClock {
    pub changed_at: Timestamp,
    pub zone: String,
    pub day_start: DayStart,
    pub user_zones: bool,
}

/// The prizes and the rest days before a change. Days off that were declared by then still pay those.
#[derive(Debug, PartialEq, Eq)]
pub struct PastPrizes {
    last_days_off: DaysOffId,
    rules: Rules,
}

/// When the rules changed.
#[derive(Clone, Copy)]
pub struct RuleChange {
    pub at: Timestamp,
    /// The latest days off that had been declared by then.
    pub last_days_off: Option<DaysOffId>,
}

impl Rules {
    /// Replaces these rules with `next`, and remembers the parts of them that still apply.
    pub fn change_to(&mut self, next: Self, change: RuleChange) {
        let mut old = mem::replace(self, next);
        self.past_calendars = mem::take(&mut old.past_calendars);
        self.past_goals = mem::take(&mut old.past_goals);
        self.past_prizes = mem::take(&mut old.past_prizes);
        self.past_clocks = mem::take(&mut old.past_clocks);
        self.days_off = mem::take(&mut old.days_off);
        if self.ends != old.ends || self.rest_days != old.rest_days {
            self.past_calendars.push(PastCalendar {
                changed_at: change.at,
                ends: old.ends,
                rest_days: old.rest_days,
            });
        }
        if self.goal != old.goal {
            self.past_goals.push(PastGoal {
                changed_at: change.at,
                goal: old.goal.map(Bounded::get),
            });
        }
        let pays_alike = self.rewards == old.rewards
            && self.freezes == old.freezes
            && self.rest_days == old.rest_days;
        let already_kept = self.past_prizes.last().map(|past| past.last_days_off);
        if let Some(last_days_off) = change.last_days_off
            && change.last_days_off > already_kept
            && !pays_alike
        {
            let rules = old;
            self.past_prizes.push(Arc::new(PastPrizes {
                last_days_off,
                rules,
            }));
        }
    }

    /// Rules with the prizes that stood when these days off were declared.
    pub(crate) fn as_of(&self, days_off: DaysOffId) -> &Self {
        let mut past = self.past_prizes.iter();
        let then = past.find(|past| days_off <= past.last_days_off);
        then.map_or(self, |past| &past.rules)
    }
}
