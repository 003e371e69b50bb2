//! Random lives of one user, under random rules.

use daybit_shared::*;
use proptest::{collection::vec, prelude::*};

use crate::naive::Naive;

#[derive(Clone, Debug)]
enum Step {
    /// Checks in on each of so many days.
    Daily(u32),
    Wait(u32),
    MakeUp(i64),
    Correct(i64, Correction),
    Import(Vec<i64>),
    Adjust(Amounts),
    /// Stores what a read sees, as any write would.
    Look,
    Archive,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let correction = prop_oneof![
        Just(Correction::Checked),
        Just(Correction::Frozen),
        Just(Correction::Missed)
    ];
    let step = prop_oneof![
        6 => (1..10_u32).prop_map(Step::Daily),
        4 => prop_oneof![8 => 1..4_u32, 1 => 30..80_u32].prop_map(Step::Wait),
        5 => (-1..14_i64).prop_map(Step::MakeUp),
        3 => (prop_oneof![0..5_i64, 0..120_i64], correction).prop_map(|(ago, correction)| Step::Correct(ago, correction)),
        1 => vec(0..120_i64, 1..12).prop_map(Step::Import),
        2 => (-30..30_i64, -1..4_i64, -1..3_i64).prop_map(|(points, freezes, cards)| Step::Adjust(Amounts { points, freezes, cards })),
        2 => Just(Step::Look),
        2 => Just(Step::Archive),
    ];
    vec(step, 1..45)
}

fn rules() -> impl Strategy<Value = Rules> {
    (0..12_u32, 0..4_u32, 0..20_u32, any::<bool>(), 0..6_u32).prop_map(
        |(window_days, per_month, cost, cycle, earn_every)| Rules {
            make_up: MakeUpRules {
                window_days,
                per_month,
                cost,
            },
            points: PointRules {
                daily: vec![1, 2, 5],
                cycle,
                milestones: Prizes(vec![
                    Prize {
                        days: 3,
                        points: 30,
                    },
                    Prize { days: 4, points: 7 },
                    Prize {
                        days: 12,
                        points: 100,
                    },
                ]),
                every: Prizes(vec![Prize {
                    days: 7,
                    points: 50,
                }]),
            },
            freezes: FreezeRules {
                earn_every,
                max_held: 2,
            },
            ..Rules::default()
        },
    )
}

/// What a server keeps: the user, the archived months and the sum of the ledger.
#[derive(Default)]
struct Store {
    user: User,
    archive: Vec<(Month, Marks)>,
    ledger: Amounts,
}

impl Store {
    fn keep(&mut self, turn: Turn<'_>) {
        self.ledger = turn
            .changes()
            .iter()
            .fold(self.ledger, |sum, change| sum.plus(change.amounts()));
        self.user = turn.into_user();
    }

    fn act<T>(&mut self, naive: &Naive, action: impl FnOnce(&mut Turn<'_>) -> T) -> T {
        let mut turn = Turn::begin(self.user.clone(), &naive.rules, &naive.today, None);
        let result = action(&mut turn);
        if turn.acted() {
            self.keep(turn);
        }
        result
    }

    fn reopened(&mut self) -> &mut Self {
        self.user.history = History::new(
            Summary::default(),
            self.archive
                .drain(..)
                .chain(self.user.history.months().to_vec()),
        );
        self
    }

    fn archive(&mut self, naive: &Naive) {
        let boundary = naive.today.month().plus(-1);
        self.keep(Turn::settle_before(
            self.user.clone(),
            &naive.rules,
            boundary.first_day(),
        ));
        self.archive.extend(
            self.user
                .history
                .months()
                .iter()
                .filter(|(month, _)| *month < boundary),
        );
        self.user.history.fold(boundary);
    }
}

fn take(step: Step, store: &mut Store, naive: &mut Naive) {
    let today = naive.today;
    match step {
        Step::Daily(days) => (0..days).for_each(|day| {
            if day > 0 {
                naive.midnight();
            }
            store.act(naive, |turn| turn.check_in(None)).unwrap();
            naive.check_in();
        }),
        Step::Wait(days) => (0..days).for_each(|_| naive.midnight()),
        Step::MakeUp(ago) => {
            let result = store.act(naive, |turn| turn.make_up(today.plus(-ago)));
            assert_eq!(
                result.map(drop).map_err(Refusal::code),
                naive.make_up(today.plus(-ago))
            );
        }
        Step::Correct(ago, correction) => {
            store
                .reopened()
                .act(naive, |turn| turn.correct(today.plus(-ago), correction))
                .unwrap();
            naive.set(
                today.plus(-ago),
                [Status::Checked, Status::Frozen, Status::Missed][correction as usize],
            );
        }
        Step::Import(agos) => {
            let days: Vec<_> = agos.iter().map(|ago| today.plus(-ago)).collect();
            store.reopened().act(naive, |turn| turn.import(&days));
            days.iter().for_each(|day| naive.set(*day, Status::Checked));
        }
        Step::Adjust(amounts) => {
            let Amounts {
                points,
                freezes,
                cards,
            } = naive.balances.plus(amounts);
            let is_allowed = points >= 0 && freezes >= 0 && cards >= 0;
            assert_eq!(
                store.act(naive, |turn| turn.adjust(amounts)).is_ok(),
                is_allowed
            );
            naive.balances = if is_allowed {
                Amounts {
                    points,
                    freezes,
                    cards,
                }
            } else {
                naive.balances
            };
        }
        Step::Look => store.keep(Turn::begin(store.user.clone(), &naive.rules, &today, None)),
        Step::Archive => store.archive(naive),
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    /// The model neither looks nor archives, so agreeing with it shows that their timing changes nothing.
    #[test]
    fn every_life_matches_the_model_and_its_events_add_up(rules in rules(), steps in steps()) {
        let (mut store, mut naive) = (Store::default(), Naive::new(rules, Day::new(2027, 11, 20).unwrap()));
        for step in steps {
            take(step, &mut store, &mut naive);
            let seen = Turn::begin(store.user.clone(), &naive.rules, &naive.today, None);
            prop_assert_eq!(seen.streak(), naive.days.streak(naive.today));
            prop_assert_eq!(seen.user().account.balances, naive.balances);
            prop_assert_eq!(store.ledger, store.user.account.balances);
        }
        let seen = Turn::begin(store.reopened().user.clone(), &naive.rules, &naive.today, None);
        let marked = Day::new(2027, 1, 1).unwrap().through(naive.today).map(|day| (day, seen.status(day)));
        prop_assert_eq!(marked.filter(|(_, status)| status.is_in_run()).collect::<std::collections::BTreeMap<_, _>>(), naive.days.0);
    }

    #[test]
    fn a_streak_is_alive_through_the_day_that_the_leaderboard_is_told(rules in rules(), steps in steps()) {
        let (mut store, mut naive) = (Store::default(), Naive::new(rules, Day::new(2027, 11, 20).unwrap()));
        steps.into_iter().chain([Step::Daily(1), Step::Wait(1)]).for_each(|step| take(step, &mut store, &mut naive));
        let on = |day: Day| Turn::begin(store.user.clone(), &naive.rules, &day, None);
        let (last, current) = (on(naive.today).alive_through(), on(naive.today).streak().current);
        prop_assert_eq!((on(last).streak().current, on(last.plus(1)).streak().current), (current, 0));
    }
}
