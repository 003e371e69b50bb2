//! A campaign is complete when each of its days is checked or free.

use daybit_shared::{Day, DaysToImport, Rules, RulesEngine, User};

fn day(number: u32) -> Day {
    Day::new(2026, 8, number).unwrap()
}

#[test]
fn checked_rest_days_and_frozen_days_complete_no_campaign() {
    let rules = Rules {
        starts: Some(day(6)),
        ends: Some(day(11)),
        rest_days: [day(8).weekday(), day(9).weekday()].into_iter().collect(),
        ..Rules::default()
    };
    for (checked, frozen, short) in [
        (&[6, 7, 10, 11][..], &[][..], 0),
        (&[6, 7, 8, 9], &[], 2),
        (&[6, 8, 9, 10, 11], &[7], 1),
    ] {
        let mut engine = RulesEngine::begin(User::default(), &rules, &day(11), None);
        engine.import(&DaysToImport {
            checked: checked.iter().copied().map(day).collect(),
            frozen: frozen.iter().copied().map(day).collect(),
            excused: Vec::new(),
        });
        assert_eq!(
            engine.days_short_of_completion(&[]),
            Some(short),
            "{checked:?}"
        );

        let month = day(1).month();
        let archived = [(month, engine.marks(month))];
        let later = day(11).plus(100);
        let mut user = RulesEngine::begin(engine.into_user(), &rules, &later, None).into_user();
        user.summarize_before(later.month());
        let engine = RulesEngine::begin(user, &rules, &later, None);
        assert_eq!(
            engine.days_short_of_completion(&archived),
            Some(short),
            "{checked:?}, once archived"
        );
    }
}
