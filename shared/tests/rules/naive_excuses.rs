//! The model's midnights, pauses, days off and late check-ins.

use daybit_shared::{Day, DayRange, GoalProgress, Pause, PausedBy, Status};

use crate::naive::Naive;

impl Naive {
    pub(crate) fn midnight(&mut self) {
        self.excuse_today();
        self.spend_a_freeze();
        self.advance_day();
    }

    /// A new zone has jumped over today.
    pub(crate) fn skip_today(&mut self) {
        let today = self.today;
        self.excuse_today();
        if !self.days.is_covered(today) && self.days.current(today) > 0 && !self.has_ended() {
            self.days.marked.insert(today, Status::Frozen);
        }
        self.spend_a_freeze();
        self.advance_day();
    }

    fn excuse_today(&mut self) {
        let today = self.today;
        let goal = self.own_goal.or(self.rules.goal.map(|goal| goal.get()));
        self.goals_at_midnight
            .extend(goal.map(|goal| (today, goal)));
        let is_excused = self.rules.rest_days.contains(today.weekday())
            || self.pauses.iter().any(|pause| pause.days.contains(today))
            || self.days_off.iter().any(|days| days.contains(today));
        if self.rules.rest_days.contains(today.weekday()) {
            self.rested.insert(today);
        }
        if is_excused {
            self.days.excused.insert(today);
        }
    }

    fn spend_a_freeze(&mut self) {
        let today = self.today;
        let period = self.days.period(today);
        let ends_short = period.last() == Some(&today) && !self.days.holds(today);
        let can_spend = self.balances.freezes > 0 && !self.has_ended();
        if !ends_short || !can_spend || self.days.length_before(today) == 0 {
            return;
        }
        self.balances.freezes -= 1;
        for day in period {
            if !self.days.is_covered(day) {
                self.days.marked.insert(day, Status::Frozen);
                self.paid_for.insert(day);
            }
        }
    }

    fn has_ended(&self) -> bool {
        self.rules.ends.is_some_and(|ends| ends < self.today)
    }

    pub(crate) fn pause(&mut self, days: DayRange, by: PausedBy) -> Result<(), &'static str> {
        if self.pauses.iter().any(|pause| pause.days == days) {
            return Ok(());
        }
        if days.from < self.today {
            return Err("pause_in_past");
        }
        let is_paused = |day| self.pauses.iter().any(|pause| pause.days.contains(day));
        if days.days().any(is_paused) {
            return Err("pause_overlaps");
        }
        let mut with_it = self.clone();
        with_it.pauses.push(Pause { days, by });
        let is_overdrawn =
            |day| with_it.days_paused_in_year_of(day) > self.rules.pause_days_per_year.get();
        if days.days().any(is_overdrawn) {
            return Err("no_pause_days_left");
        }
        *self = with_it;
        Ok(())
    }

    pub(crate) fn days_paused_in_year_of(&self, day: Day) -> u32 {
        let own = self
            .pauses
            .iter()
            .filter(|pause| pause.by == PausedBy::User);
        let days = own.flat_map(|pause| pause.days.days());
        days.filter(|other| other.month().year() == day.month().year())
            .count() as u32
    }

    pub(crate) fn end_pause(&mut self, from: Day) {
        for pause in self
            .pauses
            .iter_mut()
            .filter(|pause| pause.days.from == from)
        {
            pause.days.to = self.today.plus(-1);
        }
        self.pauses.retain(|pause| pause.days.from <= pause.days.to);
    }

    pub(crate) fn declare_days_off(&mut self, days: DayRange) {
        let undeclared = self.clone();
        self.days_off.push(days);
        let today = self.today;
        for day in days.days().filter(|day| *day < today) {
            let before = self.clone();
            self.days.excused.insert(day);
            if self.days.status(day) == Some(Status::Frozen) && !self.paid_for.contains(&day) {
                self.days.marked.remove(&day);
            }
            let paid_for = self.paid_days_around(day);
            self.thaw(&paid_for);
            self.earn_for_joining(&before, day);
        }
        self.earn_for_full_months(&undeclared, days);
    }

    pub(crate) fn paid_days_around(&self, day: Day) -> Vec<Day> {
        let mut period = self.days.period(day);
        period.retain(|day| self.paid_for.contains(day));
        period
    }

    /// Clears the days of one period, and returns their freeze, if the period holds without them.
    pub(crate) fn thaw(&mut self, paid_for: &[Day]) {
        let mut without = self.days.clone();
        without
            .marked
            .retain(|day, status| status.is_checked() || !paid_for.contains(day));
        if paid_for.first().is_some_and(|day| without.holds(*day)) {
            self.days = without;
            self.paid_for.retain(|day| !paid_for.contains(day));
            self.balances.freezes += 1;
        }
    }

    /// `day` is that of the instant, which was so many minutes ago.
    pub(crate) fn check_in_late(&mut self, day: Day, minutes_ago: i64) -> Result<(), &'static str> {
        if minutes_ago < -5 {
            return Err("day_in_future");
        }
        if !self.days.is_checked(day) {
            self.require_in_time(day, minutes_ago)?;
            self.earn(day, Status::Checked);
        }
        Ok(())
    }

    pub(crate) fn add_activity(
        &mut self,
        day: Day,
        minutes_ago: i64,
        amount: u32,
    ) -> Result<(), &'static str> {
        if minutes_ago < -5 {
            return Err("day_in_future");
        }
        if let Err(code) = self.require_in_time(day, minutes_ago) {
            return self.days.is_checked(day).then_some(()).ok_or(code);
        }
        let goal = self
            .goals_at_midnight
            .get(&day)
            .copied()
            .unwrap_or(self.goal());
        let progress = self
            .activity
            .entry(day)
            .or_insert(GoalProgress { amount: 0, goal });
        progress.amount += amount;
        if progress.amount >= progress.goal && !self.days.is_checked(day) {
            self.earn(day, Status::Checked);
        }
        Ok(())
    }

    pub(crate) fn goal(&self) -> u32 {
        self.own_goal.unwrap_or(self.rules.goal.unwrap().get())
    }

    fn require_in_time(&self, day: Day, minutes_ago: i64) -> Result<(), &'static str> {
        if day != self.today && minutes_ago > self.rules.late_minutes.get().into() {
            return Err("too_late");
        }
        self.require_running(day)
    }
}
