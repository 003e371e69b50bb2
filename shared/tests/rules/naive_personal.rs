//! The model's own goals and streak repairs.

use daybit_shared::{Day, Status};

use crate::naive::Naive;

impl Naive {
    pub(crate) fn choose_goal(&mut self, goal: Option<u32>) {
        if self.own_goal == goal {
            return;
        }
        self.own_goal = goal;
        let goal = self.goal();
        let Some(progress) = self.activity.get_mut(&self.today) else {
            return;
        };
        progress.goal = goal;
        let is_enough = progress.amount >= goal;
        if is_enough
            && !self.days.is_checked(self.today)
            && self.require_running(self.today).is_ok()
        {
            self.earn(self.today, Status::Checked);
        }
    }

    pub(crate) fn days_to_repair(&self) -> Option<Vec<Day>> {
        let within_days = self.rules.streak_repair?.within_days.get();
        self.require_running(self.today).ok()?;
        let recent = self
            .today
            .plus(-i64::from(within_days))
            .through(self.today.plus(-1));
        let missed = recent.filter(|day| !self.days.is_covered(*day));
        let days = Vec::from_iter(missed.skip_while(|day| self.days.length_before(*day) == 0));
        (!days.is_empty()).then_some(days)
    }

    /// A refusal is its code.
    pub(crate) fn repair_streak(&mut self) -> Result<(), &'static str> {
        let days = self.days_to_repair().ok_or("nothing_to_repair")?;
        let rules = self.rules.streak_repair.unwrap();
        if rules.per_month == Some(self.repairs_used) {
            return Err("limit_reached");
        }
        if self.balances.points < rules.price.into() {
            return Err("not_enough_points");
        }
        self.repairs_used += 1;
        self.balances.points -= i64::from(rules.price);
        for day in days {
            let before = self.clone();
            self.set(day, Status::Frozen);
            self.earn_for_joining(&before, day);
        }
        Ok(())
    }
}
