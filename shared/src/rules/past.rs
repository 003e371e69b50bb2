//! What earlier rules still decide. A change acts as if every user had been brought up to date at
//! that instant, though most are brought up to date only later.

use std::{mem, sync::Arc};

use crate::{Day, DaysOffId, RestDays, Rules, Timestamp};

/// Which days needed a check-in before a change. The days that had ended by then keep that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastCalendar {
    pub changed_at: Timestamp,
    pub ends: Option<Day>,
    pub rest_days: RestDays,
}

/// The prizes before a change. Days off that were declared by then still pay those.
#[derive(Debug, PartialEq, Eq)]
pub struct PastPrizes {
    last_days_off: DaysOffId,
    rules: Rules,
}

/// When the rules changed.
#[derive(Clone, Copy)]
pub struct RuleChange {
    pub at: Timestamp,
    /// The latest that had been declared by then.
    pub last_days_off: Option<DaysOffId>,
}

impl Rules {
    /// Takes on `next`, and keeps what still counts of the rules that it replaces.
    pub fn change_to(&mut self, next: Self, change: RuleChange) {
        let mut old = mem::replace(self, next);
        self.past_calendars = mem::take(&mut old.past_calendars);
        self.past_prizes = mem::take(&mut old.past_prizes);
        self.days_off = mem::take(&mut old.days_off);
        if self.ends != old.ends || self.rest_days != old.rest_days {
            self.past_calendars.push(PastCalendar {
                changed_at: change.at,
                ends: old.ends,
                rest_days: old.rest_days,
            });
        }
        let already_kept = self.past_prizes.last().map(|past| past.last_days_off);
        if let Some(last_days_off) = change.last_days_off
            && change.last_days_off > already_kept
            && (self.rewards != old.rewards || self.freezes != old.freezes)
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
