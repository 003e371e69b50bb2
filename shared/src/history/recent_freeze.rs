//! What freezes have lately done for a streak.

use std::iter;

use crate::{Day, DayRange, History, PeriodStatus, Status};

/// For how many days a freeze is still reported, once the user has checked in again.
const RECENT_DAYS: i64 = 7;

/// The latest frozen days, or the weeks that hold them. Only excused days lie between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecentFreeze {
    pub first: Day,
    pub last: Day,
    /// How many freezes they cost.
    pub spent: u32,
    /// The missed day, or the last of the short week, that ended the streak all the same.
    pub streak_ended: Option<Day>,
}

impl History {
    /// The latest freeze. `None` if it is over a week old and the user has checked a day between it
    /// and today.
    ///
    /// ```
    /// # use daybit_shared::*;
    /// let day = |number| Day::new(2026, 8, number).unwrap();
    /// let history = |checked: &[u32]| {
    ///     let checked = checked.iter().map(|number| number - 1).collect();
    ///     let marks = MonthMarks { checked, frozen: DaySet::from_iter([1, 2]), ..MonthMarks::default() };
    ///     History::new(Summary::default(), [(day(1).month(), marks)])
    /// };
    /// let saved = RecentFreeze { first: day(2), last: day(3), spent: 2, streak_ended: None };
    /// let ended = |number| Some(RecentFreeze { streak_ended: Some(day(number)), ..saved });
    /// assert_eq!(history(&[1]).recent_freeze(day(4)), Some(saved));
    /// assert_eq!(history(&[1, 30]).recent_freeze(day(30)), ended(4));
    /// assert_eq!(history(&[1, 4]).recent_freeze(day(10)), ended(5));
    /// assert_eq!(history(&[1, 4]).recent_freeze(day(11)), None);
    /// assert_eq!(history(&[]).recent_freeze(day(4)), None);
    /// ```
    pub fn recent_freeze(&self, today: Day) -> Option<RecentFreeze> {
        let last = self.last_frozen()?;
        let has_been_back = || last.until(today).any(|day| self.is_checked(day));
        if today.days_since(last) > RECENT_DAYS && has_been_back() {
            return None;
        }
        // A correction can freeze a day that follows no streak.
        if self.streak_as_of(last) == 0 {
            return None;
        }
        let backwards = iter::successors(Some(self.period_of(last)), |period| {
            Some(self.period_of(period.from.previous()?))
        });
        let is_kept = |period: &DayRange| {
            self.is_open(period.to.month()) && self.period_status(period.to) == PeriodStatus::Kept
        };
        let mut first = self.period_of(last).from;
        let mut spent = 0;
        for period in backwards.take_while(is_kept) {
            if period
                .days()
                .any(|day| self.status(day, today) == Status::Frozen)
            {
                first = period.from;
            }
            spent += u32::from(period.days().any(|day| self.is_frozen_at_a_cost(day)));
        }
        let ends_a_run = |day: &Day| {
            self.period_of(*day).to == *day && self.period_status(*day) == PeriodStatus::Short
        };
        Some(RecentFreeze {
            first,
            spent,
            last: self.period_of(last).to,
            streak_ended: last.until(today).find(ends_a_run),
        })
    }

    fn last_frozen(&self) -> Option<Day> {
        let mut latest_first = self.months.iter().rev();
        latest_first.find_map(|(month, marks)| month.day_at(marks.frozen.last_offset()?))
    }
}
