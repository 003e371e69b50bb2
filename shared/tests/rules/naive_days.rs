//! Streaks, found by walking the calendar one day at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use daybit_shared::{Day, Status, Streak, StreakUnit, WeekRule};

#[derive(Clone, Debug, Default)]
pub(crate) struct Days {
    /// Those that are checked or frozen.
    pub(crate) marked: BTreeMap<Day, Status>,
    /// Those that have ended, and needed no check-in.
    pub(crate) excused: BTreeSet<Day>,
    pub(crate) week: Option<WeekRule>,
}

/// The first day of each of its days or weeks, oldest first.
pub(crate) type Run = Vec<Day>;

impl Days {
    /// The day by itself, or its whole week.
    pub(crate) fn period(&self, day: Day) -> Vec<Day> {
        let Some(week) = self.week else {
            return vec![day];
        };
        let mut backwards = iter::successors(Some(day), |day| day.previous());
        let first = backwards.find(|day| day.weekday() == week.start).unwrap();
        first.through(first.plus(6)).collect()
    }

    pub(crate) fn goal(&self) -> usize {
        self.week.map_or(1, |week| week.goal as usize)
    }

    /// Of the day's period, as far as `last`.
    pub(crate) fn checked_by(&self, day: Day, last: Day) -> usize {
        let period = self.period(day).into_iter();
        period
            .filter(|day| *day <= last && self.is_checked(*day))
            .count()
    }

    fn is_met(&self, day: Day) -> bool {
        self.checked_by(day, Day::LAST) >= self.goal()
    }

    /// Whether the day's period is met or kept.
    pub(crate) fn holds(&self, day: Day) -> bool {
        let period = self.period(day).into_iter();
        period.filter(|day| self.is_covered(*day)).count() >= self.goal()
    }

    /// Those that hold a checked or frozen day.
    pub(crate) fn runs(&self) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for &day in self.marked.keys() {
            let is_taken = |run: &Run| run.last() >= Some(&self.period(day)[0]);
            if !runs.last().is_some_and(is_taken) && self.holds(day) {
                runs.push(self.run_of(day));
            }
        }
        runs
    }

    pub(crate) fn length(&self, run: &[Day]) -> u32 {
        run.iter().filter(|day| self.is_met(**day)).count() as u32
    }

    /// Empty for a day whose period is in no run.
    pub(crate) fn run_of(&self, day: Day) -> Run {
        let period = self.period(day);
        let step = period.len() as i64;
        if !self.holds(day) {
            return Vec::new();
        }
        let mut first = period[0];
        while self.holds(first.plus(-step)) {
            first = first.plus(-step);
        }
        let onwards = iter::successors(Some(first), |day| Some(day.plus(step)));
        onwards.take_while(|day| self.holds(*day)).collect()
    }

    /// The length of the run that ends just before the day's period.
    pub(crate) fn length_before(&self, day: Day) -> u32 {
        let first = self.period(day)[0];
        let mut run = self.run_of(first.plus(-1));
        run.retain(|other| *other < first);
        self.length(&run)
    }

    pub(crate) fn is_covered(&self, day: Day) -> bool {
        self.marked.contains_key(&day) || self.excused.contains(&day)
    }

    pub(crate) fn is_checked(&self, day: Day) -> bool {
        self.marked
            .get(&day)
            .is_some_and(|status| status.is_checked())
    }

    pub(crate) fn status(&self, day: Day) -> Option<Status> {
        let excused = self.excused.contains(&day).then_some(Status::Excused);
        self.marked.get(&day).copied().or(excused)
    }

    pub(crate) fn last_checked(&self) -> Option<Day> {
        self.marked
            .keys()
            .copied()
            .rfind(|day| self.is_checked(*day))
    }

    pub(crate) fn streak_as_of(&self, day: Day) -> u32 {
        if self.week.is_none() && !self.is_covered(day) {
            return 0;
        }
        self.current(day)
    }

    /// Today's period is open until it is met.
    pub(crate) fn current(&self, today: Day) -> u32 {
        self.length_before(today) + u32::from(self.checked_by(today, today) >= self.goal())
    }

    pub(crate) fn total(&self) -> u32 {
        self.marked
            .values()
            .filter(|status| status.is_checked())
            .count() as u32
    }

    pub(crate) fn longest(&self) -> u32 {
        let runs = self.runs();
        runs.iter().map(|run| self.length(run)).max().unwrap_or(0)
    }

    /// How many laps of this length all the runs hold together.
    pub(crate) fn laps(&self, length: u32) -> u32 {
        self.runs()
            .iter()
            .map(|run| self.length(run) / length)
            .sum()
    }

    pub(crate) fn streak(&self, today: Day) -> Streak {
        Streak {
            current: self.current(today),
            longest: self.longest(),
            total: self.total(),
            unit: StreakUnit::of(self.week),
        }
    }
}
