//! What earlier rules still decide. A change acts as if every user had been brought up to date at
//! that instant, though most are brought up to date only later.

use std::mem;

use crate::{Day, RestDays, Rules, Timestamp};

/// Which days needed a check-in before a change. The days that had ended by then keep that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastCalendar {
    pub changed_at: Timestamp,
    pub ends: Option<Day>,
    pub rest_days: RestDays,
}

impl Rules {
    /// Takes on `next`, and keeps what still counts of the rules that it replaces.
    pub fn change_to(&mut self, next: Self, changed_at: Timestamp) {
        let old = mem::replace(self, next);
        self.past_calendars = old.past_calendars;
        if self.ends != old.ends || self.rest_days != old.rest_days {
            self.past_calendars.push(PastCalendar {
                changed_at,
                ends: old.ends,
                rest_days: old.rest_days,
            });
        }
    }
}
