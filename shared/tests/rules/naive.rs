//! A naive model of the rules, as docs/reference/rules.md words them. It has no bits and no
//! summary, and runs a job every midnight.

use std::collections::{BTreeMap, BTreeSet};

use daybit_shared::{
    Amounts, DailyBy, Day, DayRange, GoalProgress, Month, MonthGoal, Offer, Pause, Prize, Rules,
    Status,
};

use crate::naive_days::Days;

#[derive(Clone, Debug, Default)]
pub(crate) struct Naive {
    pub(crate) rules: Rules,
    pub(crate) today: Day,
    pub(crate) days: Days,
    pub(crate) balances: Amounts,
    pub(crate) boost: Option<u32>,
    pub(crate) pauses: Vec<Pause>,
    pub(crate) days_off: Vec<DayRange>,
    /// The rest days that have ended.
    pub(crate) rested: BTreeSet<Day>,
    /// The frozen days on which a freeze was spent.
    pub(crate) paid_for: BTreeSet<Day>,
    pub(crate) activity: BTreeMap<Day, GoalProgress>,
    pub(crate) goals_at_midnight: BTreeMap<Day, u32>,
    pub(crate) own_goal: Option<u32>,
    pub(crate) repairs_used: u32,
    revoked: BTreeSet<Day>,
    best_streak: u32,
    best_total: u32,
    best_in_month: BTreeMap<Month, u32>,
    /// By each week's first day.
    best_in_week: BTreeMap<Day, u32>,
    /// The most laps that the history has held of each length, since that length first paid.
    pub(crate) most_laps: BTreeMap<u32, u32>,
    full_months: BTreeSet<Month>,
    make_ups_used: u32,
    purchases: u32,
}

impl Naive {
    /// The first rules reach back to `earliest`.
    pub(crate) fn new(rules: Rules, earliest: Day, today: Day) -> Self {
        let ended = earliest.through(today.plus(-1));
        let goals = ended
            .clone()
            .filter_map(|day| Some((day, rules.goal?.get())));
        let goals_at_midnight = goals.collect();
        let days = Days {
            excused: ended
                .filter(|day| rules.rest_days.contains(day.weekday()))
                .collect(),
            week: rules.week_rule(),
            ..Days::default()
        };
        Self {
            rules,
            today,
            rested: days.excused.clone(),
            goals_at_midnight,
            days,
            ..Self::default()
        }
    }

    pub(crate) fn advance_day(&mut self) {
        self.today = self.today.plus(1);
        if self.today.number() == 1 {
            self.make_ups_used = 0;
            self.purchases = 0;
            self.repairs_used = 0;
        }
    }

