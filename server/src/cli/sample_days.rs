//! Generates the demo users' days in the sample tracks. One user in four has some.

use daybit_shared::wire::{Import, ImportUser};
use daybit_shared::{Day, Weekday};

use super::sample_people::{FEATURED_USER, id};
use super::sample_rules::{CAMPAIGN, DAYS_GONE, GYM, LESSONS};

const DAYS_OF_LESSONS: i64 = 40;
const DAYS_AT_THE_GYM: i64 = 70;

pub(super) fn imports(numbers: &[u64], today: Day) -> [Import; 3] {
    let import = |track: &str, most_days: i64, comes_on: fn(Weekday) -> bool| {
        let members = numbers.iter().filter(|number| *number % 4 == FEATURED_USER);
        let users = members.map(|&number| {
            let days_late = (number / 4) as i64 % most_days;
            let since_joining = today.plus(days_late - most_days).through(today.plus(-1));
            ImportUser {
                user: id(number),
                zone: None,
                days: since_joining
                    .filter(|day| comes_on(day.weekday()))
                    .collect(),
                frozen: Vec::new(),
                excused: Vec::new(),
                opening: None,
            }
        });
        Import {
            users: users.collect(),
            track: Some(track.into()),
            id: None,
            dry_run: None,
        }
    };
    let is_weekday = |weekday| !matches!(weekday, Weekday::SATURDAY | Weekday::SUNDAY);
    let is_gym_day = |weekday: Weekday| [0, 2, 5].contains(&weekday.days_since(Weekday::MONDAY));
    [
        import(CAMPAIGN, DAYS_GONE, |_| true),
        import(LESSONS, DAYS_OF_LESSONS, is_weekday),
        import(GYM, DAYS_AT_THE_GYM, is_gym_day),
    ]
}
