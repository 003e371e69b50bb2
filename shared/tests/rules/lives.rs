//! Random lives of one user, under random rules.

use std::collections::BTreeMap;

use daybit_shared::{
    Amounts, Correction, Day, Percent, Refusal, RewardRule, Rules, Status, UserBoost,
};
use proptest::prelude::*;

use crate::naive::Naive;
use crate::random::{Step, first_day, offer, rules, steps};
use crate::store::Store;

/// One user, kept both by the real rules and by the model.
struct Life {
    store: Store,
    naive: Naive,
}

impl Life {
    fn new(rules: Rules) -> Self {
        Self {
            store: Store::new(rules.clone()),
            naive: Naive::new(rules, first_day()),
        }
    }

    fn today(&self) -> Day {
        self.naive.today
    }

    fn take(&mut self, step: Step) {
        let today = self.today();
        match step {
            Step::CheckInDaily { days } => self.check_in_daily(days),
            Step::Wait { days } => self.wait(days),
            Step::MakeUp { days_ago } => self.make_up(today.plus(-days_ago)),
            Step::Correct {
                days_ago,
                correction,
            } => self.correct(today.plus(-days_ago), correction),
            Step::Import { days_ago } => {
                let days: Vec<Day> = days_ago.iter().map(|ago| today.plus(-ago)).collect();
                self.import(&days);
            }
            Step::Adjust(amounts) => self.adjust(amounts),
            Step::Boost(percent) => self.boost(percent),
            Step::Buy => self.buy(),
            Step::SetEnd(days) => self.set_end(days.map(|days| today.plus(days))),
            Step::Settle => self.store.settle(today),
            Step::Archive => self.store.archive(today),
        }
    }

    fn check_in_daily(&mut self, days: u32) {
        for day in 0..days {
            if day > 0 {
                self.naive.midnight();
            }
            let result = self.store.act(self.today(), |turn| turn.check_in(None));
            assert_eq!(
                result.map(drop).map_err(Refusal::code),
                self.naive.check_in()
            );
        }
    }

    fn wait(&mut self, days: u32) {
        for _ in 0..days {
            self.naive.midnight();
        }
    }

    fn make_up(&mut self, day: Day) {
        let result = self.store.act(self.today(), |turn| turn.make_up(day));
        assert_eq!(
            result.map(drop).map_err(Refusal::code),
            self.naive.make_up(day)
        );
    }

    fn correct(&mut self, day: Day, correction: Correction) {
        self.store.reopen();
        self.store
            .act(self.today(), |turn| turn.correct(day, correction))
            .unwrap();
        let status = match correction {
            Correction::Checked => Status::Checked,
            Correction::Frozen => Status::Frozen,
            Correction::Missed => Status::Missed,
        };
        self.naive.set(day, status);
    }

    fn import(&mut self, days: &[Day]) {
        self.store.reopen();
        self.store.act(self.today(), |turn| turn.import(days));
        for &day in days {
            self.naive.set(day, Status::Checked);
        }
    }

    fn adjust(&mut self, amounts: Amounts) {
        let result = self
            .store
            .act(self.today(), |turn| turn.adjust(amounts.clone()));
        let balances = self.naive.balances.plus(&amounts);
        let has_items = balances.items.iter().all(|(_, count)| count >= 0);
        let is_allowed =
            balances.points >= 0 && balances.freezes >= 0 && balances.cards >= 0 && has_items;
        assert_eq!(result.is_ok(), is_allowed);
        if is_allowed {
            self.naive.balances = balances;
        }
    }

    fn set_end(&mut self, ends: Option<Day>) {
        self.store.set_end(ends, self.today());
        self.naive.rules.ends = ends;
    }

    fn buy(&mut self) {
        let id = "freeze".parse().unwrap();
        let result = self
            .store
            .act(self.today(), |turn| turn.buy(&id, &offer(), None));
        assert_eq!(result.map_err(Refusal::code), self.naive.buy(&offer()));
    }

    fn boost(&mut self, percent: Percent) {
        let today = self.today();
        let boost = UserBoost {
            percent,
            until: None,
        };
        self.store.act(today, |turn| turn.set_boost(boost, &today));
        self.naive.boost = Some(percent.get());
    }

    /// Every day that the real rules hold as checked or frozen.
    fn marked_days(&mut self) -> BTreeMap<Day, Status> {
        self.store.reopen();
        let turn = self.store.read(self.today());
        let mut marked = BTreeMap::new();
        for day in Day::new(2027, 1, 1).unwrap().through(self.today()) {
            let status = turn.status(day);
            if status.is_in_run() {
                marked.insert(day, status);
            }
        }
        marked
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    /// The model neither settles nor archives, so agreeing with it shows that their timing changes
    /// nothing.
    #[test]
    fn every_life_matches_the_model_and_its_events_add_up(rules in rules(), steps in steps()) {
        let mut life = Life::new(rules);
        for step in steps {
            life.take(step);
            let turn = life.store.read(life.today());
            prop_assert_eq!(turn.streak(), life.naive.days.streak(life.today()));
            prop_assert_eq!(&turn.user().account.balances, &life.naive.balances);
            prop_assert_eq!(&life.store.ledger, &life.store.user.account.balances);
        }
        prop_assert_eq!(life.marked_days(), life.naive.days.0);
    }

    #[test]
    fn todays_rung_of_the_strip_is_what_the_ladder_then_pays(rules in rules(), steps in steps()) {
        let mut life = Life::new(rules);
        for step in steps {
            life.take(step);
        }
        life.wait(1);

        let mut turn = life.store.read(life.today());
        let before = turn.upcoming();
        let rung = before.strip.iter().find(|rung| rung.count == before.today).unwrap();
        let Ok(outcome) = turn.check_in(None) else {
            return Ok(());
        };
        let parts = outcome.reward.parts;
        let daily = parts.iter().find(|part| part.rule == RewardRule::Daily);
        let shown = (!rung.reached).then_some(i64::from(rung.prize.points.min));
        prop_assert_eq!(daily.map(|part| part.points), shown);

        let after = turn.upcoming();
        prop_assert_eq!(after.today, before.today);
        prop_assert!(after.strip.len() <= 7);
        prop_assert!(after.strip.iter().all(|rung| rung.reached || rung.count > after.today));
    }

    #[test]
    fn a_leap_that_is_taken_back_leaves_no_trace(
        rules in rules(),
        steps in steps(),
        leap in 70..800_i64,
    ) {
        let mut life = Life::new(rules);
        for step in steps {
            life.take(step);
        }
        life.wait(1);
        life.store.archive(life.today().plus(leap));
        life.store.take_back(life.today());

        life.check_in_daily(2);
        prop_assert_eq!(&life.store.user.account.balances, &life.naive.balances);
        prop_assert_eq!(&life.store.ledger, &life.naive.balances);
        prop_assert_eq!(life.marked_days(), life.naive.days.0);
    }

    #[test]
    fn a_streak_is_alive_through_the_day_that_the_leaderboard_is_told(
        rules in rules(),
        steps in steps(),
    ) {
        let mut life = Life::new(rules);
        for step in steps {
            life.take(step);
        }
        life.check_in_daily(1);
        life.wait(1);

        let streak_on = |day: Day| life.store.read(day).streak().current;
        let last_day = life.store.read(life.today()).alive_through();
        prop_assert_eq!(streak_on(last_day), streak_on(life.today()));
        prop_assert_eq!(streak_on(last_day.plus(1)), 0);
    }
}
