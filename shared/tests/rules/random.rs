//! Random rules, and random things that happen to a user.

use daybit_shared::{
    Amounts, Bounded, Correction, DailyBy, DatedBoost, Day, FreezeRules, Items, MakeUpRules,
    MonthGoal, Offer, PausedBy, Percent, Prize, RestDays, RewardRules, Rules, Status,
    StreakRepairRules, Table, WeekRule, Weekday,
};
use proptest::{collection::vec, prelude::*, sample::select};

#[derive(Clone, Debug)]
pub(crate) enum Step {
    CheckInDaily {
        days: u32,
    },
    Wait {
        hours: i64,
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
        status: Status,
    },
    Adjust(Amounts),
    Boost(Percent),
    Buy,
    Pause {
        days_ahead: i64,
        length: i64,
        by: PausedBy,
    },
    EndPause,
    DaysOff {
        days_ahead: i64,
        length: i64,
    },
    Late {
        minutes_ago: i64,
    },
    Activity {
        minutes_ago: i64,
        amount: u32,
    },
    Travel {
        hours_east: i32,
    },
    SetRestDays(RestDays),
    SetRepeatingPrize(u32),
    SetGoal(u32),
    ChooseGoal(Option<u32>),
    RepairStreak,
    /// From here on. The model is not told, since that must change nothing.
    UndoAndRepeatEachWrite {
        times: u32,
    },
    /// The rules change, so that the track ends so many days from today.
    SetEnd(Option<i64>),
    Settle,
    CatchUp,
    Archive,
}

pub(crate) fn steps() -> impl Strategy<Value = Vec<Step>> {
    let hours = prop_oneof![2 => 1..24_i64, 8 => 24..96_i64, 2 => 96..300_i64, 1 => 720..2000_i64];
    let step = prop_oneof![
        9 => (1..10_u32).prop_map(|days| Step::CheckInDaily { days }),
        7 => hours.prop_map(|hours| Step::Wait { hours }),
        4 => (-1..14_i64).prop_map(|days_ago| Step::MakeUp { days_ago }),
        3 => correction(),
        2 => import(),
        3 => adjustment(),
        1 => select(&[100, 133, 200]).prop_map(|number| Step::Boost(percent(number))),
        2 => Just(Step::Buy),
        6 => pause_or_days_off(),
        4 => late_write(),
        2 => (-12..15).prop_map(|hours_east| Step::Travel { hours_east }),
        3 => change_of_rules(),
        5 => personal_step(),
        5 => select(vec![Step::Settle, Step::CatchUp, Step::Archive, Step::Archive]),
    ];
    vec(step, 1..50)
}

/// A user who seldom misses a day, while staff keep taking recent days away and giving them back.
pub(crate) fn corrected_steps() -> impl Strategy<Value = Vec<Step>> {
    let corrections = select(&[
        Correction::Missed,
        Correction::Missed,
        Correction::Frozen,
        Correction::Checked,
    ]);
    let step = prop_oneof![
        5 => (2..12_u32).prop_map(|days| Step::CheckInDaily { days }),
        5 => (0..9_i64, corrections).prop_map(|(days_ago, correction)| Step::Correct { days_ago, correction }),
        2 => (1..9_i64).prop_map(|days_ago| Step::MakeUp { days_ago }),
        2 => (24..72_i64).prop_map(|hours| Step::Wait { hours }),
        2 => late_write(),
        2 => pause_or_days_off(),
        1 => rest_days().prop_map(Step::SetRestDays),
        3 => personal_step(),
        1 => Just(Step::Archive),
    ];
    vec(step, 5..40)
}

fn personal_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        1 => proptest::option::of(1..20_u32).prop_map(Step::ChooseGoal),
        3 => Just(Step::RepairStreak),
        1 => (0..3_u32).prop_map(|times| Step::UndoAndRepeatEachWrite { times }),
    ]
}

