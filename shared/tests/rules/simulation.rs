//! Applies the same steps to the real rules and to the naive model, for one user.

use daybit_shared::{
    Amounts, Bounded, Correction, Day, DayRange, DayStart, DaysToImport, Extreme, LocalClock,
    PausedBy, Percent, PreferencesChange, Prize, Refusal, Rules, RulesEngine, Status, Timestamp,
    UserBoost, WallClock,
};

use crate::clock::Clock;
use crate::naive::Naive;
use crate::random::{Step, first_day, offer};
use crate::store::Store;

pub(crate) struct Simulation {
    pub(crate) store: Store,
    pub(crate) naive: Naive,
    pub(crate) clock: Clock,
    zone: String,
    travels: bool,
}

/// No step reaches further back.
pub(crate) fn earliest_day() -> Day {
    first_day().plus(-150)
}

impl Simulation {
    pub(crate) fn run(rules: Rules, steps: Vec<Step>) -> Self {
        let mut simulation = Self::prepare(rules, &steps);
        for step in steps {
            simulation.apply(step);
        }
        simulation
    }

    pub(crate) fn prepare(rules: Rules, steps: &[Step]) -> Self {
        let mut simulation = Self {
            zone: rules.zone.clone(),
            travels: steps.iter().any(|step| matches!(step, Step::Travel { .. })),
            store: Store::new(rules.clone()),
            naive: Naive::new(rules, earliest_day(), first_day()),
            clock: Clock(first_day().utc_start()).plus_hours(12),
        };
        simulation
            .store
            .set_zone(simulation.zone.clone(), simulation.clock);
        // For a user with no days, a change of rules falls by their latest zone. The model does not
        // copy that, so a user who travels starts with one day.
        if simulation.travels {
            simulation.import(vec![earliest_day()], Status::Checked);
        }
        simulation
    }

    pub(crate) fn today(&self) -> Day {
        self.naive.today
    }

