//! Properties that hold for random actions of one user, under random rules.

use daybit_shared::{
    Amounts, Bounded, ClientSnapshot, Day, RewardPart, RewardRule, Rules, Weekday,
};
use proptest::prelude::*;

use crate::random::{Step, corrected_steps, first_day, rules, steps};
use crate::simulation::Simulation;

proptest! {
    #![proptest_config(crate::seeded(300))]

    /// The model neither settles nor archives, so agreeing with it shows that their timing changes
    /// nothing.
    #[test]
    fn every_simulation_matches_the_model_and_its_events_add_up(
        rules in rules(),
        steps in prop_oneof![3 => steps(), 1 => corrected_steps()],
    ) {
        let mut simulation = Simulation::prepare(rules, &steps);
        for step in steps {
            simulation.apply(step);
            let engine = simulation.read();
            prop_assert_eq!(engine.streak(), simulation.naive.days.streak(simulation.today()));
            prop_assert_eq!(&engine.user().account.balances, &simulation.naive.balances);
            let paused = simulation.naive.days_paused_in_year_of(simulation.today());
            let allowance = simulation.naive.rules.pause_days_per_year.get();
            prop_assert_eq!(engine.pause_days_left(), allowance - paused);
            prop_assert_eq!(&simulation.store.ledger, &simulation.store.user.account.balances);
        }
        prop_assert_eq!(simulation.wrong_days(), []);
    }

    #[test]
    fn todays_rung_of_the_strip_is_what_the_ladder_then_pays(rules in rules(), steps in steps()) {
        let mut simulation = Simulation::run(rules, steps);
        simulation.wait(48);

        let mut engine = simulation.read();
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
        let is_ticked = after.strip.iter().any(|rung| rung.count == after.today && rung.paid);
        if !rung.reached {
            prop_assert_eq!(is_ticked, daily.map(RewardPart::amounts) == Some(rung.prize.least()));
        }
        prop_assert!(after.strip.len() <= 7);
        prop_assert!(after.strip.iter().all(|rung| rung.reached || rung.count > after.today));
    }

    #[test]
    fn the_browser_previews_what_the_server_then_does(
        rules in rules(),
        steps in steps(),
        days_ago in 1..12_i64,
    ) {
        let simulation = Simulation::run(rules, steps);
        let mut server = simulation.read();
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

        let day = simulation.today().plus(-days_ago);
        prop_assert_eq!(browser.make_up(day), server.make_up(day));
        prop_assert_eq!(browser.check_in(None), server.check_in(None));
        let mut wanted = server.user().clone();
        wanted.account.purchases_ever = Default::default();
        prop_assert_eq!(browser.user(), &wanted);
        prop_assert_eq!(browser.marks(day.month()), server.marks(day.month()));
    }

    #[test]
    fn a_clock_jump_that_is_rewound_leaves_no_trace(
        rules in rules(),
        steps in steps(),
        days_ahead in 70..800_i64,
    ) {
        assert_no_trace_of_a_jump(Simulation::run(rules, steps), days_ahead);
    }

    #[test]
    fn a_streak_is_alive_through_the_day_that_the_leaderboard_is_told(
        rules in rules(),
        steps in steps(),
    ) {
        let mut simulation = Simulation::run(rules, steps);
        simulation.check_in_daily(1);
        simulation.wait(48);

        let today = simulation.today();
        let clock_on = |day: Day| simulation.clock.plus_hours(24 * day.days_since(today));
        let streak_on = |day| simulation.store.read(clock_on(day)).streak().current;
        let last_day = simulation.read().alive_through();
        prop_assert_eq!(streak_on(last_day), streak_on(today));
        prop_assert_eq!(streak_on(last_day.plus(1)), 0);
    }
}

fn assert_no_trace_of_a_jump(mut simulation: Simulation, days_ahead: i64) {
    simulation.wait(48);
    simulation
        .store
        .archive(simulation.clock.plus_hours(24 * days_ahead));
    simulation.store.rewind(simulation.clock);
    simulation.check_in_daily(2);
    // If the track has ended, the last check-in was refused and has stored no freeze that is due.
    simulation.store.settle(simulation.clock);

    assert_eq!(
        simulation.store.user.account.balances,
        simulation.naive.balances
    );
    assert_eq!(simulation.store.ledger, simulation.naive.balances);
    assert_eq!(simulation.wrong_days(), []);
}

#[test]
fn a_rewind_on_the_last_day_of_a_weekly_track_leaves_its_last_week_one_freeze() {
    let rules = Rules {
        zone: "0".into(),
        days_per_week: Some(Bounded::new(4)),
        week_start: Weekday::MONDAY.plus(2),
        ends: Some(first_day().plus(17)),
        ..Rules::default()
    };
    let steps = vec![
        Step::Adjust(Amounts::freezes(2)),
        Step::CheckInDaily { days: 10 },
        Step::Wait { hours: 6 * 24 },
    ];
    assert_no_trace_of_a_jump(Simulation::run(rules, steps), 70);
}