fn pause_or_days_off() -> impl Strategy<Value = Step> {
    let length = || prop_oneof![5 => 1..5_i64, 1 => 25..70_i64];
    let by = select(&[PausedBy::User, PausedBy::Operator]);
    prop_oneof![
        3 => (-1..6_i64, length(), by).prop_map(|(days_ahead, length, by)| Step::Pause { days_ahead, length, by }),
        1 => Just(Step::EndPause),
        4 => (prop_oneof![-28..5_i64, -5..0_i64], length()).prop_map(|(days_ahead, length)| Step::DaysOff { days_ahead, length }),
    ]
}

fn late_write() -> impl Strategy<Value = Step> {
    let minutes_ago = || prop_oneof![1 => -10..10_i64, 5 => 0..3200_i64, 1 => 3200..11_000_i64];
    prop_oneof![
        minutes_ago().prop_map(|minutes_ago| Step::Late { minutes_ago }),
        (minutes_ago(), 1..14_u32).prop_map(|(minutes_ago, amount)| Step::Activity {
            minutes_ago,
            amount
        }),
    ]
}

fn change_of_rules() -> impl Strategy<Value = Step> {
    prop_oneof![
        proptest::option::of(-9..20_i64).prop_map(Step::SetEnd),
        rest_days().prop_map(Step::SetRestDays),
        (1..1000_u32).prop_map(Step::SetRepeatingPrize),
        (1..20_u32).prop_map(Step::SetGoal),
    ]
}

fn weekday() -> impl Strategy<Value = Weekday> {
    (0..7_u32).prop_map(|days| Weekday::MONDAY.plus(days))
}

fn rest_days() -> impl Strategy<Value = RestDays> {
    vec(weekday(), 0..5).prop_map(RestDays::from_iter)
}

prop_compose! {
    pub(crate) fn week_rule()(goal in 1..=7_u32, start in weekday()) -> WeekRule {
        WeekRule { goal, start }
    }
}

prop_compose! {
    fn import()(
        days_ago in vec(prop_oneof![1..20_i64, 1..120_i64], 1..12),
        status in select(&[Status::Checked, Status::Checked, Status::Frozen, Status::Excused]),
    ) -> Step {
        Step::Import { days_ago, status }
    }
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
        week in proptest::option::weighted(0.4, week_rule()),
        rest_days in rest_days(),
        late_minutes in select(&[90, 2880, 10_080]),
        repair_within_days in 1..9_u32,
    ) -> Rules {
        Rules {
            zone: "0".into(),
            rest_days: if week.is_some() { RestDays::default() } else { rest_days },
            pause_days_per_year: Bounded::new(8),
            late_minutes: Bounded::new(late_minutes),
            goal: Some(Bounded::new(10)),
            days_per_week: week.map(|week| Bounded::new(week.goal)),
            week_start: week.map(|week| week.start).unwrap_or_default(),
            starts: days_to_start.map(|days| first_day().plus(days)),
            make_up: MakeUpRules { window_days: Bounded::new(window_days), per_month, cost, before_first, by_user: None },
            streak_repair: week.is_none().then_some(StreakRepairRules {
                price: 15,
                within_days: Bounded::new(repair_within_days),
                per_month: Some(2),
            }),
            rewards: RewardRules { daily_by, cycle, ..prizes() },
            boosts: vec![DatedBoost {
                from: Day::new(2027, 11, 25).unwrap(),
                to: Day::new(2027, 12, 10).unwrap(),
                percent: percent(150),
            }],
            freezes: FreezeRules { earn_every, max_held: Bounded::new(2) },
            ..Rules::default()
        }
    }
}

/// No other prize of a month, and no sum of them, is this high.
pub(crate) const FULL_MONTH_POINTS: u32 = 3000;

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
        (MonthGoal::Full, points(FULL_MONTH_POINTS)),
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
        per_user: None,
        starts: None,
        ends: None,
        track: Default::default(),
    }
}
