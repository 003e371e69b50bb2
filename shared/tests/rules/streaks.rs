use daybit_shared::{Day, DaySet, History, Marks, Month, Status, Summary};
use proptest::{collection::vec, prelude::*};

use crate::naive::Days;

/// Stretches of one status, so that runs reach across months and years.
fn days() -> impl Strategy<Value = Days> {
    let status = prop_oneof![4 => Just(Status::Checked), 1 => Just(Status::Frozen), 2 => Just(Status::Missed)];
    (
        21_000..21_400_u32,
        vec(
            (status, prop_oneof![4 => 1..4_usize, 1 => 20..70_usize]),
            0..14,
        ),
    )
        .prop_map(|(first, stretches)| {
            let statuses = stretches
                .into_iter()
                .flat_map(|(status, length)| vec![status; length]);
            Days(
                Day::from_index(first)
                    .unwrap()
                    .through(Day::LAST)
                    .zip(statuses)
                    .filter(|(_, status)| status.is_in_run())
                    .collect(),
            )
        })
}

fn history(days: &Days) -> History {
    let marks = |month: Month| {
        let with = |status| {
            month
                .days()
                .filter(|day| days.0.get(day) == Some(&status))
                .map(Day::offset)
                .collect()
        };
        (
            month,
            Marks {
                checked: with(Status::Checked),
                frozen: with(Status::Frozen),
                ..Marks::default()
            },
        )
    };
    History::new(
        Summary::default(),
        days.0
            .keys()
            .map(|day| day.month())
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .map(marks),
    )
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn streaks_match_a_walk_through_the_days_wherever_the_summary_ends(days in days(), idle in 0..3_i64, open_months in 0..8_i32) {
        let today = days.0.keys().last().copied().unwrap_or(Day::FIRST.plus(500)).plus(idle);
        let mut history = history(&days);
        history.fold(today.month().plus(-open_months));
        prop_assert_eq!(history.streak(today), days.streak(today));
        prop_assert_eq!(history.totals().last_checked, days.0.keys().copied().rfind(|day| days.is_checked(*day)));
        for day in history.summary().until.first_day().through(today).step_by(3) {
            prop_assert_eq!(history.streak_as_of(day), days.as_of(day), "as of {}", day);
        }
    }

    #[test]
    fn a_day_is_its_month_and_offset_and_its_text(index in 0..=Day::LAST.index()) {
        let day = Day::from_index(index).unwrap();
        prop_assert_eq!(day.month().day_at(day.offset()), Some(day));
        prop_assert_eq!(day.to_string().parse(), Ok(day));
        prop_assert_eq!(day.to_string()[8..].parse(), Ok(day.offset() + 1));
    }

    #[test]
    fn bytes_are_in_redis_bit_order(offsets in vec(0..31_u32, 0..20)) {
        let mut bytes = vec![0_u8; offsets.iter().max().map_or(0, |last| *last as usize / 8 + 1)];
        offsets.iter().for_each(|offset| bytes[*offset as usize / 8] |= 0x80 >> (offset % 8));
        let set = DaySet::from_iter(offsets);
        prop_assert_eq!(set.to_redis(), bytes.clone());
        prop_assert_eq!(DaySet::from_redis(&bytes, Month::FIRST), set);
    }
}
