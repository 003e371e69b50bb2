//! An import that is undone at once leaves no trace in a user's days or later prizes.

use daybit_shared::wire::ImportId;
use daybit_shared::{Day, DaysToImport, ImportTrail, Status, Streak};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::random::{Step, corrected_steps, rules, steps};
use crate::simulation::{Simulation, earliest_day};

/// The events from `first_of_import` on belong to the import.
fn undo(simulation: &mut Simulation, first_of_import: usize) -> u64 {
    let id = ImportId::try_from("wrong".to_owned()).unwrap();
    let clock = simulation.clock;
    let mut trail = ImportTrail::new(id.clone());
    for (index, mut event) in simulation.store.events.iter().cloned().enumerate() {
        if index >= first_of_import && !event.details.is_from_settling() {
            event.metadata.import = Some(id.clone());
        }
        trail.add(&event);
    }
    let import = trail.finish();
    simulation
        .store
        .act(clock, |engine| engine.undo_import(&import, &clock))
}

fn days_of(simulation: &Simulation) -> (Vec<Status>, Streak) {
    let engine = simulation.read();
    // A day off thaws a free freeze with no event, so an undo may bring it back, to no effect.
    let status = |day: Day| match engine.status(day) {
        Status::Frozen if engine.marks(day.month()).excuses.off.contains(day.offset()) => {
            Status::Excused
        }
        status => status,
    };
    let days = earliest_day().through(engine.today().plus(10));
    (days.map(status).collect(), engine.streak())
}

fn points_after_three_weeks(simulation: &mut Simulation) -> i64 {
    for _ in 0..21 {
        // A track that has ended refuses it, with the import or without.
        drop(
            simulation
                .store
                .act(simulation.clock, |engine| engine.check_in(None)),
        );
        simulation.clock = simulation.clock.plus_hours(24);
    }
    simulation.read().user().account.balances.points
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn an_undone_import_leaves_no_trace(
        rules in rules(),
        mut steps in prop_oneof![steps(), corrected_steps()],
        checked in vec(0..20_i64, 0..20),
        frozen in vec(0..20_i64, 0..4),
        excused in vec(-4..20_i64, 0..4),
    ) {
        // The server undoes an import with every month open.
        steps.retain(|step| !matches!(step, Step::Archive));
        let may_hold_a_lap_back = steps.iter().any(|step| matches!(step, Step::Correct { .. }));
        let mut untouched = Simulation::run(rules.clone(), steps.clone());
        let mut undone = Simulation::run(rules, steps);
        let today = undone.today();
        let days = |days_ago: Vec<i64>| -> Vec<Day> {
            days_ago.into_iter().map(|ago| today.plus(-ago)).collect()
        };
        let import = DaysToImport {
            checked: days(checked),
            frozen: days(frozen),
            excused: days(excused),
        };
        let first_of_import = undone.store.events.len();
        undone.store.act(undone.clock, |engine| engine.import(&import));

        undo(&mut undone, first_of_import);
        prop_assert_eq!(undo(&mut undone, first_of_import), 0);
        prop_assert_eq!(days_of(&undone), days_of(&untouched));

        // These events do not say how long the streaks were, so the undo cannot know the best.
        let best_streak = untouched.read().user().account.best_streak;
        prop_assert!(undone.store.user.account.best_streak <= best_streak);
        undone.store.user.account.best_streak = best_streak;
        let due = points_after_three_weeks(&mut untouched);
        let paid = points_after_three_weeks(&mut undone);
        prop_assert!(paid == due || (may_hold_a_lap_back && paid < due), "{paid} for {due}");
    }
}