    pub(crate) fn read(&self) -> RulesEngine<'_> {
        self.store.read(self.clock)
    }

    pub(crate) fn apply(&mut self, step: Step) {
        let today = self.today();
        let from_today = |days_ahead: i64, length: i64| DayRange {
            from: today.plus(days_ahead),
            to: today.plus(days_ahead + length - 1),
        };
        match step {
            Step::CheckInDaily { days } => self.check_in_daily(days),
            Step::Wait { hours } => self.wait(hours),
            Step::MakeUp { days_ago } => self.make_up(today.plus(-days_ago)),
            Step::Correct {
                days_ago,
                correction,
            } => self.correct(today.plus(-days_ago), correction),
            Step::Import { days_ago, status } => {
                let days = days_ago.iter().map(|ago| today.plus(-ago));
                self.import(days.collect(), status);
            }
            Step::Adjust(amounts) => self.adjust(amounts),
            Step::Boost(percent) => self.boost(percent),
            Step::Buy => self.buy(),
            Step::Pause {
                days_ahead,
                length,
                by,
            } => self.pause(from_today(days_ahead, length), by),
            Step::EndPause => self.end_pause(),
            Step::DaysOff { days_ahead, length } => {
                let days = from_today(days_ahead, length);
                self.store.declare_days_off(days, self.clock);
                self.naive.declare_days_off(days);
            }
            Step::Late { minutes_ago } => self.check_in_late(minutes_ago),
            Step::Activity {
                minutes_ago,
                amount,
            } => self.add_activity(minutes_ago, amount),
            Step::Travel { hours_east } => self.travel(hours_east.to_string()),
            Step::SetEnd(days) => {
                self.change_rules(|rules| rules.ends = days.map(|days| today.plus(days)));
            }
            Step::SetRestDays(_) if self.naive.days.week.is_some() => {}
            Step::SetRestDays(days) => self.change_rules(|rules| rules.rest_days = days),
            Step::SetRepeatingPrize(points) => {
                self.change_rules(|rules| rules.rewards.every.set(2, Prize::points(points)));
            }
            // The model does not copy how a new zone moves an earlier change of goal to another day.
            Step::SetGoal(_) if self.travels => {}
            Step::SetGoal(goal) => self.change_rules(|rules| rules.goal = Some(Bounded::new(goal))),
            Step::ChooseGoal(_) if self.travels => {}
            Step::ChooseGoal(goal) => self.choose_goal(goal),
            Step::RepairStreak => self.repair_streak(),
            Step::UndoAndRepeatEachWrite { times } => self.store.repeats = times,
            Step::Settle => self.store.settle(self.clock),
            Step::CatchUp => self.store.catch_up(self.clock),
            Step::Archive => self.store.archive(self.clock),
        }
    }

    pub(crate) fn check_in_daily(&mut self, days: u32) {
        for day in 0..days {
            if day > 0 {
                self.wait(24);
            }
            let result = self.store.write(self.clock, |engine| engine.check_in(None));
            assert_eq!(code(result), self.naive.check_in());
        }
    }

    pub(crate) fn wait(&mut self, hours: i64) {
        self.clock = self.clock.plus_hours(hours);
        while self.today() < self.day_at(self.clock.0) {
            self.naive.midnight();
        }
    }

    fn travel(&mut self, zone: String) {
        self.store.set_zone(zone.clone(), self.clock);
        self.zone = zone;
        while self.today() < self.day_at(self.clock.0) {
            self.naive.skip_today();
        }
    }

    fn day_at(&self, instant: Timestamp) -> Day {
        let local = LocalClock {
            zone: &self.zone,
            day_start: DayStart::default(),
        };
        self.clock.day_at(instant, local)
    }

    fn make_up(&mut self, day: Day) {
        let result = self.store.write(self.clock, |engine| engine.make_up(day));
        assert_eq!(code(result), self.naive.make_up(day));
    }

    /// The instant and its day. It opens what a late write can reach.
    fn prepare_late_write(&mut self, minutes_ago: i64) -> (Timestamp, Day) {
        let at = self.clock.0.plus_seconds(-60 * minutes_ago);
        let day = self.day_at(at).min(self.today());
        self.store
            .reopen_if_closed(self.naive.days.period(day)[0].month());
        (at, day)
    }

    fn check_in_late(&mut self, minutes_ago: i64) {
        let (at, day) = self.prepare_late_write(minutes_ago);
        let clock = self.clock;
        let result = self.store.write(clock, |engine| {
            engine.check_in_at(at, None, &clock, &Extreme::Least)
        });
        assert_eq!(code(result), self.naive.check_in_late(day, minutes_ago));
    }

    fn add_activity(&mut self, minutes_ago: i64, amount: u32) {
        let (at, day) = self.prepare_late_write(minutes_ago);
        let clock = self.clock;
        let result = self.store.write(clock, |engine| {
            engine.add_activity(amount, Some(at), &clock, &Extreme::Least)
        });
        assert_eq!(
            code(result),
            self.naive.add_activity(day, minutes_ago, amount)
        );
    }

    fn choose_goal(&mut self, goal: Option<u32>) {
        let clock = self.clock;
        let change = PreferencesChange {
            goal: Some(goal.map(Bounded::new)),
            remind_at: None,
        };
        let chosen = self.store.act(clock, |engine| {
            engine.set_preferences(change, &clock, &Extreme::Least)
        });
        chosen.unwrap();
        self.naive.choose_goal(goal);
    }

    fn repair_streak(&mut self) {
        let offer = self.read().repair_offer();
        assert_eq!(
            offer.as_ref().map(|offer| &offer.days),
            self.naive.days_to_repair().as_ref()
        );
        let result = self.store.write(self.clock, |engine| {
            engine.repair_streak(None, &Extreme::Least)
        });
        if result.is_ok() {
            assert_eq!(
                Some(self.read().streak().current),
                offer.map(|offer| offer.streak)
            );
        }
        assert_eq!(code(result), self.naive.repair_streak());
    }

    fn pause(&mut self, days: DayRange, by: PausedBy) {
        // How long a pause that is over still counts as a repeat is left open.
        if days.to >= self.today() {
            let result = self.store.act(self.clock, |engine| engine.pause(days, by));
            assert_eq!(code(result), self.naive.pause(days, by));
        }
    }

    fn end_pause(&mut self) {
        let Some(pause) = self.read().pauses().next() else {
            return;
        };
        let ended = self
            .store
            .act(self.clock, |engine| engine.end_pause(pause.from));
        ended.unwrap();
        self.naive.end_pause(pause.from);
    }

    fn correct(&mut self, day: Day, correction: Correction) {
        self.store.reopen_if_closed(day.month());
        let corrected = self
            .store
            .act(self.clock, |engine| engine.correct(day, correction));
        corrected.unwrap();
        self.naive.set(day, correction.status());
        if correction == Correction::Missed {
            self.naive.activity.remove(&day);
        }
    }

    fn import(&mut self, days: Vec<Day>, status: Status) {
        self.store.reopen();
        for &day in &days {
            let old = self.naive.days.status(day);
            let is_new = match status {
                Status::Checked => true,
                Status::Frozen => !old.is_some_and(Status::is_marked),
                _ => old.is_none(),
            };
            if is_new {
                self.naive.set(day, status);
            }
        }
        let mut import = DaysToImport::default();
        match status {
            Status::Checked => import.checked = days,
            Status::Frozen => import.frozen = days,
            _ => import.excused = days,
        }
        self.store.act(self.clock, |engine| engine.import(&import));
    }

    fn adjust(&mut self, amounts: Amounts) {
        let result = self
            .store
            .write(self.clock, |engine| engine.adjust(amounts.clone()));
        let balances = self.naive.balances.plus(&amounts);
        let has_items = balances.items.iter().all(|(_, count)| count >= 0);
        let is_allowed =
            balances.points >= 0 && balances.freezes >= 0 && balances.cards >= 0 && has_items;
        assert_eq!(result.is_ok(), is_allowed);
        if is_allowed {
            self.naive.balances = balances;
        }
    }

    fn change_rules(&mut self, change: impl FnOnce(&mut Rules)) {
        change(&mut self.naive.rules);
        self.naive.note_records();
        self.store
            .change_rules(self.naive.rules.clone(), self.clock);
    }

    fn buy(&mut self) {
        let id = "freeze".parse().unwrap();
        let result = self.store.write(self.clock, |engine| {
            engine.buy(&id, &offer(), None, &Extreme::Least)
        });
        assert_eq!(code(result), self.naive.buy(&offer()));
    }

    fn boost(&mut self, percent: Percent) {
        let clock = self.clock;
        let boost = UserBoost {
            percent,
            until: None,
        };
        self.store
            .act(clock, |engine| engine.set_boost(boost, &clock));
        self.naive.boost = Some(percent.get());
    }

    /// The days whose status is not the model's, each with both.
    pub(crate) fn wrong_days(&mut self) -> Vec<(Day, Option<Status>, Option<Status>)> {
        self.store.reopen();
        let engine = self.read();
        let statuses = |day| {
            let found = Some(engine.status(day)).filter(|status| status.is_in_run());
            (day, found, self.naive.days.status(day))
        };
        let days = earliest_day().through(self.today()).map(statuses);
        days.filter(|(_, found, wanted)| found != wanted).collect()
    }
}

fn code<T>(result: Result<T, Refusal>) -> Result<(), &'static str> {
    result.map(drop).map_err(Refusal::code)
}
