//! Random lives of one user, under random rules.

use daybit_shared::{ClientSnapshot, Day, RewardRule};
use proptest::prelude::*;

use crate::life::Life;
use crate::random::{rules, steps};

proptest! {
    #![proptest_config(crate::seeded(300))]

    /// The model neither settles nor archives, so agreeing with it shows that their timing changes
    /// nothing.
    #[test]
    fn every_life_matches_the_model_and_its_events_add_up(rules in rules(), steps in steps()) {
        let mut life = Life::before(rules, &steps);
        for step in steps {
            life.take(step);
            let engine = life.read();
            prop_assert_eq!(engine.streak(), life.naive.days.streak(life.today()));
            prop_assert_eq!(&engine.user().account.balances, &life.naive.balances);
            let paused = life.naive.days_paused_in_year_of(life.today());
            prop_assert_eq!(engine.pause_days_left(), life.naive.rules.pause_days_per_year - paused);
            prop_assert_eq!(&life.store.ledger, &life.store.user.account.balances);
        }
        prop_assert_eq!(life.wrong_days(), []);
    }

    #[test]
    fn todays_rung_of_the_strip_is_what_the_ladder_then_pays(rules in rules(), steps in steps()) {
        let mut life = Life::after(rules, steps);
        life.wait(48);

        let mut engine = life.read();
        let before = engine.upcoming();
        let rung = before.strip.iter().find(|rung| rung.count == before.today).unwrap();
        let Ok(outcome) = engine.check_in(None) else {
            return Ok(());
        };
        let parts = outcome.reward.parts;
        let daily = parts.iter().find(|part| part.rule == RewardRule::Daily);
        let shown = (!rung.reached).then_some(i64::from(rung.prize.points.min));
        prop_assert_eq!(daily.map(|part| part.points), shown);

        let after = engine.upcoming();
        prop_assert_eq!(after.today, before.today);
        prop_assert!(after.strip.len() <= 7);
        prop_assert!(after.strip.iter().all(|rung| rung.reached || rung.count > after.today));
    }

    #[test]
    fn the_browser_previews_what_the_server_then_does(
        rules in rules(),
        steps in steps(),
        days_ago in 1..12_i64,
    ) {
        let life = Life::after(rules, steps);
        let mut server = life.read();
        let sent = ClientSnapshot {
            user: server.user().clone(),
            rules: server.rules().clone(),
            past: server.past().into(),
            days_off: server.days_off().cloned().collect(),
            today: server.today(),
            ..ClientSnapshot::default()
        };
        let received = ClientSnapshot::decode(&sent.encode()).unwrap();
        let mut browser = received.engine();

        let day = life.today().plus(-days_ago);
        prop_assert_eq!(browser.make_up(day), server.make_up(day));
        prop_assert_eq!(browser.check_in(None), server.check_in(None));
        prop_assert_eq!(browser.user(), server.user());
        prop_assert_eq!(browser.marks(day.month()), server.marks(day.month()));
    }

    #[test]
    fn a_leap_that_is_taken_back_leaves_no_trace(
        rules in rules(),
        steps in steps(),
        leap in 70..800_i64,
    ) {
        let mut life = Life::after(rules, steps);
        life.wait(48);
        life.store.archive(life.clock.plus_hours(24 * leap));
        life.store.rewind(life.clock);

        life.check_in_daily(2);
        prop_assert_eq!(&life.store.user.account.balances, &life.naive.balances);
        prop_assert_eq!(&life.store.ledger, &life.naive.balances);
        prop_assert_eq!(life.wrong_days(), []);
    }

    #[test]
    fn a_streak_is_alive_through_the_day_that_the_leaderboard_is_told(
        rules in rules(),
        steps in steps(),
    ) {
        let mut life = Life::after(rules, steps);
        life.check_in_daily(1);
        life.wait(48);

        let clock_on = |day: Day| life.clock.plus_hours(24 * day.days_since(life.today()));
        let streak_on = |day| life.store.read(clock_on(day)).streak().current;
        let last_day = life.read().alive_through();
        prop_assert_eq!(streak_on(last_day), streak_on(life.today()));
        prop_assert_eq!(streak_on(last_day.plus(1)), 0);
    }
}
