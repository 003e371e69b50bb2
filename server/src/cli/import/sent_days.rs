//! The days that a dry run has sent so far.
//!
//! A dry run stores nothing, so the server would count a day as new in every batch that has it.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use daybit_shared::{Day, DaySet, Month, wire::ImportUser};

#[derive(Default)]
pub(super) struct SentDays {
    hasher: RandomState,
    sent: HashMap<UserMonth, DaySet>,
}

/// A hash of a user's id and a month, which takes far less memory than the two.
#[derive(PartialEq, Eq, Hash)]
struct UserMonth(u64);

impl SentDays {
    /// Takes out the days that an earlier call had, and says how many.
    pub(super) fn drop_repeats(&mut self, import: &mut ImportUser) -> u64 {
        let user = &*import.user;
        let mut lists = [&mut import.days, &mut import.frozen, &mut import.excused];
        let mut repeats = 0;
        for list in &mut lists {
            repeats += list.extract_if(.., |day| self.has(user, *day)).count() as u64;
        }
        for day in lists.iter().flat_map(|list| list.iter()) {
            let key = self.key(user, day.month());
            self.sent.entry(key).or_default().insert(day.offset());
        }
        repeats
    }

    fn has(&self, user: &str, day: Day) -> bool {
        let days = self.sent.get(&self.key(user, day.month()));
        days.is_some_and(|days| days.contains(day.offset()))
    }

    fn key(&self, user: &str, month: Month) -> UserMonth {
        UserMonth(self.hasher.hash_one((user, month.first_day())))
    }
}
