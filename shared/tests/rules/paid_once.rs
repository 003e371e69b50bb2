//! Nothing is paid twice. This reads only the ledger, and not the model's idea of what was due.

use std::collections::BTreeMap;

use daybit_shared::{DailyBy, Day, Event, EventDetails, Month, RewardPart, RewardRule};
use proptest::prelude::*;

use crate::random::{FULL_MONTH_POINTS, corrected_steps, rules};
use crate::simulation::Simulation;

/// Something that can be paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Feat {
    Day(Day),
    Milestone(u32),
    Total(u32),
    CountInMonth(Month, u32),
    FullMonth(Month),
    /// The week's first day, and the points of one rung below the last, which repeats.
    RungOfWeek(Day, i64),
    LapForPrize(u32),
    LapForFreeze(u32),
}

fn feats(simulation: &Simulation, day: Day, part: &RewardPart) -> Vec<Feat> {
    let rules = &simulation.naive.rules;
    let count = part.days.unwrap_or_default();
    let is_full = part.points >= FULL_MONTH_POINTS.into();
    let climbs_each_week = rules.rewards.daily_by == DailyBy::Streak && !rules.rewards.cycle;
    match (part.rule, rules.week_rule()) {
        (RewardRule::Daily, Some(weeks)) if climbs_each_week && part.items.is_empty() => {
            vec![
                Feat::Day(day),
                Feat::RungOfWeek(weeks.week_of(day).from, part.points),
            ]
        }
        (RewardRule::Daily, _) => vec![Feat::Day(day)],
        (RewardRule::Milestones, _) => vec![Feat::Milestone(count)],
        (RewardRule::Totals, _) => vec![Feat::Total(count)],
        (RewardRule::Monthly, _) if is_full => vec![Feat::FullMonth(day.month())],
        (RewardRule::Monthly, _) => vec![Feat::CountInMonth(day.month(), count)],
        (RewardRule::Every, _) => vec![Feat::LapForPrize(count)],
        (RewardRule::EarnEvery, _) => vec![Feat::LapForFreeze(count)],
        (RewardRule::Boosts | RewardRule::Shop, _) => Vec::new(),
    }
}

/// It leaves out the writes that have been undone.
fn times_paid(simulation: &Simulation) -> BTreeMap<Feat, u32> {
    let events = &simulation.store.events;
    let is_undone = |event: &Event| {
        let mut later = events.iter().map(|other| &other.details);
        later.any(
            |details| matches!(details, EventDetails::Undone { undoes, .. } if *undoes == event.id),
        )
    };
    let mut times = BTreeMap::new();
    for Event { details, .. } in events.iter().filter(|event| !is_undone(event)) {
        let Some((day, earnings)) = details.day().zip(details.earnings()) else {
            continue;
        };
        for feat in earnings
            .parts
            .iter()
            .flat_map(|part| feats(simulation, day, part))
        {
            *times.entry(feat).or_default() += 1;
        }
    }
    times
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn nothing_is_paid_twice(rules in rules(), steps in corrected_steps()) {
        let mut simulation = Simulation::run(rules, steps);
        simulation.store.settle(simulation.clock);

        for (feat, times) in times_paid(&simulation) {
            let most = match feat {
                Feat::LapForPrize(length) | Feat::LapForFreeze(length) => {
                    simulation.naive.most_laps[&length]
                }
                _ => 1,
            };
            prop_assert!(times <= most, "{feat:?} was paid {times} times");
        }
    }
}
