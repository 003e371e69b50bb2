//! The strip ticks only the prizes that were paid.

use daybit_shared::{
    Amounts, Bounded, Correction, DailyBy, Day, DaysToImport, Extreme, MonthGoal, Prize, Rules,
    RulesEngine, User,
};

fn day(number: u32) -> Day {
    Day::new(2026, 6, number).unwrap()
}

fn ladder(points: &[u32]) -> Rules {
    let mut rules = Rules::default();
    rules.rewards.daily = points.iter().copied().map(Prize::points).collect();
    rules
}

/// The user on the day `today`, having checked in on those days.
fn after<'r>(rules: &'r Rules, checked: &[u32], today: u32) -> RulesEngine<'r> {
    let mut user = User::default();
    for number in checked {
        let mut engine = RulesEngine::begin(user, rules, &day(*number), None);
        engine.check_in(None).unwrap();
        user = engine.into_user();
    }
    RulesEngine::begin(user, rules, &day(today), None)
}

fn skipped(engine: &RulesEngine<'_>) -> Vec<u32> {
    let mut strip = engine.upcoming().strip;
    strip.retain(|rung| rung.reached && !rung.paid);
    strip.iter().map(|rung| rung.count).collect()
}

#[test]
fn a_make_up_skips_its_own_rung_and_those_that_it_lifts_later_days_past() {
    let rising: &[u32] = &[1, 2, 30, 4, 5, 6, 7];
    for (points, checked, made_up, wanted, unpaid) in [
        (rising, &[1, 2][..], 3, &[3][..], 30),
        (rising, &[1, 2, 4], 3, &[3, 4], 34),
        (rising, &[2, 3, 4], 1, &[4], 4),
        (&[10], &[1, 2, 4], 3, &[3], 10),
    ] {
        let rules = ladder(points);
        let mut engine = after(&rules, checked, 4);
        let outcome = engine.make_up(day(made_up)).unwrap();
        assert_eq!(skipped(&engine), wanted, "{checked:?}");
        assert_eq!(outcome.skipped, Prize::points(unpaid), "{checked:?}");
    }
}

#[test]
fn a_ladder_by_total_pays_a_make_up_its_rung() {
    let mut rules = ladder(&[1, 2, 30]);
    rules.rewards.daily_by = DailyBy::Total;
    let mut engine = after(&rules, &[1, 2], 4);
    assert_eq!(engine.make_up(day(3)).unwrap().reward.points, 30);
    assert!(skipped(&engine).is_empty());
}

#[test]
fn a_freeze_with_no_room_is_skipped() {
    let mut rules = ladder(&[1]);
    let freeze = Prize {
        freezes: 1,
        ..Prize::default()
    };
    rules.rewards.daily = vec![freeze.clone()];
    rules.freezes.max_held = Bounded::new(1);
    let mut engine = after(&rules, &[1], 2);
    assert_eq!(engine.check_in(None).unwrap().skipped, freeze);
    assert_eq!(skipped(&engine), [2]);
}

#[test]
fn a_new_streak_starts_with_nothing_skipped() {
    let rules = ladder(&[1, 2, 3]);
    let mut engine = after(&rules, &[1], 3);
    engine.make_up(day(2)).unwrap();
    let mut user = engine.into_user();
    for number in [5, 6] {
        let mut engine = RulesEngine::begin(user, &rules, &day(number), None);
        engine.check_in(None).unwrap();
        assert!(skipped(&engine).is_empty());
        user = engine.into_user();
    }
}

#[test]
fn an_import_and_a_correction_skip_daily_and_monthly_prizes() {
    let mut rules = ladder(&[1, 2, 3, 4]);
    rules
        .rewards
        .monthly
        .set(MonthGoal::Days(1), Prize::points(10));
    rules
        .rewards
        .monthly
        .set(MonthGoal::Days(2), Prize::points(20));
    rules
        .rewards
        .monthly
        .set(MonthGoal::Days(3), Prize::points(30));
    let mut engine = after(&rules, &[1], 3);
    engine.import(&DaysToImport::checked(vec![day(2)]));
    let mut engine = RulesEngine::begin(engine.into_user(), &rules, &day(4), None);
    engine.correct(day(3), Correction::Checked).unwrap();
    engine.check_in(None).unwrap();

    assert_eq!(skipped(&engine), [2, 3]);
    let monthly = engine.upcoming().monthly;
    assert_eq!(
        Vec::from_iter(monthly.iter().map(|prize| prize.paid)),
        [true, false, false]
    );
}

#[test]
fn a_correction_can_pay_what_it_would_use_up_but_only_once() {
    let rules = Rules::default();
    let mut engine = after(&rules, &[1, 2, 3, 5, 6, 7], 7);
    let mut repair = |correction| {
        let paid = engine.correct_and_pay(day(4), correction, &Extreme::Least);
        paid.unwrap().amounts()
    };
    assert_eq!(repair(Correction::Checked), Amounts::points(50));
    for correction in [Correction::Checked, Correction::Missed, Correction::Checked] {
        assert!(repair(correction).is_zero());
    }
    assert_eq!(engine.user().account.balances.points, 110);
}

#[test]
fn an_import_that_joins_streaks_skips_the_rungs_past_the_longest() {
    let rules = ladder(&[1, 2, 3, 4, 5, 6, 7]);
    for (checked, imported, wanted) in [
        (&[1, 2, 4, 5][..], &[3][..], &[3, 4, 5][..]),
        (&[1, 2, 3, 5], &[4], &[4, 5]),
        (&[1, 2], &[3, 4, 5], &[3, 4, 5]),
        (&[1, 2, 5], &[4], &[2]),
    ] {
        let mut engine = after(&rules, checked, 5);
        let days = imported.iter().copied().map(day);
        engine.import(&DaysToImport::checked(days.collect()));
        assert_eq!(skipped(&engine), wanted, "{checked:?}");
    }
}

#[test]
fn a_full_months_freeze_with_no_room_is_skipped_but_not_the_prize_beside_it() {
    let mut rules = ladder(&[1]);
    let freeze = Prize {
        freezes: 1,
        ..Prize::default()
    };
    let monthly = &mut rules.rewards.monthly;
    monthly.set(MonthGoal::Days(1), freeze.clone());
    monthly.set(MonthGoal::Days(30), Prize::points(10));
    monthly.set(MonthGoal::Full, freeze);
    rules.freezes.max_held = Bounded::new(1);

    let engine = after(&rules, &Vec::from_iter(1..=30), 30);
    let prizes = engine.upcoming().monthly;
    let paid = Vec::from_iter(prizes.iter().map(|prize| (prize.full, prize.paid)));
    assert_eq!(paid, [(false, true), (false, true), (true, false)]);
}
