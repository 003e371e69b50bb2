//! Streaks by bit operations, against a walk through the days.

use std::collections::BTreeMap;

use daybit_shared::{Day, History, Marks, Month, Status, Summary};
use proptest::{collection::vec, prelude::*};

use crate::naive_days::Days;

prop_compose! {
    /// Days in a row with one status. Some are long, so that runs reach across months and years.
    fn stretch()(
        status in prop_oneof![
            4 => Just(Status::Checked),
            1 => Just(Status::Frozen),
            2 => Just(Status::Missed),
        ],
        length in prop_oneof![4 => 1..4_usize, 1 => 20..70_usize],
    ) -> Vec<Status> {
        vec![status; length]
    }
}

prop_compose! {
    fn days()(first_index in 21_000..21_400_u32, stretches in vec(stretch(), 0..14)) -> Days {
        let mut days = Days::default();
        let mut day = Day::from_index(first_index).unwrap();
        for status in stretches.concat() {
            if status.is_in_run() {
                days.0.insert(day, status);
            }
            day = day.plus(1);
        }
        days
    }
}

fn history(days: &Days) -> History {
    let mut months: BTreeMap<Month, Marks> = BTreeMap::new();
    for (day, status) in &days.0 {
        let marks = months.entry(day.month()).or_default();
        if status.is_checked() {
            marks.checked.insert(day.offset());
        } else {
            marks.frozen.insert(day.offset());
        }
    }
    History::new(Summary::default(), months)
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn streaks_match_a_walk_through_the_days_wherever_the_summary_ends(
        days in days(),
        idle_days in 0..3_i64,
        open_months in 0..8_i32,
    ) {
        let last_marked = days.0.keys().last().copied().unwrap_or(Day::FIRST.plus(500));
        let today = last_marked.plus(idle_days);
        let mut history = history(&days);
        history.fold(today.month().plus(-open_months));

        prop_assert_eq!(history.streak(today), days.streak(today));
        prop_assert_eq!(history.totals().last_checked, days.last_checked());
        let first_open_day = history.summary().until.first_day();
        for day in first_open_day.through(today).step_by(3) {
            prop_assert_eq!(history.streak_as_of(day), days.streak_as_of(day), "as of {}", day);
        }
    }
}
