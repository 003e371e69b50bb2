//! Undos of any earlier write, in any order. `properties` has those that are repeated at once.

use daybit_shared::{
    Amounts, Bounded, Day, DayRange, Extreme, MakeUpRules, Rules, RulesEngine, Status, TrackId,
    UndoTrail,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::clock::Clock;
use crate::random::{first_day, rules};
use crate::store::Store;

/// The days that can be undone and checked again. A late check-in reaches all of them.
const RECENT_DAYS: i64 = 6;

#[derive(Clone, Copy, Debug)]
enum Step {
    Undo { days_ago: i64, force: bool },
    CheckIn { days_ago: i64 },
    MakeUp { days_ago: i64 },
    Spend { points: i64 },
}

/// A user who has checked in on each of some days, up to today.
struct Regular {
    store: Store,
    clock: Clock,
    today: Day,
    spent: Amounts,
}

impl Regular {
    fn after(days: i64, rules: &Rules) -> Self {
        let mut store = Store::new(Rules {
            starts: None,
            late_minutes: Bounded::new(10_080),
            make_up: MakeUpRules {
                per_month: 1000,
                ..MakeUpRules::default()
            },
            ..rules.clone()
        });
        let today = first_day().plus(days - 1);
        for day in first_day().through(today) {
            store
                .act(noon(day), |engine| engine.check_in(None))
                .unwrap();
        }
        Self {
            store,
            clock: noon(today),
            today,
            spent: Amounts::default(),
        }
    }

    /// A refusal is part of the series too, so it is ignored.
    fn apply(&mut self, step: Step) {
        let Self { clock, today, .. } = *self;
        match step {
            Step::Undo { days_ago, force } => {
                let trail = UndoTrail::of_day(TrackId::DEFAULT, today.plus(-days_ago));
                self.store.undo(clock, trail, force).ok();
            }
            Step::CheckIn { days_ago } => {
                let at = noon(today.plus(-days_ago)).0;
                let check_in = |engine: &mut RulesEngine<'_>| {
                    engine.check_in_at(at, None, &clock, &Extreme::Least)
                };
                self.store.act(clock, check_in).unwrap();
            }
            Step::MakeUp { days_ago } => {
                self.store
                    .act(clock, |engine| engine.make_up(today.plus(-days_ago)))
                    .unwrap();
            }
            Step::Spend { points } => {
                let taken = Amounts::points(-points.min(self.store.ledger.points));
                self.store
                    .act(clock, |engine| engine.adjust(taken.clone()))
                    .unwrap();
                self.spent.add(&taken.negated());
            }
        }
    }

    fn earned(&self) -> Amounts {
        self.store.user.account.balances.plus(&self.spent)
    }

    fn check_all_again(&mut self) {
        for days_ago in (0..RECENT_DAYS).rev() {
            self.apply(Step::CheckIn { days_ago });
        }
    }
}

fn noon(day: Day) -> Clock {
    Clock(day.utc_start()).plus_hours(12)
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        4 => (0..RECENT_DAYS, any::<bool>()).prop_map(|(days_ago, force)| Step::Undo { days_ago, force }),
        3 => (0..RECENT_DAYS).prop_map(|days_ago| Step::CheckIn { days_ago }),
        2 => (1..RECENT_DAYS).prop_map(|days_ago| Step::MakeUp { days_ago }),
        1 => (1..30_000_i64).prop_map(|points| Step::Spend { points }),
    ]
}

fn undo_or_check_in() -> impl Strategy<Value = Step> {
    let force = false;
    prop_oneof![
        (0..RECENT_DAYS).prop_map(move |days_ago| Step::Undo { days_ago, force }),
        (0..RECENT_DAYS).prop_map(|days_ago| Step::CheckIn { days_ago }),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn no_series_of_undos_and_repeats_leaves_more_than_doing_it_once(
        rules in rules(),
        days in RECENT_DAYS..45,
        steps in vec(any_step(), 1..40),
    ) {
        let mut user = Regular::after(days, &rules);
        let once = user.earned();
        for step in steps {
            user.apply(step);
            let gain = user.earned().plus(&once.negated()).gains();
            prop_assert!(gain.is_zero(), "{gain:?} more than {once:?}");
            prop_assert_eq!(&user.store.ledger, &user.store.user.account.balances);
        }
    }

    #[test]
    fn checking_every_undone_day_again_pays_back_all_that_was_taken(
        rules in rules(),
        days in RECENT_DAYS..45,
        steps in vec(undo_or_check_in(), 1..40),
    ) {
        let mut user = Regular::after(days, &rules);
        let once = user.store.user.clone();
        for step in steps {
            user.apply(step);
        }
        user.check_all_again();
        prop_assert_eq!(&user.store.user.account.balances, &once.account.balances);
        prop_assert_eq!(&user.store.user.history, &once.history);
        prop_assert_eq!(&user.store.user.account.undone, &[]);
    }

    #[test]
    fn undoing_every_day_leaves_nothing_and_a_new_streak_earns_it_all_again(
        rules in rules(),
        days in 1..6_i64,
    ) {
        let rules = Rules { boosts: Vec::new(), days_per_week: None, ..rules };
        let mut user = Regular::after(days, &rules);
        let once = user.earned();
        for days_ago in 0..days {
            user.apply(Step::Undo { days_ago, force: false });
        }
        prop_assert_eq!(user.earned(), Amounts::default());
        let undone = DayRange { from: first_day(), to: user.today };
        let engine = user.store.read(user.clock);
        prop_assert!(!undone.days().any(|day| engine.status(day) == Status::Checked));

        // These days are still in the same month.
        let again = DayRange { from: user.today.plus(1), to: user.today.plus(days) };
        for day in again.days() {
            user.store.act(noon(day), |engine| engine.check_in(None)).unwrap();
        }
        prop_assert_eq!(user.earned(), once);
    }
}
