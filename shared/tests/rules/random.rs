//! Random rules, and random things that happen to a user.

use daybit_shared::{
    Amounts, Correction, DailyBy, DatedBoost, Day, FreezeRules, Items, MakeUpRules, MonthGoal,
    Offer, Percent, Prize, RewardRules, Rules, Table,
};
use proptest::{collection::vec, prelude::*, sample::select};

#[derive(Clone, Debug)]
pub(crate) enum Step {
    CheckInDaily {
        days: u32,
    },
    Wait {
        days: u32,
    },
    MakeUp {
        days_ago: i64,
    },
    Correct {
        days_ago: i64,
        correction: Correction,
    },
    Import {
        days_ago: Vec<i64>,
    },
    Adjust(Amounts),
    Boost(Percent),
    Buy,
    /// The rules change, so that the track ends so many days from today.
    SetEnd(Option<i64>),
    Settle,
    Archive,
}

pub(crate) fn steps() -> impl Strategy<Value = Vec<Step>> {
    let short_or_long = prop_oneof![8 => 1..4_u32, 1 => 30..80_u32];
    let step = prop_oneof![
        6 => (1..10_u32).prop_map(|days| Step::CheckInDaily { days }),
        4 => short_or_long.prop_map(|days| Step::Wait { days }),
        5 => (-1..14_i64).prop_map(|days_ago| Step::MakeUp { days_ago }),
        3 => correction(),
        1 => vec(0..120_i64, 1..12).prop_map(|days_ago| Step::Import { days_ago }),
        2 => adjustment(),
        1 => select(&[100, 133, 200]).prop_map(|number| Step::Boost(percent(number))),
        3 => Just(Step::Buy),
        1 => proptest::option::of(-9..20_i64).prop_map(Step::SetEnd),
        2 => Just(Step::Settle),
        2 => Just(Step::Archive),
    ];
    vec(step, 1..45)
}

prop_compose! {
    fn correction()(
        days_ago in prop_oneof![0..5_i64, 0..120_i64],
        correction in prop_oneof![
            Just(Correction::Checked),
            Just(Correction::Frozen),
            Just(Correction::Missed),
        ],
    ) -> Step {
        Step::Correct { days_ago, correction }
    }
}

prop_compose! {
    fn adjustment()(
        points in -30..30_i64,
        freezes in -1..4_i64,
        cards in -1..3_i64,
        count in -1..3_i64,
    ) -> Step {
        Step::Adjust(Amounts { points, freezes, cards, items: coupons(count) })
    }
}

pub(crate) fn first_day() -> Day {
    Day::new(2027, 11, 20).unwrap()
}

fn percent(number: u32) -> Percent {
    number.try_into().unwrap()
}

fn coupons(count: i64) -> Items {
    Items::from_iter([("coupon".parse().unwrap(), count)])
}

prop_compose! {
    pub(crate) fn rules()(
        window_days in 0..12_u32,
        per_month in 0..4_u32,
        cost in 0..20_u32,
        before_first in any::<bool>(),
        days_to_start in proptest::option::weighted(0.3, -3..6_i64),
        cycle in any::<bool>(),
        earn_every in 0..6_u32,
        daily_by in select(&[DailyBy::Streak, DailyBy::Month, DailyBy::Total]),
    ) -> Rules {
        Rules {
            starts: days_to_start.map(|days| first_day().plus(days)),
            make_up: MakeUpRules { window_days, per_month, cost, before_first },
            rewards: RewardRules { daily_by, cycle, ..prizes() },
            boosts: vec![DatedBoost {
                from: Day::new(2027, 11, 25).unwrap(),
                to: Day::new(2027, 12, 10).unwrap(),
                percent: percent(150),
            }],
            freezes: FreezeRules { earn_every, max_held: 2 },
            ..Rules::default()
        }
    }
}

fn prizes() -> RewardRules {
    let points = Prize::points;
    let hamper = |number| Prize {
        freezes: 1,
        cards: 1,
        items: coupons(2),
        ..points(number)
    };
    let monthly = [
        (MonthGoal::Days(2), points(200)),
        (MonthGoal::Days(9), hamper(900)),
        (MonthGoal::Full, points(3000)),
    ];
    RewardRules {
        daily: vec![points(1), points(2), points(3), points(4), hamper(5)],
        milestones: Table::from_iter([(3, points(30)), (4, points(7)), (12, hamper(100))]),
        every: Table::from_iter([(7, points(50))]),
        monthly: Table::from_iter(monthly),
        totals: Table::from_iter([(5, hamper(10_000)), (20, points(20_000))]),
        ..RewardRules::default()
    }
}

pub(crate) fn offer() -> Offer {
    Offer {
        title: None,
        price: 40,
        gives: Prize {
            freezes: 1,
            items: coupons(1),
            ..Prize::default()
        },
        per_month: Some(2),
        track: Default::default(),
    }
}
