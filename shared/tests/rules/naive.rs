//! The rules as docs/rules.md words them: no bits, no summary, and a job that runs every midnight.

use std::collections::{BTreeMap, BTreeSet};

use daybit_shared::{Amounts, DailyBy, Day, Month, MonthGoal, Offer, Prize, Rules, Status};

use crate::naive_days::Days;

#[derive(Clone, Debug, Default)]
pub(crate) struct Naive {
    pub(crate) rules: Rules,
    pub(crate) today: Day,
    pub(crate) days: Days,
    pub(crate) balances: Amounts,
    pub(crate) boost: Option<u32>,
    revoked: BTreeSet<Day>,
    best_streak: u32,
    best_total: u32,
    best_in_month: BTreeMap<Month, u32>,
    make_ups_used: u32,
    purchases: u32,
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
            && self.rules.ends.is_none_or(|ends| self.today <= ends)
            && self.balances.freezes > 0
            && self.days.streak(self.today).current > 0
        {
            self.balances.freezes -= 1;
            self.days.0.insert(self.today, Status::Frozen);
        }
        self.today = self.today.plus(1);
        if self.today.number() == 1 {
            self.make_ups_used = 0;
            self.purchases = 0;
        }
    }

    pub(crate) fn check_in(&mut self) -> Result<(), &'static str> {
        if !self.days.is_checked(self.today) {
            self.require_running()?;
            self.earn(self.today, Status::Checked);
        }
        Ok(())
    }

    fn require_running(&self) -> Result<(), &'static str> {
        let starts = self.rules.starts.unwrap_or(Day::FIRST);
        let ends = self.rules.ends.unwrap_or(Day::LAST);
        if self.today < starts || self.today > ends {
            return Err("track_closed");
        }
        Ok(())
    }

    /// A refusal is its code.
    pub(crate) fn make_up(&mut self, day: Day) -> Result<(), &'static str> {
        let rules = &self.rules.make_up;
        self.require_running()?;
        if day >= self.today {
            return Err("day_not_past");
        }
        if self.today.days_since(day) > rules.window_days.into() || Some(day) < self.rules.starts {
            return Err("outside_window");
        }
        let mut up_to_it = self.days.0.range(..=day);
        if !rules.before_first && !up_to_it.any(|(_, status)| status.is_checked()) {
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

    pub(crate) fn buy(&mut self, offer: &Offer) -> Result<(), &'static str> {
        if self.rules.ends.is_some_and(|ends| ends < self.today) {
            return Err("track_closed");
        }
        let mut after = self.balances.plus(&offer.gives.least());
        after.points -= i64::from(offer.price);
        if offer.per_month == Some(self.purchases)
            || after.freezes > self.rules.freezes.max_held.into()
        {
            return Err("limit_reached");
        }
        if after.points < 0 {
            return Err("not_enough_points");
        }
        self.balances = after;
        self.purchases += 1;
        Ok(())
    }

    fn earn(&mut self, day: Day, status: Status) {
        let before = self.clone();
        self.set(day, status);
        if self.revoked.contains(&day) {
            return;
        }
        let most_freezes = i64::from(self.rules.freezes.max_held).max(self.balances.freezes);
        let mut earned = Amounts::default();
        for prize in self.prizes_since(&before, day) {
            earned.add(&prize.least());
        }
        let mut of_day = 100;
        for boost in &self.rules.boosts {
            if boost.from <= day && day <= boost.to {
                of_day = boost.percent.get();
            }
        }
        let of_user = self.boost.unwrap_or(100);
        earned.points = earned.points * i64::from(of_day) * i64::from(of_user) / 100 / 100;
        self.balances.add(&earned);
        self.balances.freezes = self.balances.freezes.min(most_freezes);
    }

    fn prizes_since(&self, before: &Self, day: Day) -> Vec<Prize> {
        let rewards = &self.rules.rewards;
        let run = self.days.run_of(day);
        let length = self.days.length(&run);
        let completes_lap =
            |lap: u32| lap > 0 && length / lap > laps_within(&before.days, &run, lap);
        let month = day.month();
        let month_count = self.count_in(month);
        let is_month_record = month_count > *before.best_in_month.get(&month).unwrap_or(&0);
        let total = self.days.streak(self.today).total;
        let is_total_record = total > before.best_total;

        let mut prizes = Vec::new();
        let mut give_if =
            |is_due: bool, prize: &Prize| prizes.extend(is_due.then(|| prize.clone()));
        match rewards.daily_by {
            DailyBy::Streak => give_if(day == self.today, self.rung(length)),
            DailyBy::Month => give_if(is_month_record, self.rung(month_count)),
            DailyBy::Total => give_if(is_total_record, self.rung(total)),
        }
        for (&days, prize) in rewards.milestones.iter() {
            give_if(before.best_streak < days && days <= length, prize);
        }
        for (&days, prize) in rewards.every.iter() {
            give_if(completes_lap(days), prize);
        }
        for (goal, prize) in rewards.monthly.iter() {
            let is_met = match *goal {
                MonthGoal::Days(days) => days == month_count,
                MonthGoal::Full => month.days().all(|day| self.days.is_checked(day)),
            };
            give_if(is_month_record && is_met, prize);
        }
        for (&days, prize) in rewards.totals.iter() {
            give_if(is_total_record && days == total, prize);
        }
        let freeze = Prize {
            freezes: 1,
            ..Prize::default()
        };
        give_if(completes_lap(self.rules.freezes.earn_every), &freeze);
        prizes
    }

    fn count_in(&self, month: Month) -> u32 {
        let checked = month.days().filter(|day| self.days.is_checked(*day));
        checked.count() as u32
    }

    fn rung(&self, count: u32) -> &Prize {
        let ladder = &self.rules.rewards.daily;
        let rung = count as usize - 1;
        if self.rules.rewards.cycle {
            &ladder[rung % ladder.len()]
        } else {
            &ladder[rung.min(ladder.len() - 1)]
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
        let streak = self.days.streak(self.today);
        self.best_streak = self.best_streak.max(streak.longest);
        self.best_total = self.best_total.max(streak.total);
        let count = self.count_in(day.month());
        let best = self.best_in_month.entry(day.month()).or_default();
        *best = count.max(*best);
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
