//! The rules as docs/rules.md words them: no bits, no summary, and a job that runs every midnight.

use std::collections::{BTreeMap, BTreeSet};

use daybit_shared::{Amounts, Day, Rules, Status, Streak};

#[derive(Clone, Debug, Default)]
pub(crate) struct Days(pub(crate) BTreeMap<Day, Status>);

impl Days {
    /// Each run's days, oldest first.
    fn runs(&self) -> Vec<Vec<Day>> {
        let days: Vec<_> = self.0.keys().copied().collect();
        days.chunk_by(|day, next| next.days_since(*day) == 1)
            .map(<[_]>::to_vec)
            .collect()
    }

    fn length(&self, days: &[Day]) -> u32 {
        days.iter().filter(|day| self.is_checked(**day)).count() as u32
    }

    fn run_of(&self, day: Day) -> Vec<Day> {
        self.runs()
            .into_iter()
            .find(|run| run.contains(&day))
            .unwrap_or_default()
    }

    pub(crate) fn is_checked(&self, day: Day) -> bool {
        self.0.get(&day).is_some_and(|status| status.is_checked())
    }

    pub(crate) fn as_of(&self, day: Day) -> u32 {
        self.length(
            &self
                .run_of(day)
                .into_iter()
                .filter(|other| *other <= day)
                .collect::<Vec<_>>(),
        )
    }

    pub(crate) fn streak(&self, today: Day) -> Streak {
        let lengths: Vec<_> = self.runs().iter().map(|run| self.length(run)).collect();
        let current = self.length(&self.run_of(if self.0.contains_key(&today) {
            today
        } else {
            today.plus(-1)
        }));
        Streak {
            current,
            longest: lengths.iter().copied().max().unwrap_or(0),
            total: lengths.iter().sum(),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Naive {
    pub(crate) rules: Rules,
    pub(crate) today: Day,
    pub(crate) days: Days,
    pub(crate) balances: Amounts,
    revoked: BTreeSet<Day>,
    best: u32,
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
        if !self.days.0.contains_key(&self.today)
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

    pub(crate) fn make_up(&mut self, day: Day) -> Result<(), &'static str> {
        let rules = &self.rules.make_up;
        let has_allowance = self.make_ups_used < rules.per_month;
        if day >= self.today {
            return Err("day_not_past");
        } else if self.today.days_since(day) > rules.window_days.into() {
            return Err("outside_window");
        } else if self.days.is_checked(day) {
            return Ok(());
        } else if has_allowance && self.balances.points >= rules.cost.into() {
            self.make_ups_used += 1;
            self.balances.points -= i64::from(rules.cost);
        } else if self.balances.cards > 0 {
            self.balances.cards -= 1;
        } else {
            return Err(if has_allowance {
                "not_enough_points"
            } else {
                "no_make_ups_left"
            });
        }
        self.earn(day, Status::MadeUp);
        Ok(())
    }

    fn earn(&mut self, day: Day, status: Status) {
        let (before, best) = (self.days.clone(), self.best);
        self.set(day, status);
        if self.revoked.contains(&day) {
            return;
        }
        let (
            run,
            Rules {
                points, freezes, ..
            },
        ) = (self.days.run_of(day), &self.rules);
        let length = self.days.length(&run);
        let old_laps = |lap| {
            before
                .runs()
                .iter()
                .filter(|old| run.contains(&old[0]))
                .map(|old| before.length(old) / lap)
                .sum()
        };
        let completes = |lap: u32| lap > 0 && length / lap > old_laps(lap);

        let step = length as usize - 1;
        let daily = if points.cycle {
            points.daily[step % points.daily.len()]
        } else {
            points.daily[step.min(points.daily.len() - 1)]
        };
        let milestones = points
            .milestones
            .0
            .iter()
            .filter(|prize| best < prize.days && prize.days <= length);
        let prizes: u32 = milestones
            .chain(points.every.0.iter().filter(|prize| completes(prize.days)))
            .map(|prize| prize.points)
            .sum();
        self.balances.points +=
            i64::from(prizes + if status == Status::Checked { daily } else { 0 });
        self.balances.freezes += i64::from(
            completes(freezes.earn_every) && self.balances.freezes < freezes.max_held.into(),
        );
    }

    /// A correction or an import.
    pub(crate) fn set(&mut self, day: Day, status: Status) {
        match (self.days.is_checked(day), status.is_checked()) {
            (true, true) => return,
            (true, false) => drop(self.revoked.insert(day)),
            (false, _) => {}
        }
        if status == Status::Missed {
            self.days.0.remove(&day)
        } else {
            self.days.0.insert(day, status)
        };
        self.best = self.best.max(self.days.streak(self.today).longest);
    }
}
