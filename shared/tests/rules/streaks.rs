//! Streaks by bit operations, against a walk through the days.

use std::collections::BTreeMap;

use daybit_shared::{Day, History, Member, Month, MonthMarks, SharedStreak, Status, Summary};
use proptest::{collection::vec, prelude::*};

use crate::naive_days::Days;
use crate::random::week_rule;

prop_compose! {
    /// Days in a row with one status. Some are long, so that runs reach across months and years.
    fn stretch()(
        status in prop_oneof![
            4 => Just(Status::Checked),
            1 => Just(Status::Frozen),
            1 => Just(Status::Excused),
            2 => Just(Status::Missed),
        ],
        length in prop_oneof![4 => 1..4_usize, 1 => 20..70_usize],
    ) -> Vec<Status> {
        vec![status; length]
    }
}

prop_compose! {
    fn days()(first_index in 21_000..21_040_u32, stretches in vec(stretch(), 0..14)) -> Days {
        let mut days = Days::default();
        let mut day = Day::from_index(first_index).unwrap();
        for status in stretches.concat() {
            if status.is_marked() {
                days.marked.insert(day, status);
            } else if status == Status::Excused {
                days.excused.insert(day);
            }
            day = day.plus(1);
        }
        days
    }
}

fn history(days: &Days) -> History {
    let mut months: BTreeMap<Month, MonthMarks> = BTreeMap::new();
    for &day in days.marked.keys().chain(&days.excused) {
        let marks = months.entry(day.month()).or_default();
        marks.set(day, days.status(day).unwrap());
    }
    let mut history = History::new(Summary::default(), months);
    history.count_by(days.week);
    history
}

/// An excused day has always ended.
fn earliest_today(days: &Days) -> Day {
    let last_marked = days.marked.keys().last().copied();
    let after_excused = days.excused.last().map(|day| day.plus(1));
    last_marked
        .max(after_excused)
        .unwrap_or(Day::FIRST.plus(500))
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn streaks_match_a_walk_through_the_days_wherever_the_summary_ends(
        mut days in days(),
        week in proptest::option::of(week_rule()),
        idle_days in 0..3_i64,
        open_months in 0..8_i32,
    ) {
        days.week = week;
        let today = earliest_today(&days).plus(idle_days);
        let mut history = history(&days);
        history.summarize_before(today.month().plus(-open_months));

        prop_assert_eq!(history.streak(today), days.streak(today));
        prop_assert_eq!(history.totals().last_checked, days.last_checked());
        let first_open_day = history.summary().until.first_day();
        for day in first_open_day.through(today).step_by(3) {
            prop_assert_eq!(history.streak_as_of(day), days.streak_as_of(day), "as of {}", day);
        }
    }

    #[test]
    fn a_shared_streak_matches_a_walk_back_through_the_days(
        mut users in vec(days(), 2..4),
        todays in vec(0..2_i64, 3),
        day in 21_030..21_100_u32,
        most_days in 0..90_i64,
    ) {
        let day = Day::from_index(day).unwrap();
        let todays: Vec<Day> = todays.iter().map(|ahead| day.plus(*ahead)).collect();
        for (days, today) in users.iter_mut().zip(&todays) {
            days.marked.retain(|day, _| day <= today);
            days.excused.retain(|day| day < today);
        }
        let histories: Vec<_> = users.iter().map(history).collect();
        let readers: Vec<_> = histories.iter().map(|history| |month| history.marks(month)).collect();
        let members = readers.iter().zip(&todays);
        let members: Vec<_> = members.map(|(marks_of, &today)| Member { today, marks_of }).collect();
        let since = day.plus(-most_days);
        let streak = SharedStreak::of(&members, since);

        let earliest = *todays[..users.len()].iter().min().unwrap();
        let waiting: Vec<_> = (0..users.len()).filter(|place| !users[*place].is_covered(earliest)).collect();
        let mut day = if waiting.is_empty() { earliest } else { earliest.plus(-1) };
        let is_alive = waiting.iter().all(|place| todays[*place] == earliest);
        let mut current = 0;
        while is_alive && day >= since && users.iter().all(|days| days.is_covered(day)) {
            current += u32::from(users.iter().all(|days| days.is_checked(day)));
            day = day.plus(-1);
        }
        prop_assert_eq!((streak.current, streak.waiting_for), (current, waiting));
    }
}
