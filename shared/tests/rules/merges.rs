//! Two random users become one.

use daybit_shared::{Day, RulesEngine, Status};
use proptest::prelude::*;

use crate::random::{Step, rules, steps};
use crate::simulation::{Simulation, earliest_day};

/// Both users must live by the same rules, to the same day.
fn own_steps() -> impl Strategy<Value = Vec<Step>> {
    steps().prop_map(|mut steps| {
        steps.retain(|step| {
            !matches!(
                step,
                Step::DaysOff { .. }
                    | Step::SetRestDays(_)
                    | Step::SetRepeatingPrize(_)
                    | Step::SetGoal(_)
                    | Step::SetEnd(_)
                    | Step::Travel { .. }
            )
        });
        steps
    })
}

fn status_in(engine: &RulesEngine<'_>, day: Day) -> Option<Status> {
    Some(engine.status(day)).filter(|status| status.is_in_run())
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn a_merge_joins_days_and_balances_and_pays_nothing(
        rules in rules(),
        own_steps in own_steps(),
        their_steps in own_steps(),
    ) {
        let mut own = Simulation::run(rules.clone(), own_steps);
        let mut theirs = Simulation::run(rules, their_steps);
        let now = std::cmp::max_by_key(own.clock, theirs.clock, |clock| clock.0);
        own.store.reopen();
        theirs.store.reopen();
        let (before, other) = (own.store.read(now), theirs.store.read(now));

        let mut merged = before.clone();
        merged.merge_with_ledger(&other);
        merged.merge_wallet(&other.user().account);

        let (account, their_account) = (&before.user().account, &other.user().account);
        let merged_account = &merged.user().account;
        prop_assert_eq!(merged.changes(), before.changes());
        prop_assert_eq!(&merged_account.balances, &account.balances.plus(&their_account.balances));
        prop_assert!(merged_account.best_streak >= account.best_streak.max(their_account.best_streak));
        for day in earliest_day().through(merged.today()) {
            let both = [status_in(&before, day), status_in(&other, day)];
            let with = |is_wanted: fn(Status) -> bool| both.into_iter().flatten().find(|status| is_wanted(*status));
            let wanted = with(Status::is_checked).or(with(Status::is_marked)).or(with(Status::is_in_run));
            prop_assert_eq!(status_in(&merged, day), wanted, "{}", day);
            let amount = account.activity.on(day) + their_account.activity.on(day);
            prop_assert_eq!(merged_account.activity.on(day), amount);
        }
    }
}