    pub(crate) fn check_in(&mut self) -> Result<(), &'static str> {
        if !self.days.is_checked(self.today) {
            self.require_running(self.today)?;
            self.earn(self.today, Status::Checked);
        }
        Ok(())
    }

    pub(crate) fn require_running(&self, day: Day) -> Result<(), &'static str> {
        let starts = self.rules.starts.unwrap_or(Day::FIRST);
        let ends = self.rules.ends.unwrap_or(Day::LAST);
        if day < starts || day > ends {
            return Err("track_closed");
        }
        Ok(())
    }

    /// A refusal is its code.
    pub(crate) fn make_up(&mut self, day: Day) -> Result<(), &'static str> {
        let rules = &self.rules.make_up;
        self.require_running(self.today)?;
        if day >= self.today {
            return Err("day_not_past");
        }
        if self.today.days_since(day) > rules.window_days.get().into()
            || Some(day) < self.rules.starts
        {
            return Err("outside_window");
        }
        let mut up_to_it = self.days.marked.range(..=day);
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
            || after.freezes > self.rules.freezes.max_held.get().into()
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

    pub(crate) fn earn(&mut self, day: Day, status: Status) {
        let before = self.clone();
        self.set(day, status);
        if status == Status::Checked {
            self.thaw(&before.paid_days_around(day));
        }
        if self.revoked.contains(&day) {
            return;
        }
        let mut prizes = self.prizes_for_the_run(&before, day);
        prizes.extend(self.prizes_for_the_day(&before, day, status));
        if self.has_just_become_full(&before, day.month()) {
            self.full_months.insert(day.month());
        }
        let mut of_day = 100;
        for boost in &self.rules.boosts {
            if boost.from <= day && day <= boost.to {
                of_day = boost.percent.get();
            }
        }
        let of_user = self.boost.unwrap_or(100);
        self.receive(&prizes, of_day * of_user);
    }

    /// Pays for a day off that joins two runs. No boost multiplies that.
    pub(crate) fn earn_for_joining(&mut self, before: &Self, day: Day) {
        if !self.revoked.contains(&day) {
            self.receive(&self.prizes_for_the_run(before, day), 100 * 100);
        }
        self.note_records();
    }

    /// Pays for each month that days off have made full since `before`.
    pub(crate) fn earn_for_full_months(&mut self, before: &Self, days: DayRange) {
        let prize = self.rules.rewards.monthly.get(&MonthGoal::Full).cloned();
        for month in days.from.month().through(days.to.month()) {
            if self.has_just_become_full(before, month) {
                self.receive(prize.as_slice(), 100 * 100);
                self.full_months.insert(month);
            }
        }
    }

    fn has_just_become_full(&self, before: &Self, month: Month) -> bool {
        self.is_full(month) && !before.is_full(month) && !before.full_months.contains(&month)
    }

    fn is_full(&self, month: Month) -> bool {
        let is_free = |day: Day| {
            let rests_ahead = day >= self.today && self.rules.rest_days.contains(day.weekday());
            let is_off = self.days_off.iter().any(|days| days.contains(day));
            self.rested.contains(&day) || rests_ahead || is_off
        };
        self.count_in(month) > 0
            && month
                .days()
                .all(|day| self.days.is_checked(day) || is_free(day))
    }

    pub(crate) fn note_records(&mut self) {
        self.best_streak = self.best_streak.max(self.days.longest());
        self.best_total = self.best_total.max(self.days.total());
        let lengths = self.rules.rewards.every.iter().map(|(length, _)| *length);
        for length in lengths
            .chain([self.rules.freezes.earn_every])
            .filter(|length| *length > 0)
        {
            let most = self.most_laps.entry(length).or_default();
            *most = self.days.laps(length).max(*most);
        }
    }

    fn receive(&mut self, prizes: &[Prize], percent_of_percent: u32) {
        let most_freezes = i64::from(self.rules.freezes.max_held.get()).max(self.balances.freezes);
        let mut earned = Amounts::default();
        for prize in prizes {
            earned.add(&prize.least());
        }
        earned.points = earned.points * i64::from(percent_of_percent) / 100 / 100;
        self.balances.add(&earned);
        self.balances.freezes = self.balances.freezes.min(most_freezes);
    }

    fn prizes_for_the_run(&self, before: &Self, day: Day) -> Vec<Prize> {
        let rewards = &self.rules.rewards;
        let run = self.days.run_of(day);
        let length = self.days.length(&run);
        let completes_lap = |interval: u32| {
            interval > 0
                && self.days.laps(interval) > *before.most_laps.get(&interval).unwrap_or(&0)
        };
        let mut prizes = Vec::new();
        for (&days, prize) in rewards.milestones.iter() {
            if before.best_streak < days && days <= length {
                prizes.push(prize.clone());
            }
        }
        for (&days, prize) in rewards.every.iter() {
            if completes_lap(days) {
                prizes.push(prize.clone());
            }
        }
        if completes_lap(self.rules.freezes.earn_every) {
            prizes.push(Prize {
                freezes: 1,
                ..Prize::default()
            });
        }
        prizes
    }

    fn prizes_for_the_day(&self, before: &Self, day: Day, status: Status) -> Vec<Prize> {
        let rewards = &self.rules.rewards;
        let streak_rung = match self.days.week {
            Some(_) => self.days.checked_by(day, Day::LAST) as u32,
            None => self.days.streak_as_of(day),
        };
        let week_record = before.best_in_week.get(&self.days.period(day)[0]);
        let is_new_rung = self.days.week.is_none() || streak_rung > *week_record.unwrap_or(&0);
        let month = day.month();
        let month_count = self.count_in(month);
        let is_month_record = month_count > *before.best_in_month.get(&month).unwrap_or(&0);
        let total = self.days.total();
        let is_total_record = total > before.best_total;

        let mut prizes = Vec::new();
        let mut give_if =
            |is_due: bool, prize: &Prize| prizes.extend(is_due.then(|| prize.clone()));
        match rewards.daily_by {
            DailyBy::Streak => give_if(
                status == Status::Checked && is_new_rung,
                self.rung(streak_rung),
            ),
            DailyBy::Month => give_if(is_month_record, self.rung(month_count)),
            DailyBy::Total => give_if(is_total_record, self.rung(total)),
        }
        for (goal, prize) in rewards.monthly.iter() {
            let is_met = match *goal {
                MonthGoal::Days(days) => is_month_record && days == month_count,
                MonthGoal::Full => self.has_just_become_full(before, month),
            };
            give_if(is_met, prize);
        }
        for (&days, prize) in rewards.totals.iter() {
            give_if(is_total_record && days == total, prize);
        }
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
        if self.days.marked.get(&day) == Some(&status) {
            return;
        }
        if self.days.is_checked(day) {
            if status.is_checked() {
                return;
            }
            self.revoked.insert(day);
            if self.is_full(day.month()) {
                self.full_months.insert(day.month());
            }
        }
        self.paid_for.remove(&day);
        if status == Status::Missed {
            self.days.marked.remove(&day);
        } else if status == Status::Excused {
            self.days.excused.insert(day);
        } else {
            self.days.marked.insert(day, status);
        }
        self.note_records();
        let in_week = self.days.checked_by(day, Day::LAST) as u32;
        let best = self
            .best_in_week
            .entry(self.days.period(day)[0])
            .or_default();
        *best = in_week.max(*best);
        let count = self.count_in(day.month());
        let best = self.best_in_month.entry(day.month()).or_default();
        *best = count.max(*best);
    }
}
