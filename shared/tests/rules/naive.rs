//! The rules as docs/rules.md words them: no bits, no summary, and a job that runs every midnight.

use std::collections::BTreeSet;

use daybit_shared::{Amounts, Day, Rules, Status};

use crate::naive_days::Days;

#[derive(Debug, Default)]
pub(crate) struct Naive {
    rules: Rules,
    pub(crate) today: Day,
    pub(crate) days: Days,
    pub(crate) balances: Amounts,
    revoked: BTreeSet<Day>,
    best_streak: u32,
    make_ups_used: u32,
}

impl Naive {
    pub(crate) fn new(rules: Rules, today: Day) -> Self {
        Self {
            rules,
            today,
            ..Self::default()
        }
    }

    pub(crate) fn midnight(&mut self) {
        if !self.days.is_in_run(self.today)
            && self.balances.freezes > 0
            && self.days.streak(self.today).current > 0
        {
            self.balances.freezes -= 1;
            self.days.0.insert(self.today, Status::Frozen);
        }
        self.today = self.today.plus(1);
        if self.today.number() == 1 {
            self.make_ups_used = 0;
        }
    }

    pub(crate) fn check_in(&mut self) {
        if !self.days.is_checked(self.today) {
            self.earn(self.today, Status::Checked);
        }
    }

    /// A refusal is its code.
    pub(crate) fn make_up(&mut self, day: Day) -> Result<(), &'static str> {
        let rules = &self.rules.make_up;
        if day >= self.today {
            return Err("day_not_past");
        }
        if self.today.days_since(day) > rules.window_days.into() {
            return Err("outside_window");
        }
        if self.days.is_checked(day) {
            return Ok(());
        }
        let has_allowance = self.make_ups_used < rules.per_month;
        if has_allowance && self.balances.points >= rules.cost.into() {
            self.make_ups_used += 1;
            self.balances.points -= i64::from(rules.cost);
        } else if self.balances.cards > 0 {
            self.balances.cards -= 1;
        } else if has_allowance {
            return Err("not_enough_points");
        } else {
            return Err("no_make_ups_left");
        }
        self.earn(day, Status::MadeUp);
        Ok(())
    }

    fn earn(&mut self, day: Day, status: Status) {
        let old_days = self.days.clone();
        let old_best = self.best_streak;
        self.set(day, status);
        if self.revoked.contains(&day) {
            return;
        }
        let run = self.days.run_of(day);
        let length = self.days.length(&run);
        let completes_lap = |lap: u32| lap > 0 && length / lap > laps_within(&old_days, &run, lap);

        if status == Status::Checked {
            self.balances.points += i64::from(self.daily_points(length));
        }
        for milestone in &self.rules.points.milestones.0 {
            if old_best < milestone.days && milestone.days <= length {
                self.balances.points += i64::from(milestone.points);
            }
        }
        for lap in &self.rules.points.every.0 {
            if completes_lap(lap.days) {
                self.balances.points += i64::from(lap.points);
            }
        }
        let freezes = &self.rules.freezes;
        if completes_lap(freezes.earn_every) && self.balances.freezes < freezes.max_held.into() {
            self.balances.freezes += 1;
        }
    }

    fn daily_points(&self, streak: u32) -> u32 {
        let ladder = &self.rules.points.daily;
        let rung = streak as usize - 1;
        if self.rules.points.cycle {
            ladder[rung % ladder.len()]
        } else {
            ladder[rung.min(ladder.len() - 1)]
        }
    }

    /// Pays nothing, as for a correction or an import.
    pub(crate) fn set(&mut self, day: Day, status: Status) {
        if self.days.is_checked(day) {
            if status.is_checked() {
                return;
            }
            self.revoked.insert(day);
        }
        if status == Status::Missed {
            self.days.0.remove(&day);
        } else {
            self.days.0.insert(day, status);
        }
        let longest = self.days.streak(self.today).longest;
        self.best_streak = self.best_streak.max(longest);
    }
}

/// The laps held by those runs of `old_days` that `new_run` has taken in.
fn laps_within(old_days: &Days, new_run: &[Day], lap: u32) -> u32 {
    let mut laps = 0;
    for old_run in old_days.runs() {
        if new_run.contains(&old_run[0]) {
            laps += old_days.length(&old_run) / lap;
        }
    }
    laps
}
